// Compares a program's output with the answer. C++17; it needs no other file.
//
// Two macros must be defined before this text:
//   COMPARISON       "lines", "exact", "tokens", "tokens:OPTIONS", "kattis" or "kattis:FLAGS"
//   KATTIS_PROTOCOL  0: checker [--testset X] [--group G] INPUT OUTPUT ANSWER [REPORT [-appes]]
//                       exits with 0 (accepted) or 1 (wrong), with a message on stderr and in
//                       REPORT, which -appes makes XML
//                    1: checker INPUT ANSWER FEEDBACK_DIR < OUTPUT
//                       exits with 42 or 43, with a message in FEEDBACK_DIR/judgemessage.txt
// Under either protocol, exit code 3 is a failure of the checker itself.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace {

using Text = std::string_view;

constexpr Text SPACE = " \t\n\v\f\r";
constexpr Text DIGITS = "0123456789";
constexpr std::size_t LONGEST_NUMBER = 50000;
constexpr long long LARGEST_EXPONENT = 1000000000000000;
constexpr bool KATTIS = KATTIS_PROTOCOL;

// The file that takes the message, if there is one.
struct {
    std::string path;
    bool is_xml = false;
} report;

std::string xml_escaped(Text text) {
    std::string escaped;
    for (char c : text) {
        if (c == '&') escaped += "&amp;";
        else if (c == '<') escaped += "&lt;";
        else if (c == '>') escaped += "&gt;";
        else if (c == '"') escaped += "&quot;";
        else escaped += c >= ' ' && c <= '~' ? c : '.';
    }
    return escaped;
}

// Writes the report, and returns false if that fails. `outcome` is testlib's word for the verdict.
bool write_report(const std::string& outcome, const std::string& message) {
    if (report.path.empty()) return true;
    std::string text = message;
    if (report.is_xml) {
        text = R"(<?xml version="1.0" encoding="windows-1251"?><result outcome = ")" + outcome +
               "\">" + xml_escaped(message) + "</result>";
    }
    std::FILE* file = std::fopen(report.path.c_str(), "w");
    if (!file) return false;
    bool written = std::fprintf(file, "%s\n", text.c_str()) >= 0;
    return std::fclose(file) == 0 && written;
}

[[noreturn]] void fail(const std::string& why) {
    std::fprintf(stderr, "FAIL %s\n", why.c_str());
    write_report("fail", why);
    std::exit(3);
}

std::string read_all(std::FILE* file, const std::string& name) {
    if (!file) fail("cannot open " + name);
    std::string text;
    char buffer[1 << 16];
    while (std::size_t got = std::fread(buffer, 1, sizeof buffer, file)) text.append(buffer, got);
    if (std::ferror(file)) fail("cannot read " + name);
    return text;
}

std::string read_file(const char* path) { return read_all(std::fopen(path, "rb"), path); }

// Each of these cuts something off the front of `text` and returns it.
Text take(Text& text, std::size_t length) {
    Text taken = text.substr(0, length);
    text.remove_prefix(taken.size());
    return taken;
}

Text take_any(Text& text, Text bytes) { return take(text, text.find_first_not_of(bytes)); }

Text take_one(Text& text, Text bytes) {
    return take(text, !text.empty() && bytes.find(text[0]) != Text::npos);
}

Text take_field(Text& text, char separator) {
    Text field = take(text, text.find(separator));
    take(text, 1);
    return field;
}

// A decimal number of any length. Equal values have equal fields.
struct Decimal {
    int sign = 1;
    std::string digits;      // No zero is at either end, and zero has no digits.
    long long exponent = 0;  // The power of ten of the last digit.

    long long power(std::size_t at) const {
        return exponent + static_cast<long long>(digits.size() - 1 - at);
    }

    bool operator==(const Decimal& other) const {
        return sign == other.sign && digits == other.digits && exponent == other.exponent;
    }
};

// Reads digits with an optional sign, point and exponent.
std::optional<Decimal> decimal(Text rest) {
    int sign = take_one(rest, "+-") == "-" ? -1 : 1;
    std::string digits(take_any(rest, DIGITS));
    long long point = digits.size(), exponent = 0;
    take_one(rest, ".");
    digits += take_any(rest, DIGITS);
    if (!take_one(rest, "eE").empty()) {
        bool negative = take_one(rest, "+-") == "-";
        Text written = take_any(rest, DIGITS);
        if (written.empty()) return {};
        for (char c : written) exponent = std::min(exponent * 10 + (c - '0'), LARGEST_EXPONENT);
        if (negative) exponent = -exponent;
    }
    if (digits.empty() || !rest.empty()) return {};
    std::size_t first = digits.find_first_not_of('0'), end = digits.find_last_not_of('0') + 1;
    if (first == Text::npos) return Decimal{};
    exponent += point - static_cast<long long>(end);
    return Decimal{sign, digits.substr(first, end - first), exponent};
}

