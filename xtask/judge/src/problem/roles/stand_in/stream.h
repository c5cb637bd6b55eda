// Takes the place of testlib's `inf`. Each read chooses a value within its bounds and writes it down.

namespace stand_in {

// Ends an attempt whose input has grown past `most_bytes`.
struct TooLong {};

std::string input;
size_t most_bytes;
Integer end_checks;
// The sites of the last few reads, which are the likeliest cause of a refusal.
size_t recent[4];

Choice first_choice(Site &site);

Site &site_at(const void *place, const std::string &name) {
    size_t index = 0;
    while (index < sites.size() && sites[index].place != place) index++;
    if (index == sites.size()) {
        sites.emplace_back();
        sites.back().place = place;
        sites.back().name = name.substr(0, name.find('['));
    }
    while (plan.choices.size() < sites.size()) plan.choices.push_back(first_choice(sites[plan.choices.size()]));
    begin_read(sites[index]);
    recent[reads % 4] = index;
    return sites[index];
}

void write(const std::string &text) {
    input += text;
    if (input.size() > most_bytes) throw TooLong{};
}

Integer number_at(const void *place, Integer low, Integer high, const std::string &name) {
    Site &site = site_at(place, name);
    Integer value = choose(site, low, high);
    end_read(site);
    return value;
}

template <class Number> Number integer_at(const void *place, Integer low, Integer high, const std::string &name) {
    Integer value = number_at(place, low, high, name);
    write(std::to_string(value));
    return Number(value);
}

template <class Number>
std::vector<Number> list_at(const void *place, int count, Integer low, Integer high, const std::string &name) {
    std::vector<Number> list;
    for (int index = 0; index < count; index++) {
        if (index > 0) write(" ");
        list.push_back(integer_at<Number>(place, low, high, name));
    }
    return list;
}

double decimal_at(const void *place, double low, double high, int decimals) {
    double unit = std::pow(10.0, decimals), most = 9e18;
    double first = std::max(-most, std::ceil(low * unit)), last = std::min(most, std::floor(high * unit));
    Integer units = number_at(place, Integer(first), Integer(last), "");
    write(format("%.*f", decimals, units / unit));
    return units / unit;
}

std::string word_at(const void *place, const std::string &pattern, const std::string &name, const char *ending) {
    Site &site = site_at(place, name.empty() ? name : "the length of " + name.substr(0, name.find('[')));
    std::string word = choose_word(site, pattern);
    end_read(site);
    write(word + ending);
    return word;
}

// A site is known by the address that its read returns to.
#define READ __attribute__((noinline))
#define HERE __builtin_return_address(0)

struct Stream {
    using Text = const std::string &;
    READ int readInt(int low = -1000, int high = 1000, Text name = "") {
        return integer_at<int>(HERE, low, high, name);
    }
    READ Integer readLong(Integer low = -1000, Integer high = 1000, Text name = "") {
        return integer_at<Integer>(HERE, low, high, name);
    }
    READ std::vector<int> readInts(int count, int low, int high, Text name = "", int = 1) {
        return list_at<int>(HERE, count, low, high, name);
    }
    READ std::vector<Integer> readLongs(int count, Integer low, Integer high, Text name = "", int = 1) {
        return list_at<Integer>(HERE, count, low, high, name);
    }
    READ double readDouble(double low, double high, Text = "") { return decimal_at(HERE, low, high, 1); }
    READ double readStrictDouble(double low, double high, int, int decimals, Text = "") {
        return decimal_at(HERE, low, high, std::min(decimals, 6));
    }
    READ std::string readToken(Text pattern = "[^ ]+", Text name = "") { return word_at(HERE, pattern, name, ""); }
    READ std::string readToken(const pattern &parsed, Text name = "") { return word_at(HERE, parsed.src(), name, ""); }
    READ std::string readLine(Text pattern = "[^]+", Text name = "") { return word_at(HERE, pattern, name, "\n"); }
    READ std::string readLine(const pattern &parsed, Text name = "") { return word_at(HERE, parsed.src(), name, "\n"); }
    char readChar(char wanted) {
        write(std::string(1, wanted));
        return wanted;
    }
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void readEof() {}
    bool eof() { return end_checks++ > Integer(seed % 5); }
    bool seekEof() { return eof(); }
    template <class... Words> static void stand_in_ensure(bool holds, const Words &...) {
        if (!holds) throw Refusal{};
    }
} stream;

#undef READ
#undef HERE

}  // namespace stand_in

template <class... Words> void stand_in_ensure(bool holds, const Words &...) {
    stand_in::Stream::stand_in_ensure(holds);
}
