// The Miller-Rabin test, with bases that suffice below 2^63.
bool passes_miller_rabin(long long number) {
    if (number < 2) return false;
    int twos = __builtin_ctzll(number - 1);
    for (int base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        if (number % base == 0) return number == base;
        __int128 value = 1, factor = base;
        for (long long odd = (number - 1) >> twos; odd > 0; odd /= 2) {
            if (odd % 2 == 1) value = value * factor % number;
            factor = factor * factor % number;
        }
        if (value == 1) continue;
        for (int step = 1; step < twos && value != number - 1; step++) value = value * value % number;
        if (value != number - 1) return false;
    }
    return true;
}

Truth is_prime(const Int& a) { return compared(a, a, passes_miller_rabin(clamped(a.raw))); }
