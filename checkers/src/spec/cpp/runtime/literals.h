// A constant that a `long long` cannot hold.
template <char... DIGITS>
const Int& operator""_big() {
    static const Int constant = [] {
        Int sum = 0;
        for (char digit : {DIGITS...}) sum = sum * 10 + (digit - '0');
        return sum;
    }();
    return constant;
}
