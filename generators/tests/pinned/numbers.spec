p big
x

2 <= p <= 10^18
prime(p)
0 <= big <= 10^60
0.0 <= x <= 100.0
decimals(x) <= 3