// Reads a finite decimal number. strtod alone would also read inf, nan and hexadecimal.
std::optional<double> number(Text token) {
    std::optional<Decimal> exact = decimal(token);
    if (!exact || token.size() > LONGEST_NUMBER) return {};
    double value = std::strtod(std::string(token).c_str(), nullptr);
    if (!std::isfinite(value)) return {};
    // A number too small for a double is still not zero.
    bool underflows = value == 0 && !exact->digits.empty();
    return underflows ? std::copysign(std::numeric_limits<double>::denorm_min(), value) : value;
}

// A sum as a coefficient for each power of ten.
using Sum = std::map<long long, long long>;

void add(Sum& sum, const Decimal& term, int factor, long long shift = 0) {
    for (std::size_t at = 0; at < term.digits.size(); at++) {
        sum[term.power(at) + shift] += term.sign * factor * (term.digits[at] - '0');
    }
}

bool is_negative(const Sum& sum) {
    // No lower powers can outweigh this total, since an eps has at most 17 digits.
    constexpr long long DECISIVE = 10000;
    long long total = 0, previous_power = 0;
    for (auto term = sum.rbegin(); term != sum.rend(); ++term) {
        for (long long power = term->first; total != 0 && power < previous_power; power++) {
            total *= 10;
            if (std::llabs(total) >= DECISIVE) return total < 0;
        }
        total += term->second;
        previous_power = term->first;
    }
    return total < 0;
}

// Whether |found - expected| <= eps * max(1, |expected|), with no rounding.
bool is_within(const Decimal& found, const Decimal& eps, const Decimal& expected) {
    bool is_below_one = expected.digits.empty() || expected.power(0) < 0;
    Decimal scale = is_below_one ? Decimal{1, "1", 0} : expected;
    for (int side : {1, -1}) {
        Sum margin;
        for (std::size_t at = 0; at < eps.digits.size(); at++) {
            add(margin, scale, scale.sign * (eps.digits[at] - '0'), eps.power(at));
        }
        add(margin, found, side);
        add(margin, expected, -side);
        if (is_negative(margin)) return false;
    }
    return true;
}

struct TokenRules {
    bool case_sensitive, space_change_sensitive = false;
    std::optional<double> absolute, relative;
    std::optional<Decimal> eps;

    TokenRules(Text flags, bool minds_case) : case_sensitive(minds_case) {
        while (!flags.empty()) {
            Text value = take_field(flags, ',');
            Text name = take_field(value, '=');
            std::optional<double> bound = number(value);
            if (name == "case_sensitive") case_sensitive = true;
            else if (name == "ignore_case") case_sensitive = false;
            else if (name == "space_change_sensitive") space_change_sensitive = true;
            else if (bound && name == "float_absolute_tolerance") absolute = bound;
            else if (bound && name == "float_relative_tolerance") relative = bound;
            else if (bound && name == "float_tolerance") absolute = relative = bound;
            else if (bound && name == "eps") absolute = relative = bound;
            else fail("bad flag in the comparison " COMPARISON);
            if (name == "eps") eps = decimal(value);
        }
    }

    bool accept(Text answer, Text output) const {
        if (answer == output) return true;
        Text digits = answer;
        take_one(digits, "+-");
        if (eps && !digits.empty() && digits.find_first_not_of(DIGITS) == Text::npos) {
            // Digits with a leading zero are a string, such as a row of bits.
            bool is_integer = digits.size() == 1 || digits[0] != '0';
            return is_integer && decimal(answer) == decimal(output);
        }
        if (auto expected = absolute || relative ? number(answer) : std::nullopt) {
            auto found = number(output);
            if (!found) return false;
            double error = std::fabs(*found - *expected), size = std::fabs(*expected);
            if (eps) {
                // Doubles decide only where their rounding cannot matter.
                double bound = *absolute * std::max(1.0, size);
                double rounding = 1e-15 * (size + std::fabs(*found) + bound) + 1e-300;
                bool is_clear = std::isfinite(rounding) && std::fabs(error - bound) > rounding;
                if (is_clear) return error <= bound;
                return is_within(*decimal(output), *eps, *decimal(answer));
            }
            return (absolute && error <= *absolute) || (relative && error <= *relative * size);
        }
        auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
        auto alike = [&](char a, char b) { return lower(a) == lower(b); };
        return !case_sensitive &&
               std::equal(answer.begin(), answer.end(), output.begin(), output.end(), alike);
    }
};

