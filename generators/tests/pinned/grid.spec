h w
repeat h: row

1 <= h, w <= 500
row in [.#S]{w}
sum(count(row, "S")) = 1
