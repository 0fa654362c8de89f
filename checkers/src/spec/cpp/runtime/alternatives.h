// Reads the first alternative that fits, and sets `choice`, a part of `turn`, to its number from 0.
template <class T>
void read_one_of(T& turn, Int& choice, const char* forms, std::initializer_list<std::function<void()>> alternatives) {
    const T before = turn;
    const size_t start = reader.at;
    size_t furthest = start;
    const std::function<void()>* closest = nullptr;
    for (const auto& alternative : alternatives) {
        choice = Int((long long)(&alternative - alternatives.begin()), Int::KNOWN, reader.line);
        reader.is_trying = true;
        alternative();
        reader.is_trying = false;
        if (!reader.has_misfit) return;
        if (reader.at >= furthest) closest = reader.at > furthest ? &alternative : nullptr;
        furthest = std::max(furthest, reader.at);
        turn = before;
        reader.at = start;
        reader.has_misfit = reader.is_line_begun = false;
    }
    // The one that fits furthest is read again, so that it says what is wrong.
    if (closest) (*closest)();
    reader.expected(std::string("a line like ") + forms);
}
