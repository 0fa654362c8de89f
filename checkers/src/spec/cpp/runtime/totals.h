Int one_if(Truth a) { return a.level == Truth::UNKNOWN ? Int() : Int(holds(a), Int::KNOWN, a.line); }
Int one_if_present(const Int& a) { return Int(a.state != Int::MISSING, Int::KNOWN, a.line); }

// Joins the terms of the first turns, and skips those that are missing. Each place that calls it
// has a `Term` of its own, and so keeps its own last result: no turn is added twice.
template <class T, class Term>
Int total(const List<T>& list, size_t turns, Int (*join)(const Int&, const Int&), Int start, Term term) {
    static long long id = 0;
    static size_t done = 0;
    static Int figure;
    if (!list.id) return Int();
    if (id != list.id || done > turns) id = list.id, done = 0, figure = start;
    for (; done < turns; done++) {
        Int value = term(list.turns[done]);
        if (value.state == Int::MISSING) continue;
        figure = figure.state == Int::MISSING ? value : join(figure, value);
    }
    return figure;
}

Int added(const Int& a, const Int& b) { return a + b; }

template <class T, class Term>
Int sum_over(const List<T>& list, Term term) { return total(list, list.turns.size(), added, 0, term); }

template <class T, class Term>
Int min_over(const List<T>& list, Term term) { return total(list, list.turns.size(), least, Int(), term); }

template <class T, class Term>
Int max_over(const List<T>& list, Term term) { return total(list, list.turns.size(), greatest, Int(), term); }

template <class T, class Term>
Int sum_before(const List<T>& list, const T& present, Term term) {
    return total(list, present.index - T::FIRST, added, 0, term);
}
