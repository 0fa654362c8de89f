// A value whose subscript is undefined is undefined too, and not missing.
template <class T>
Int if_defined(const List<T>& list, const Int& subscript, const Int& value) {
    return list.id && subscript.state == Int::UNDEFINED ? subscript : value;
}

// Whether the condition fails at none of the subscripts that a list of T has anywhere.
template <class T, class Condition>
Truth for_every_subscript(Condition condition) {
    for (size_t position = 0; position < List<T>::longest; position++) {
        Truth here = condition(Int(T::FIRST + (long long)position));
        if (here.level == Truth::NO) return here;
    }
    return truth(true);
}
