// Some names of a list, with a row for each turn that has them all.
using Row = std::vector<Raw>;
struct Table {
    Int length;  // It is missing if the input lacks the list.
    std::vector<Row> rows;

    Truth verdict(bool result) const { return compared(length, length, result); }
};

bool appends(Row& row, const Int& value) {
    row.push_back(value.raw);
    return value.is_known();
}

// A string ends with a number below every letter, so that rows compare as strings do.
template <class Letter>
bool appends(Row& row, const List<Letter>& text) {
    for (const Letter& letter : text) row.push_back(letter.code.raw);
    row.push_back(-1);
    return text.id != 0;
}

template <class T, class Condition, class... Names>
Table table_where(const List<T>& list, Condition condition, Names... names) {
    Table table{list.length(), {}};
    for (const T& turn : list) {
        Row row;
        if (holds(condition(turn)) && (appends(row, turn.*names) && ...)) table.rows.push_back(std::move(row));
    }
    return table;
}

template <class T, class... Names>
Table table_of(const List<T>& list, Names... names) {
    return table_where(list, [](const T&) { return truth(true); }, names...);
}

Truth is_sorted(const Table& table) { return table.verdict(std::is_sorted(table.rows.begin(), table.rows.end())); }

Truth is_increasing(const Table& table) {
    return is_sorted(table) && table.verdict(std::adjacent_find(table.rows.begin(), table.rows.end()) == table.rows.end());
}

Truth is_distinct(Table table) {
    std::sort(table.rows.begin(), table.rows.end());
    return is_increasing(table);
}

Truth is_permutation_from(long long first, Table table) {
    std::sort(table.rows.begin(), table.rows.end());
    for (const Row& row : table.rows) {
        if (row[0] != first++) return table.verdict(false);
    }
    return table.verdict(true);
}
