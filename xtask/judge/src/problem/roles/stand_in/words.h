// Chooses a word that matches one of testlib's patterns, such as `[a-z]{1,100}` or `L|R`.

namespace stand_in {

constexpr Integer UNBOUNDED = -1;
// A class of more letters than this, such as `[^ ]`, says nothing of what the validator wants.
constexpr size_t MOST_TELLING = 90;

// The letters, words and numbers that are written in the validator's source.
std::string hinted_letters;
std::vector<std::string> hinted_words;
std::vector<Integer> hinted_numbers;

// A class of letters or a group of alternatives, and how often it comes.
struct Piece {
    std::string letters;
    std::vector<std::vector<Piece>> alternatives;
    Integer least = 1, most = 1;
};

// Reads a pattern. As in testlib, a blank counts only after a backslash.
struct PatternReader {
    const char *at;

    char peek() {
        while (*at == ' ') at++;
        return *at;
    }

    bool take(char wanted) { return peek() == wanted && at++; }

    char letter() {
        take('\\');
        if (!*at) throw Refusal{};
        return *at++;
    }

    Integer number() {
        char *end;
        Integer value = std::strtoll(at, &end, 10);
        at = end;
        return value;
    }

    std::string letter_class() {
        bool is_negated = take('^');
        std::string listed, others;
        while (!take(']')) {
            int first = letter(), last = peek() == '-' && at[1] != ']' && take('-') ? letter() : first;
            for (int code = first; code <= last; code++) listed += char(code);
        }
        for (char code = '!'; code <= '~'; code++)
            if (listed.find(code) == std::string::npos) others += code;
        return is_negated ? others : listed;
    }

    Piece piece() {
        Piece piece;
        if (take('(')) piece = group();
        else piece.letters = take('[') ? letter_class() : std::string(1, letter());
        if (take('{')) {
            piece.least = number();
            piece.most = take(',') ? number() : piece.least;
            take('}');
        }
        else if (take('?')) piece.least = 0;
        else if (take('+')) piece.most = UNBOUNDED;
        else if (take('*')) {
            piece.least = 0;
            piece.most = UNBOUNDED;
        }
        return piece;
    }

    Piece group() {
        Piece group;
        do {
            group.alternatives.emplace_back();
            while (peek() && peek() != '|' && peek() != ')') group.alternatives.back().push_back(piece());
        } while (take('|'));
        take(')');
        return group;
    }
};

// Of a few letters, each is by `detail` either common, absent, or there once or twice in all of the
// site's words, as the start and the goal of a maze are.
void add_letters(std::string &word, const Site &site, unsigned detail, const std::string &letters, Integer length) {
    std::string common, rare;
    for (char letter : letters) {
        int role = detail % 3 == 0 || letters.size() > 9 ? 0 : mixed(detail, letter) % 8;
        if (role < 4) common += letter;
        if (role > 4) rare.append(role == 7 ? 2 : 1, letter);
    }
    if (common.empty()) throw Refusal{};
    size_t start = word.size();
    for (Integer place = 0; place < length; place++)
        word += common[mixed(reads << 32 | word.size(), detail) % common.size()];
    if (rare.empty() || length == 0) return;
    Integer rows = LLONG_MAX;
    for (Integer value : outer_values(site))
        if (value > 1) rows = std::min(rows, value);
    for (size_t index = 0; index < rare.size(); index++) {
        unsigned long long spot = mixed(detail, 256 + index);
        if (site.turn == (rows == LLONG_MAX ? 0 : Integer(spot >> 32) % rows))
            word[start + spot % length] = rare[index];
    }
}

void add_piece(std::string &word, Site &site, const Piece &piece) {
    unsigned detail = plan.choices[&site - sites.data()].detail;
    Integer most = piece.most;
    if (most == UNBOUNDED) most = hinted_numbers[mixed(detail, 1) % hinted_numbers.size()];
    // An empty word is seldom meant, even where the pattern allows it.
    Integer least = piece.least == 0 && most > 1 && word.empty() ? 1 : piece.least;
    Integer count = least >= most ? least : choose(site, least, most);
    if (piece.most == UNBOUNDED) site.bound = LLONG_MIN;
    if (count > 20'000'000) throw Refusal{};
    if (piece.letters.size() > MOST_TELLING) {
        std::string kinds[] = {hinted_letters, hinted_letters, "123456789",
                               "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"};
        size_t kind = mixed(detail, 2) % 6;
        if (kind < 5) add_letters(word, site, detail, kinds[kind], count);
        else if (!hinted_words.empty()) word += hinted_words[mixed(reads, detail) % hinted_words.size()];
    } else if (piece.alternatives.empty()) {
        add_letters(word, site, piece.letters.size() == 1 ? 0 : detail, piece.letters, count);
    }
    for (Integer round = 0; round < count && !piece.alternatives.empty(); round++) {
        size_t chosen = mixed(reads << 32 | word.size(), detail) % piece.alternatives.size();
        for (const Piece &inner : piece.alternatives[chosen]) add_piece(word, site, inner);
    }
}

std::string choose_word(Site &site, const std::string &pattern) {
    static std::map<std::string, Piece> known;
    if (!known.count(pattern)) known[pattern] = PatternReader{pattern.c_str()}.group();
    std::string word;
    add_piece(word, site, known[pattern]);
    return word;
}

}  // namespace stand_in
