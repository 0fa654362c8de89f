n s
a[n]
b[n]
p[n]

1 <= n <= 1000
n <= s <= 10^6
1 <= a <= 10^6
sum(a) = s
1 <= b <= 1000
distinct(b)
permutation(p)
