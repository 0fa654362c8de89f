n q
repeat q:
    kind
    if kind = 1:
        l r
    else:
        x

1 <= n, q <= 10^5
kind in {1, 2}
1 <= l <= r <= n
0 <= x <= 10^9
