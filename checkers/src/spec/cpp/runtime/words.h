// The value is the word's place among `words`, from 0. If one has a space, it takes the line.
void read_word(Int& value, const char* name, bool takes_line, std::initializer_list<std::string_view> words,
               Ranges places) {
    if (!reader.begins_item(name)) return;
    std::string_view word = reader.next(takes_line);
    auto found = std::find(words.begin(), words.end(), word);
    value = Int((long long)(found - words.begin()), Int::KNOWN, reader.line);
    if (found == words.end() || !contains(places, value.raw)) {
        return reader.expected(name + std::string(", one of its legal words"));
    }
    reader.at += word.size();
}
