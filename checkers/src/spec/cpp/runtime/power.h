Raw raised(const Raw& base, const Raw& exponent) {
    if (exponent == 0) return 1;
    Raw root = raised(base, exponent / 2), square = capped(root * root);
    return exponent % 2 == 0 ? square : capped(square * base);
}

// The last result is kept, since a whole list is often compared with one power.
Int power(const Int& a, const Int& b) {
    static Raw base = 0, exponent = 0, result = 1;
    if (!a.is_known() || !b.is_known() || b.raw < 0) return combined(a, b, 0, false);
    if (a.raw != base || b.raw != exponent) result = raised(base = a.raw, exponent = b.raw);
    return combined(a, b, result);
}
