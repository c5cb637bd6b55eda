// Chooses the value for one read of a validator.
//
// Each place in the validator that reads is a site, and each site has a habit, such as always the
// most or a different value each time. The right habits satisfy most rules at any size.

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

namespace stand_in {

using Integer = long long;
using Wide = __int128;

// Ends an attempt that the validator or its bounds do not allow.
struct Refusal {};

enum Habit { ANY, MOST, LEAST, SMALL, PART, DISTINCT, RISING, FALLING, AT_LEAST_LAST, SAME_AS_LAST,
             AS_OUTER, EDGE_END, EDGE_START, SIZE };
// The habits before this one may be given to any site by chance.
constexpr int RANDOM_HABITS = EDGE_START;

struct Choice {
    Habit habit;
    // Random bits. Each habit takes from them whatever it leaves open, and so do the letters of a word.
    unsigned detail;
};

// What a site has read in the present attempt.
struct Progress {
    Integer reads = 0, last_read = 0;
    // Counts the reads in the present run of the site's loop.
    Integer turn = 0;
    Integer value = 0, reached = LLONG_MIN, bound = LLONG_MIN;
    // The distance between an edge's ends, or between two distinct values.
    Integer step = 0;
};

struct Site : Progress {
    const void *place;
    std::string name;
    // Its first value is as large as the scale allows, whatever its habit.
    bool is_pinned = false;
};

// All that the search varies.
struct Plan {
    std::vector<Choice> choices;
    // By their numbers, the reads that ignore their habit, each with a seed of its own.
    std::map<Integer, unsigned> redrawn;
    // A loop without a count is given its closing zeros after this many rounds.
    Integer rounds = LLONG_MAX;
};

std::vector<Site> sites;
Plan plan;
Integer reads, last_value, scale;
bool is_large;
unsigned long long seed;

// This is SplitMix64's finaliser. A value depends on no earlier one, so one read can be drawn anew.
unsigned long long mixed(unsigned long long one, unsigned long long other) {
    unsigned long long bits = (one + seed) * 0x9e3779b97f4a7c15 + other;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

// Whether `outer` is read outside the loop in which `inner` is.
bool is_outside(const Site &outer, const Site &inner) {
    return &outer < &inner && outer.reads > 0 && (outer.reads == 1 || 2 * outer.reads <= inner.reads);
}

// The values that the site's loops may depend on, such as a grid's sides.
std::vector<Integer> outer_values(const Site &site) {
    std::vector<Integer> values;
    for (const Site &other : sites)
        if (is_outside(other, site)) values.push_back(other.value);
    return values;
}

// Edges join neighbours first, so they form a path, and then ever farther vertices. None comes twice.
Wide edge_start(Site &site, Integer low, Integer high) {
    Wide start = site.turn == 0 ? low : Wide(site.value) + 1;
    if (site.turn == 0) site.step = 1;
    if (start + site.step <= high) return start;
    site.step++;
    return low;
}

Integer common_divisor(Integer one, Integer other) {
    return other == 0 ? one : common_divisor(other, one % other);
}

Wide distinct(Site &site, Integer low, Wide count, Wide any) {
    if (site.turn == 0 || count > LLONG_MAX) {
        site.step = Integer(count * 618 / 1000 % LLONG_MAX);
        while (count <= LLONG_MAX && common_divisor(site.step, Integer(count)) != 1) site.step++;
        return any;
    }
    return low + (Wide(site.value) - low + site.step) % count;
}

// It may lie outside the bounds.
Wide by_habit(Site &site, Choice choice, Integer low, Integer high) {
    Wide count = Wide(high) - low + 1, stride = std::max<Wide>(1, count >> 21);
    auto below = [&](Wide limit) { return Wide(mixed(reads, choice.detail)) % std::max<Wide>(1, limit); };
    switch (choice.habit) {
    case ANY: return low + below(count);
    case MOST: return high;
    case LEAST: return low;
    case SMALL: return (low < 0 && high > 0 ? -2 : low) + below(std::min<Wide>(count, 5));
    case PART: return low + (count >> (1 + choice.detail % 12));
    case DISTINCT: return distinct(site, low, count, low + below(count));
    case RISING: return low + (site.turn + choice.detail % 2) * stride;
    case FALLING: return high - site.turn * stride;
    case AT_LEAST_LAST: {
        bool is_strict = choice.detail & 1, stays_near = choice.detail & 2;
        return Wide(last_value) + is_strict + below((Wide(high) - last_value) >> (stays_near ? 20 : 0));
    }
    case SAME_AS_LAST: return last_value;
    case AS_OUTER: {
        std::vector<Integer> values = outer_values(site);
        bool is_one_less = choice.detail % 4 == 3;
        return values.empty() ? low : Wide(values[choice.detail / 4 % values.size()]) - is_one_less;
    }
    case EDGE_END: return &site == &sites[0] ? low : Wide((&site)[-1].value) + (&site)[-1].step;
    case EDGE_START: return edge_start(site, low, high);
    case SIZE: return Wide(low) + (is_large ? scale : below(std::min<Wide>(count, scale + 1)));
    }
    return low;
}

// Starts the site's count of turns anew if its loop has been left since its last read.
void begin_read(Site &site) {
    for (const Site *other = sites.data(); other != &site; other++)
        if (other->last_read > site.last_read && is_outside(*other, site)) site.turn = 0;
    site.last_read = ++reads;
}

void end_read(Site &site) {
    site.reads++;
    site.turn++;
}

// A number for the read that has begun.
Integer choose(Site &site, Integer low, Integer high) {
    if (low > high) throw Refusal{};
    Choice choice = plan.choices[&site - sites.data()];
    auto redrawn = plan.redrawn.find(reads);
    if (redrawn != plan.redrawn.end()) choice = {ANY, redrawn->second};
    Wide value = by_habit(site, choice, low, high);
    if (site.is_pinned && site.reads == 0) value = Wide(low) + scale;
    if (site.reads >= plan.rounds && outer_values(site).empty()) value = -Wide(choice.detail % 2);
    site.value = Integer(std::min<Wide>(high, std::max<Wide>(low, value)));
    site.reached = std::max(site.reached, site.value);
    site.bound = std::max(site.bound, high);
    return last_value = site.value;
}

}  // namespace stand_in
