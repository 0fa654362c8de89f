// How far a string goes.
constexpr bool ONE_WORD = false, REST_OF_LINE = true;

struct Reader {
    std::string text;
    size_t at = 0;
    int line = 1;
    bool is_line_begun = false;  // Whether a space must come before the next item.
    bool is_trying = false;      // Whether a misfit only rules out one of a line's alternatives.
    bool has_misfit = false;     // Once it is set, nothing more is read of that alternative.
    long long lists = 0, turns_left = 0;

    // The turns are limited, since those that read nothing could otherwise go on for ever.
    void load(int loops) {
        char block[1 << 16];
        while (size_t size = fread(block, 1, sizeof block, stdin)) text.append(block, size);
        turns_left = (long long)text.size() * loops + (1 << 20);
    }

    void expected(const std::string& what) {
        if (!is_trying) reject(line, "expected " + what);
        has_misfit = true;
    }

    bool is_at_end() const { return at == text.size(); }

    bool skips(char byte) {
        bool is_next = !has_misfit && !is_at_end() && text[at] == byte;
        at += is_next;
        return is_next;
    }

    // The bytes up to the end of the line, or only up to the next blank.
    std::string_view next(bool takes_line) const {
        size_t end = at;
        auto is_blank = [&] { return text[end] == ' ' || text[end] == '\t'; };
        while (end < text.size() && text[end] != '\n' && (takes_line || !is_blank())) end++;
        return std::string_view(text).substr(at, end - at);
    }

    // Moves past the space before an item, and returns whether the item can be read.
    bool begins_item(const char* name) {
        if (std::exchange(is_line_begun, true) && !skips(' ')) expected(std::string("a space and ") + name);
        return !has_misfit;
    }
} reader;

void end_line() {
    if (!reader.skips('\n')) return reader.expected("the end of the line");
    reader.line++;
    reader.is_line_begun = false;
}

void end_file() {
    if (!reader.is_at_end()) reader.expected("the end of the file");
}

void read_literal(const char* word) {
    if (!reader.begins_item(word)) return;
    if (reader.next(ONE_WORD) != word) return reader.expected(std::string("`") + word + "`");
    reader.at += std::string_view(word).size();
}

std::string written(const Raw& value, size_t decimals) {
    std::string digits;
    for (Raw rest = value < 0 ? -value : value; rest != 0 || digits.size() <= decimals; rest = rest / 10) {
        digits.insert(digits.begin(), char('0' + clamped(rest % 10)));
    }
    if (decimals > 0) digits.insert(digits.size() - decimals, ".");
    return value < 0 ? "-" + digits : digits;
}

std::string described(Ranges bounds, size_t decimals = 0) {
    if (bounds.size() == 0) return "which cannot occur here";
    std::string hull = "from " + written(bounds.begin()->low.raw, decimals) + " to " +
                       written((bounds.end() - 1)->high.raw, decimals);
    return bounds.size() == 1 ? hull : "among its legal values " + hull;
}

// The value and its bounds are held times ten to the `most`.
void read_decimal(Int& value, const char* name, size_t fewest, size_t most, Ranges bounds) {
    if (!reader.begins_item(name)) return;
    auto expected = [&](const std::string& what) { reader.expected(name + (", " + what)); };
    auto are_digits = [](std::string_view part) {
        return !part.empty() && part.find_first_not_of("0123456789") == part.npos;
    };
    std::string_view word = reader.next(ONE_WORD);
    bool is_negative = word.substr(0, 1) == "-";
    size_t point = std::min(word.find('.'), word.size());
    std::string_view whole = word.substr(is_negative, point - is_negative);
    std::string_view decimals = word.substr(std::min(point + 1, word.size()));
    if (!are_digits(whole) || (point < word.size() && !are_digits(decimals)) ||
        decimals.size() < fewest || decimals.size() > most) {
        if (most == 0) return expected("an integer");
        return expected("a number with " + std::to_string(fewest) + " to " + std::to_string(most) + " decimals");
    }
    if (bounds.size() == 0) return expected(described(bounds));
    Raw size = 0, limit = std::max(-bounds.begin()->low.raw, (bounds.end() - 1)->high.raw) / 10;
    for (size_t at = 0; at < whole.size() + most; at++) {
        if (size > limit) return expected(described(bounds, most));
        char digit = at < whole.size() ? whole[at] : at - whole.size() < decimals.size() ? decimals[at - whole.size()] : '0';
        size = size * 10 + (digit - '0');
    }
    if ((whole[0] == '0' && whole.size() > 1) || (is_negative && size == 0)) {
        return expected("with no leading zero or `-0`");
    }
    value = Int(is_negative ? -size : size, Int::KNOWN, reader.line);
    if (!contains(bounds, value.raw)) return expected(described(bounds, most));
    reader.at += word.size();
}

void read_integer(Int& value, const char* name, Ranges bounds) { read_decimal(value, name, 0, 0, bounds); }

template <class T>
void open_list(List<T>& list) {
    list.id = ++reader.lists;
    list.line = reader.line;
}

template <class T>
T& turn_at(List<T>& list, size_t position) {
    if (position == list.turns.size()) list.turns.emplace_back().index = T::FIRST + int(position);
    List<T>::longest = std::max(List<T>::longest, list.turns.size());
    list.line = reader.line;
    return list.turns[position];
}

template <class T, class Body>
void read_turn(List<T>& list, size_t position, Body& body) {
    if (--reader.turns_left < 0) reject(reader.line, "a count is far too large for this input");
    body(turn_at(list, position));
}

// Lists with the same count share their turns, so a later one fills in those of the first.
template <class T, class Body>
void repeat(List<T>& list, const Int& count, Body body) {
    if (!holds(count >= 0)) return reader.expected("a count of 0 or more");
    open_list(list);
    size_t turns = clamped(count.raw);
    for (size_t position = 0; position < turns && !reader.has_misfit; position++) read_turn(list, position, body);
}
