n
repeat n - 1: u v
parent[2..n]

2 <= n <= 10^5
tree(n, u, v)
tree(parent)
