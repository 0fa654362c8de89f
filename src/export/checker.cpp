// Compares a program's output with the answer. C++17; it needs no other file.
//
// Two macros must be defined before this text:
//   COMPARISON       "lines", "exact", "tokens", "kattis" or "kattis:FLAGS"
//   KATTIS_PROTOCOL  0: checker INPUT OUTPUT ANSWER [REPORT]
//                       exits with 0 (accepted) or 1 (wrong), with a message on stderr
//                    1: checker INPUT ANSWER FEEDBACK_DIR < OUTPUT
//                       exits with 42 or 43, with a message in FEEDBACK_DIR/judgemessage.txt
// Under either protocol, exit code 3 is a failure of the checker itself.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace {

using Text = std::string_view;

constexpr Text SPACE = " \t\n\v\f\r";
constexpr Text DIGITS = "0123456789";
constexpr std::size_t LONGEST_NUMBER = 50000;

[[noreturn]] void fail(const std::string& why) {
    std::fprintf(stderr, "FAIL %s\n", why.c_str());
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

// Only finite decimal numbers: strtod alone would also read inf, nan and hexadecimal.
std::optional<double> number(Text token) {
    Text rest = token;
    take_one(rest, "+-");
    std::string digits(take_any(rest, DIGITS));
    take_one(rest, ".");
    digits += take_any(rest, DIGITS);
    if (!take_one(rest, "eE").empty()) {
        take_one(rest, "+-");
        if (take_any(rest, DIGITS).empty()) return {};
    }
    if (digits.empty() || !rest.empty() || token.size() > LONGEST_NUMBER) return {};
    double value = std::strtod(std::string(token).c_str(), nullptr);
    if (!std::isfinite(value)) return {};
    // A number too small for a double is still not zero.
    bool underflows = value == 0 && digits.find_first_not_of('0') != Text::npos;
    return underflows ? std::copysign(std::numeric_limits<double>::denorm_min(), value) : value;
}

struct TokenRules {
    bool case_sensitive = false, space_change_sensitive = false;
    std::optional<double> absolute, relative;

    explicit TokenRules(Text flags) {
        while (!flags.empty()) {
            Text value = take_field(flags, ',');
            Text name = take_field(value, '=');
            std::optional<double> bound = number(value);
            if (name == "case_sensitive") case_sensitive = true;
            else if (name == "space_change_sensitive") space_change_sensitive = true;
            else if (bound && name == "float_absolute_tolerance") absolute = bound;
            else if (bound && name == "float_relative_tolerance") relative = bound;
            else if (bound && name == "float_tolerance") absolute = relative = bound;
            else fail("bad flag in the comparison " COMPARISON);
        }
    }

    bool accept(Text answer, Text output) const {
        if (answer == output) return true;
        if (auto expected = absolute || relative ? number(answer) : std::nullopt) {
            auto found = number(output);
            if (!found) return false;
            double error = std::fabs(*found - *expected);
            return (absolute && error <= *absolute) ||
                   (relative && error <= *relative * std::fabs(*expected));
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
    auto parting = std::mismatch(answer.begin(), answer.end(), output.begin(), output.end());
    std::size_t shared = parting.first - answer.begin();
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
    if (mode == "tokens") return compare_tokens(answer, output, TokenRules("case_sensitive"));
    if (mode == "kattis") return compare_tokens(answer, output, TokenRules(flags));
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

}  // namespace

int main(int argc, char** argv) {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    constexpr bool kattis = KATTIS_PROTOCOL;
    if (argc < 4) {
        fail(kattis ? "usage: checker INPUT ANSWER FEEDBACK_DIR < OUTPUT"
                    : "usage: checker INPUT OUTPUT ANSWER [REPORT]");
    }
    std::string answer = read_file(argv[kattis ? 2 : 3]);
    std::string output = kattis ? read_all(stdin, "the output") : read_file(argv[2]);
    std::optional<Mismatch> mismatch = compare(answer, output);

    std::string path = kattis ? argv[3] + std::string("/judgemessage.txt") : argc > 4 ? argv[4] : "";
    std::FILE* report = path.empty() ? stderr : std::fopen(path.c_str(), "w");
    if (!report) fail("cannot write " + path);
    std::fprintf(report, "%s\n", mismatch ? describe(*mismatch, output).c_str() : "ok");
    return (kattis ? 42 : 0) + mismatch.has_value();
}
