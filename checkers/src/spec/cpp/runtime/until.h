// Reads turns up to the line `last`, or if that is null, up to the end of the file.
template <class T, class Body>
void repeat_until(List<T>& list, const char* last, Body body) {
    open_list(list);
    while (!reader.is_at_end() && !(last && reader.next(REST_OF_LINE) == last)) read_turn(list, list.turns.size(), body);
    if (!last) return;
    if (reader.is_at_end()) return reader.expected(std::string("the line `") + last + "`");
    reader.at += reader.next(REST_OF_LINE).size();
    end_line();
}

void set_count(Int& count, const Int& turns, const char* name, Ranges bounds) {
    if (!contains(bounds, turns.raw)) reader.expected(name + (", the number of turns, " + described(bounds)));
    count = turns;
}
