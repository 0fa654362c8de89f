// Division rounds down, so a remainder has the sign of the divisor.
Int operator%(const Int& a, const Int& b) {
    if (b.raw == 0) return combined(a, b, 0, false);
    Raw rest = a.raw % b.raw;
    return combined(a, b, rest != 0 && (rest < 0) != (b.raw < 0) ? rest + b.raw : rest);
}

Int operator/(const Int& a, const Int& b) {
    if (b.raw == 0) return combined(a, b, 0, false);
    return combined(a, b, (a.raw - (a % b).raw) / b.raw);
}

Int gcd_of(const Int& a, const Int& b) {
    Raw x = absolute(a).raw, y = absolute(b).raw;
    while (y != 0) x = std::exchange(y, x % y);
    return combined(a, b, x);
}
