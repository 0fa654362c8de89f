Truth is_balanced(const Table& letters) {
    std::string awaited;
    for (const Row& row : letters.rows) {
        for (const char* pair : {"()", "[]", "{}", "<>"}) {
            if (row[0] == pair[0]) awaited += pair[1];
            if (row[0] != pair[1]) continue;
            if (awaited.empty() || awaited.back() != pair[1]) return letters.verdict(false);
            awaited.pop_back();
        }
    }
    return letters.verdict(awaited.empty());
}
