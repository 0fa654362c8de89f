// An integer of any size. Its division rounds towards 0, as that of the built-in types does.
struct Big {
    static constexpr long long BASE = 1000000000;
    bool is_negative = false;
    std::vector<int> limbs;  // The lowest comes first, and the highest is not 0.

    Big(long long value = 0) : is_negative(value < 0) {
        for (; value != 0; value /= BASE) limbs.push_back(int(std::llabs(value % BASE)));
    }

    explicit operator long long() const {
        long long value = 0;
        for (size_t at = limbs.size(); at--;) value = value * BASE + limbs[at];
        return is_negative ? -value : value;
    }

    long long limb(size_t at) const { return at < limbs.size() ? limbs[at] : 0; }

    Big with_sign(bool negative) const {
        Big result = *this;
        while (!result.limbs.empty() && result.limbs.back() == 0) result.limbs.pop_back();
        result.is_negative = negative && !result.limbs.empty();
        return result;
    }

    bool is_nearer_zero(const Big& other) const {
        if (limbs.size() != other.limbs.size()) return limbs.size() < other.limbs.size();
        return std::lexicographical_compare(limbs.rbegin(), limbs.rend(), other.limbs.rbegin(),
                                            other.limbs.rend());
    }

    friend bool operator<(const Big& a, const Big& b) {
        if (a.is_negative != b.is_negative) return a.is_negative;
        return a.is_negative ? b.is_nearer_zero(a) : a.is_nearer_zero(b);
    }
    friend bool operator>(const Big& a, const Big& b) { return b < a; }
    friend bool operator<=(const Big& a, const Big& b) { return !(b < a); }
    friend bool operator>=(const Big& a, const Big& b) { return !(a < b); }
    friend bool operator==(const Big& a, const Big& b) { return a <= b && b <= a; }
    friend bool operator!=(const Big& a, const Big& b) { return !(a == b); }

    friend Big operator+(const Big& a, const Big& b) {
        if (a.is_nearer_zero(b)) return b + a;
        Big sum;
        long long carry = 0, sign = a.is_negative == b.is_negative ? 1 : -1;
        for (size_t at = 0; at <= a.limbs.size(); at++) {
            long long limb = a.limb(at) + sign * b.limb(at) + carry;
            carry = limb < 0 ? -1 : limb / BASE;
            sum.limbs.push_back(int(limb - carry * BASE));
        }
        return sum.with_sign(a.is_negative);
    }
    friend Big operator-(const Big& a) { return a.with_sign(!a.is_negative); }
    friend Big operator-(const Big& a, const Big& b) { return a + -b; }

    friend Big operator*(const Big& a, const Big& b) {
        Big product;
        product.limbs.resize(a.limbs.size() + b.limbs.size());
        for (size_t i = 0; i < a.limbs.size(); i++) {
            long long carry = 0;
            for (size_t j = 0; j <= b.limbs.size(); j++, carry /= BASE) {
                carry += product.limbs[i + j] + a.limb(i) * b.limb(j);
                product.limbs[i + j] = int(carry % BASE);
            }
        }
        return product.with_sign(a.is_negative != b.is_negative);
    }

    friend Big operator/(const Big& a, const Big& b) {
        Big quotient, rest, divisor = b.with_sign(false);
        size_t top = divisor.limbs.size() - 1;
        quotient.limbs.resize(a.limbs.size());
        for (size_t at = a.limbs.size(); at--;) {
            rest = rest * BASE + a.limb(at);
            // The highest limbs bound this limb of the quotient, and bisection finds it.
            long long head = rest.limb(top + 1) * BASE + rest.limb(top);
            long long low = head / (divisor.limb(top) + (top > 0)), high = head / divisor.limb(top);
            while (low < high) {
                long long middle = (low + high + 1) / 2;
                if (divisor * middle <= rest) low = middle;
                else high = middle - 1;
            }
            quotient.limbs[at] = int(low);
            rest = rest - divisor * low;
        }
        return quotient.with_sign(a.is_negative != b.is_negative);
    }
    friend Big operator%(const Big& a, const Big& b) { return a - a / b * b; }
};

using Raw = Big;

// A power of more than 5,400 digits is only compared with far smaller numbers, so it is cut short.
Raw capped(Raw value) {
    const size_t MOST_LIMBS = 600;
    if (value.limbs.size() > MOST_LIMBS) value.limbs.assign(MOST_LIMBS + 1, 1);
    return value;
}
