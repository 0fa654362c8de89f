// A value of the input, or a result of arithmetic on some. It is missing if the input lacks one of
// them, and undefined if it divides by 0 or has a negative exponent.
struct Int {
    enum State { KNOWN, UNDEFINED, MISSING };
    Raw raw = 0;
    State state = MISSING;
    int line = 0;  // The last line that it rests on, or 0.

    Int() {}
    Int(long long value) : raw(value), state(KNOWN) {}
    Int(Raw value, State state, int line) : raw(std::move(value)), state(state), line(line) {}
    bool is_known() const { return state == KNOWN; }
};

// A condition is unknown if it rests on something missing, and then it rejects nothing.
struct Truth {
    enum Level { NO, UNKNOWN, YES } level;
    int line;
};

Truth truth(bool holds, int line = 0) { return {holds ? Truth::YES : Truth::NO, line}; }
Truth unknown() { return {Truth::UNKNOWN, 0}; }
bool holds(Truth a) { return a.level == Truth::YES; }
Truth operator!(Truth a) { return {Truth::Level(Truth::YES - a.level), a.line}; }
Truth operator&&(Truth a, Truth b) { return {std::min(a.level, b.level), std::max(a.line, b.line)}; }
Truth operator||(Truth a, Truth b) { return {std::max(a.level, b.level), std::max(a.line, b.line)}; }

// A comparison with something undefined is false.
Truth compared(const Int& a, const Int& b, bool result) {
    Int::State state = std::max(a.state, b.state);
    if (state == Int::MISSING) return unknown();
    return truth(state == Int::KNOWN && result, std::max(a.line, b.line));
}
Truth operator<(const Int& a, const Int& b) { return compared(a, b, a.raw < b.raw); }
Truth operator<=(const Int& a, const Int& b) { return compared(a, b, a.raw <= b.raw); }
Truth operator==(const Int& a, const Int& b) { return compared(a, b, a.raw == b.raw); }
Truth operator!=(const Int& a, const Int& b) { return compared(a, b, a.raw != b.raw); }
Truth operator>=(const Int& a, const Int& b) { return compared(a, b, a.raw >= b.raw); }
Truth operator>(const Int& a, const Int& b) { return compared(a, b, a.raw > b.raw); }

Int combined(const Int& a, const Int& b, const Raw& result, bool is_defined = true) {
    Int::State state = std::max({a.state, b.state, is_defined ? Int::KNOWN : Int::UNDEFINED});
    return Int(state == Int::KNOWN ? result : Raw(0), state, std::max(a.line, b.line));
}
Int operator-(const Int& a) { return combined(a, a, -a.raw); }
Int operator+(const Int& a, const Int& b) { return combined(a, b, a.raw + b.raw); }
Int operator-(const Int& a, const Int& b) { return combined(a, b, a.raw - b.raw); }
Int operator*(const Int& a, const Int& b) { return combined(a, b, a.raw * b.raw); }
Int least(const Int& a, const Int& b) { return combined(a, b, std::min(a.raw, b.raw)); }
Int greatest(const Int& a, const Int& b) { return combined(a, b, std::max(a.raw, b.raw)); }
Int absolute(const Int& a) { return greatest(a, -a); }

// The nearest number that a `long long` holds.
long long clamped(const Raw& value) {
    return (long long)std::clamp(value, Raw(-LLONG_MAX), Raw(LLONG_MAX));
}

// A set of integers, as ranges in rising order.
struct Range {
    Int low, high;
};
using Ranges = std::initializer_list<Range>;

template <class Set>
bool contains(const Set& ranges, const Raw& value) {
    auto is_below = [&](const Range& range) { return range.high.raw < value; };
    auto range = std::partition_point(ranges.begin(), ranges.end(), is_below);
    return range != ranges.end() && range->low.raw <= value;
}

Truth is_in(const Int& a, Ranges ranges) { return compared(a, a, contains(ranges, a.raw)); }

// One round of a `repeat`, one item of a list, or one letter of a string.
struct Turn {
    static constexpr int FIRST = 1;  // The subscript of the first turn.
    int index = 0;                   // The subscript of this one.
};

template <class T>
struct List {
    static inline size_t longest = 0;  // The most turns that such a list has anywhere.
    std::vector<T> turns;
    long long id = 0;  // No two lists have the same, and it is 0 if the input lacks this one.
    int line = 0;      // The last line that it has.

    auto begin() const { return turns.begin(); }
    auto end() const { return turns.end(); }
    Int length() const { return id ? Int((long long)turns.size(), Int::KNOWN, line) : Int(); }

    // Where there is no such turn, every value of the result is missing.
    const T& operator[](const Int& subscript) const {
        static const T none{};
        Raw position = subscript.raw - T::FIRST;
        bool exists = subscript.is_known() && position >= 0 && position < (long long)turns.size();
        return exists ? turns[clamped(position)] : none;
    }
};

[[noreturn]] void reject(int line, const std::string& why) {
    if (line > 0) fprintf(stderr, "line %d: ", line);
    fprintf(stderr, "%s\n", why.c_str());
    exit(43);
}

void require(Truth condition, const char* rule) {
    if (condition.level != Truth::NO) return;
    reject(condition.line, std::string("`") + rule + "` does not hold");
}
