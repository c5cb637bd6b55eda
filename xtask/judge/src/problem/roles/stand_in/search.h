// Makes a testlib validator print a legal input: `VALIDATOR SHAPE SEED HINTS...`.
//
// A validator walks the input's grammar and states each bound as it reads. Here its reads choose the
// values, so the bounds hold by construction. When one of its other rules refuses, a site near the
// refusal gets another habit, and the change is kept unless the next attempt ends sooner. The habits
// are found on a tiny input, where an attempt is cheap, and then the sizes grow. The cost is a few
// runs of the validator on the final input.
//
// Standard error gets a line for each site: its largest value, its bound and its name. The exit code
// is 3 if no input was found.

int main(int, char **);

namespace stand_in {

struct Level {
    Integer scale;
    size_t most_bytes;
    // The attempts at this level may write this many bytes in all.
    Integer work;
};

const Level LEVELS[] = {{6, 400, 400'000}, {30, 200'000, 1'500'000}, {1000, 12'000'000, 16'000'000},
                        {250'000, 12'000'000, 16'000'000}, {LLONG_MAX, 12'000'000, 16'000'000}};
// An attempt counts as at least this many bytes of work.
constexpr Integer ATTEMPT_COST = 200;

std::string shape;
unsigned long long dice;

unsigned roll(unsigned sides) { return mixed(++dice, 0) % sides; }

bool counts_cases(std::string name) {
    for (char &letter : name) letter = char(std::tolower(letter));
    bool is_named = name == "t" || name == "tc" || name.find("test") != name.npos || name.find("case") != name.npos;
    return is_named && sites.size() == 1;
}

// In a large input, the seeds take turns: the first two sizes together, and then each of the first
// three sites alone. Many cases are never all large, which a judge's tests seldom are either.
Choice first_choice(Site &site) {
    static bool has_cases;
    bool is_count = counts_cases(site.name);
    has_cases |= is_count;
    size_t index = &site - sites.data(), turn = (seed - 1) % 4;
    // A multiple of 3 leaves all of a word's letters equally common.
    unsigned detail = 3 * roll(1 << 20);
    if (shape == "smallest") return {LEAST, detail};
    if (shape == "random") return {roll(3) ? ANY : SMALL, detail};
    if (shape == "bounds") return {seed == 1 ? MOST : Habit(roll(3)), detail};
    site.is_pinned = turn == 0 ? !is_count && index < 2u + has_cases : index == turn - 1;
    if (is_count) return {LEAST, detail};
    if (has_cases && sites[0].is_pinned) return {SMALL, detail};
    const Habit LATER[] = {ANY, MOST, LEAST, RISING, FALLING, SMALL};
    return {turn == 1 ? MOST : seed > 4 ? LATER[roll(6)] : ANY, detail};
}

// Changes the plan so that the input gets shorter. Returns false if nothing is left to try.
bool shorten() {
    if (sites.empty()) return false;
    bool is_endless = sites[0].reads > 20 && (sites[0].reads > scale || is_large);
    if (is_endless && plan.rounds == LLONG_MAX) {
        plan.rounds = 1 + roll(3);
        return true;
    }
    Integer most_reads = 0;
    for (const Site &site : sites) most_reads = std::max(most_reads, site.reads);
    // A site that is read less often than the others, and has a large value, is probably a size.
    std::vector<size_t> suspects[3];
    for (size_t index = 0; index < sites.size(); index++) {
        const Site &site = sites[index];
        if (site.reads == 0 || site.reached <= 5 || (site.is_pinned && site.reads == 1)) continue;
        bool is_outer = 2 * site.reads <= most_reads, is_size = plan.choices[index].habit == SIZE;
        suspects[is_outer && !is_size && site.reached > scale ? 0 : is_outer ? 1 : 2].push_back(index);
    }
    for (const std::vector<size_t> &group : suspects) {
        if (group.empty()) continue;
        size_t index = group[roll(group.size())];
        Choice &choice = plan.choices[index];
        // A plain value that is already within the scale can only become shorter by being small.
        bool is_plain_value = &group == &suspects[2] && sites[index].reached <= scale;
        bool is_last_resort = is_plain_value || choice.habit == PART || choice.habit == SMALL;
        choice.habit = is_last_resort ? SMALL : choice.habit == SIZE ? PART : SIZE;
        if (choice.habit == PART) choice.detail = 3 * roll(4);
        return true;
    }
    return false;
}

// Changes the plan at random, most often near the refusal.
void vary() {
    if (reads == 0) return;
    Integer read = std::max<Integer>(1, reads - roll(2) * roll(4));
    if (roll(4) == 0) {
        plan.redrawn[read] = roll(1 << 30);
        return;
    }
    size_t index = roll(4) ? recent[read % 4] : roll(sites.size());
    Choice &choice = plan.choices[index];
    choice.detail = roll(1 << 30);
    if (roll(3)) choice.habit = Habit(roll(RANDOM_HABITS));
    if (choice.habit == EDGE_END && index > 0) plan.choices[index - 1].habit = EDGE_START;
    plan.redrawn.clear();
}

// Leaves a legal input in `input`, if it finds one within the level's work.
bool find_input(const Level &level, int count, char **arguments) {
    scale = level.scale;
    most_bytes = level.most_bytes;
    plan.redrawn.clear();
    Plan best = plan;
    Integer farthest = -1;
    for (Integer work = level.work; work > 0; work -= input.size() + ATTEMPT_COST) {
        input.clear();
        reads = last_value = end_checks = 0;
        for (Progress &progress : sites) progress = Progress();
        try {
            if (main(count, arguments) == 0) return true;
        } catch (TooLong) {
            if (!shorten()) return false;
            best = plan;
            farthest = -1;
            continue;
        } catch (...) {
            // The validator's own code may throw too, as `stoi` does on a word that is no number.
        }
        if (reads >= farthest) {
            best = plan;
            farthest = reads;
        } else {
            // The sites that this attempt has discovered keep their choices.
            best.choices.insert(best.choices.end(), plan.choices.begin() + best.choices.size(), plan.choices.end());
            plan = best;
        }
        vary();
    }
    return false;
}

// Whether a larger scale would give a larger input.
bool can_grow() {
    for (size_t index = 0; index < sites.size(); index++) {
        bool follows_scale = sites[index].is_pinned || plan.choices[index].habit == SIZE;
        if (follows_scale && sites[index].reached < sites[index].bound) return true;
    }
    return false;
}

// A hint starts with its kind: `l` for a letter, `w` for a word and `n` for a number.
void read_hint(const std::string &hint) {
    if (hint[0] == 'l') hinted_letters += hint.substr(1);
    if (hint[0] == 'w') hinted_words.push_back(hint.substr(1));
    if (hint[0] == 'n') hinted_numbers.push_back(std::stoll(hint.substr(1)));
}

// The first call runs the whole search, which calls `main` again for each attempt.
void start(int count, char **arguments) {
    if (!shape.empty()) return;
    shape = arguments[1];
    seed = std::stoull(arguments[2]);
    is_large = shape == "largest";
    hinted_numbers = {10};
    std::for_each(arguments + 3, arguments + count, read_hint);
    std::string found, report;
    for (const Level &level : LEVELS) {
        if (!find_input(level, count, arguments)) {
            if (!found.empty() || level.scale > LEVELS[0].scale) break;
            continue;
        }
        found = input;
        report.clear();
        for (const Site &site : sites)
            if (site.bound > 1 && !site.name.empty())
                report += format("%lld %lld %s\n", site.reached, site.bound, site.name.c_str());
        if (!is_large || !can_grow()) break;
    }
    std::fwrite(found.data(), 1, found.size(), stdout);
    std::fputs(report.c_str(), stderr);
    std::fflush(nullptr);
    // A plain exit would let testlib complain that its own `inf` was not read to the end.
    std::_Exit(found.empty() ? 3 : 0);
}

}  // namespace stand_in

#undef ensure
#define ensure stand_in_ensure
#define ensuref stand_in_ensure
#define quitf(...) throw stand_in::Refusal{}
#define readInteger readInt
#define readReal readDouble
#define readStrictReal readStrictDouble
#define readString readLine
#define readWord readToken
#define inf stand_in::stream
#define registerValidation stand_in::start
#define setTestCase(number) static_cast<void>(number)
