// A regular expression. A count such as {1,1000000} costs nothing here, unlike in std::regex.
struct Pattern {
    enum Kind { LETTER, SEQUENCE, EITHER, REPEATED } kind;
    std::vector<Range> letters;
    std::vector<Pattern> parts;
    size_t fewest, most;

    bool has(const std::u32string& text, size_t at) const { return at < text.size() && contains(letters, text[at]); }

    // Where a match that begins at one of `starts` can end. Both lists are in rising order.
    std::vector<size_t> ends(const std::u32string& text, std::vector<size_t> starts) const {
        std::vector<size_t> found;
        if (kind == LETTER) {
            for (size_t start : starts) {
                if (has(text, start)) found.push_back(start + 1);
            }
        } else if (kind == SEQUENCE) {
            for (const Pattern& part : parts) starts = part.ends(text, starts);
            return starts;
        } else if (kind == EITHER) {
            for (const Pattern& part : parts) {
                for (size_t end : part.ends(text, starts)) found.push_back(end);
            }
        } else if (parts[0].kind == LETTER) {
            size_t run_end = 0;
            for (size_t start : starts) {
                run_end = std::max(run_end, start);
                while (run_end - start < most && parts[0].has(text, run_end)) run_end++;
                size_t first_new = found.empty() ? 0 : found.back() + 1;
                for (size_t end = std::max(first_new, start + fewest); end <= run_end; end++) found.push_back(end);
            }
        } else {
            std::set<size_t> seen;
            auto is_seen = [&](size_t at) { return !seen.insert(at).second; };
            for (size_t count = 0; !starts.empty() && count <= most; count++) {
                if (count >= fewest) starts.erase(std::remove_if(starts.begin(), starts.end(), is_seen), starts.end());
                starts = parts[0].ends(text, starts);
            }
            found.assign(seen.begin(), seen.end());
        }
        std::sort(found.begin(), found.end());
        found.erase(std::unique(found.begin(), found.end()), found.end());
        return found;
    }
};

Pattern letter_in(Ranges letters) { return {Pattern::LETTER, letters, {}, 0, 0}; }
Pattern sequence(std::initializer_list<Pattern> parts) { return {Pattern::SEQUENCE, {}, parts, 0, 0}; }
Pattern either(std::initializer_list<Pattern> parts) { return {Pattern::EITHER, {}, parts, 0, 0}; }
Pattern repeated(Pattern part, size_t fewest, size_t most) { return {Pattern::REPEATED, {}, {part}, fewest, most}; }

Truth matches(const Spelling& text, const Pattern& pattern) {
    std::vector<size_t> ends = pattern.ends(text.codes, {0});
    return compared(text.length, text.length, !ends.empty() && ends.back() == text.codes.size());
}
