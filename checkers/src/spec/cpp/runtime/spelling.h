// A string as code points, for comparing and matching.
struct Spelling {
    Int length;  // It is missing if the input lacks the string.
    std::u32string codes;
};

Spelling spelling(std::u32string codes) { return {(long long)codes.size(), codes}; }

template <class Letter>
Spelling spelling(const List<Letter>& text) {
    Spelling result{text.length(), {}};
    for (const Letter& letter : text) result.codes += char32_t(clamped(letter.code.raw));
    return result;
}

// It is below 0 if `a` comes first in a dictionary, and 0 if the two are equal.
Int order_of(const Spelling& a, const Spelling& b) { return combined(a.length, b.length, a.codes.compare(b.codes)); }
