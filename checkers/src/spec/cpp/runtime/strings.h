// Takes one character of UTF-8 from the front, and gives its code point, or -1 if it is malformed.
int take_character(std::string_view& bytes) {
    unsigned char first = bytes[0];
    size_t length = first < 0x80 ? 1 : first < 0xc0 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : first < 0xf8 ? 4 : 0;
    if (length == 0 || length > bytes.size()) return -1;
    int code = length == 1 ? first : first & (0x7f >> length);
    for (size_t at = 1; at < length; at++) {
        if ((bytes[at] & 0xc0) != 0x80) return -1;
        code = code << 6 | (bytes[at] & 0x3f);
    }
    bytes.remove_prefix(length);
    const int LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    return code < LEAST[length] || code > 0x10ffff || (0xd800 <= code && code <= 0xdfff) ? -1 : code;
}

template <class Letter>
void read_string(List<Letter>& text, const char* name, bool takes_line, Ranges lengths, Ranges letters) {
    if (!reader.begins_item(name)) return;
    open_list(text);
    std::string_view whole = reader.next(takes_line);
    for (std::string_view rest = whole; !rest.empty();) {
        int code = take_character(rest);
        if (code < 0 || !contains(letters, code)) return reader.expected(std::string("a legal character of ") + name);
        turn_at(text, text.turns.size()).code = Int(code, Int::KNOWN, reader.line);
    }
    if (!contains(lengths, text.length().raw)) return reader.expected(name + (", with a length " + described(lengths)));
    reader.at += whole.size();
}
