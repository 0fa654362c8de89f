n
repeat n: x y

3 <= n <= 1000
|x|, |y| <= 10^6
convex(x, y)