// The first pieces of the answer and of the output that do not match.
struct Mismatch {
    Text answer, output;
};

Mismatch from_first_difference(Text answer, Text output) {
    auto differing = std::mismatch(answer.begin(), answer.end(), output.begin(), output.end());
    std::size_t shared = differing.first - answer.begin();
    std::size_t skipped = shared - std::min<std::size_t>(shared, 16);
    return {answer.substr(skipped), output.substr(skipped)};
}

std::optional<Mismatch> compare_lines(Text answer, Text output, bool exact) {
    auto next_line = [&](Text& text) {
        Text line = take(text, std::min(text.find('\n'), text.size()) + 1);
        return exact ? line : line.substr(0, line.find_last_not_of(SPACE) + 1);
    };
    while (!answer.empty() || !output.empty()) {
        Text expected = next_line(answer), found = next_line(output);
        if (expected != found) return from_first_difference(expected, found);
    }
    return {};
}

std::optional<Mismatch> compare_tokens(Text answer, Text output, const TokenRules& rules) {
    auto next_token = [](Text& text) { return take(text, text.find_first_of(SPACE)); };
    while (!answer.empty() || !output.empty()) {
        Mismatch gaps{take_any(answer, SPACE), take_any(output, SPACE)};
        if (rules.space_change_sensitive && gaps.answer != gaps.output) return gaps;
        Mismatch tokens{next_token(answer), next_token(output)};
        if (!rules.accept(tokens.answer, tokens.output)) {
            return from_first_difference(tokens.answer, tokens.output);
        }
    }
    return {};
}

std::optional<Mismatch> compare(Text answer, Text output) {
    Text flags = COMPARISON;
    Text mode = take_field(flags, ':');
    if (mode == "lines" || mode == "exact") return compare_lines(answer, output, mode == "exact");
    if (mode == "tokens") return compare_tokens(answer, output, TokenRules(flags, true));
    if (mode == "kattis") return compare_tokens(answer, output, TokenRules(flags, false));
    fail("unknown comparison " COMPARISON);
}

std::string quoted(Text text) {
    if (text.empty()) return "nothing";
    std::string shown = "`";
    for (unsigned char byte : take(text, 40)) {
        char escaped[8];
        std::snprintf(escaped, sizeof escaped, byte >= ' ' && byte <= '~' ? "%c" : "\\x%02X", byte);
        shown += escaped;
    }
    return shown + (text.empty() ? "`" : "...`");
}

std::string describe(const Mismatch& mismatch, Text output) {
    auto line = 1 + std::count(output.data(), mismatch.output.data(), '\n');
    return "wrong answer on line " + std::to_string(line) + ": expected " +
           quoted(mismatch.answer) + ", found " + quoted(mismatch.output);
}

// Returns the three paths that the protocol starts with, and sets up the report.
std::vector<std::string> read_arguments(int argc, char** argv) {
    if (KATTIS) {
        if (argc < 4) fail("usage: checker INPUT ANSWER FEEDBACK_DIR < OUTPUT");
        report.path = argv[3] + std::string("/judgemessage.txt");
        return {argv + 1, argv + 4};
    }
    std::vector<std::string> words;
    for (int at = 1; at < argc; at++) {
        std::string word = argv[at];
        // These two may stand anywhere. Every test is compared alike, so their values are unused.
        if (word != "--testset" && word != "--group") words.push_back(word);
        else if (++at == argc || (word == "--testset" && !*argv[at])) fail(word + " needs a value");
    }
    bool is_xml = words.size() == 5 && (words[4] == "-appes" || words[4] == "-APPES");
    if (words.size() != 3 && words.size() != 4 && !is_xml) {
        fail("usage: checker [--testset X] [--group G] INPUT OUTPUT ANSWER [REPORT [-appes]]");
    }
    if (words.size() > 3) report.path = words[3];
    report.is_xml = is_xml;
    words.resize(3);
    return words;
}

}  // namespace

int main(int argc, char** argv) {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    std::vector<std::string> paths = read_arguments(argc, argv);
    std::string answer = read_file(paths[KATTIS ? 1 : 2].c_str());
    std::string output = KATTIS ? read_all(stdin, "the output") : read_file(paths[1].c_str());
    std::optional<Mismatch> mismatch = compare(answer, output);

    std::string message = mismatch ? describe(*mismatch, output) : "ok";
    if (!write_report(mismatch ? "wrong-answer" : "accepted", message)) {
        fail("cannot write " + report.path);
    }
    if (!KATTIS) std::fprintf(stderr, "%s\n", message.c_str());
    return (KATTIS ? 42 : 0) + mismatch.has_value();
}
