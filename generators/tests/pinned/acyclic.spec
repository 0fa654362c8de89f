n m
repeat m: u v

2 <= n <= 10^5
0 <= m <= 10^5
1 <= u, v <= n
acyclic(u, v)
