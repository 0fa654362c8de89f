"""Folds the net into a cube and walks in space, with cell centres 2 apart."""

import sys

Vec = tuple[int, int, int]


def add(a: Vec, b: Vec, times: int = 1) -> Vec:
    return (a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times)


def neg(a: Vec) -> Vec:
    return (-a[0], -a[1], -a[2])


def cross(a: Vec, b: Vec) -> Vec:
    return (
        a[1] * b[2] - a[2] * b[1],
        a[2] * b[0] - a[0] * b[2],
        a[0] * b[1] - a[1] * b[0],
    )


def fold() -> list[tuple[Vec, Vec, Vec]]:
    """Each face's outward normal, and the directions of its rows and columns."""
    out, down, right = (0, 0, 1), (0, -1, 0), (1, 0, 0)
    return [
        (neg(down), out, right),
        (neg(right), down, out),
        (out, down, right),
        (right, down, neg(out)),
        (down, neg(out), right),
        (neg(out), neg(down), right),
    ]


def main() -> None:
    size, *rows, hand = sys.stdin.read().split()
    n = int(size)
    passages: dict[Vec, tuple[int, int]] = {}
    for face, (out, down, right) in enumerate(fold()):
        arrows = {"^": neg(down), ">": right, "v": down, "<": neg(right)}
        for r in range(n):
            middle = add(add((0, 0, 0), out, n), down, 2 * r - n + 1)
            for c, cell in enumerate(rows[face * n + r]):
                if cell != "#":
                    centre = add(middle, right, 2 * c - n + 1)
                    passages[centre] = (face * n + r, c)
                    if cell != "0":
                        start, heading, up = centre, arrows[cell], out

    counts = [[0] * n for _ in rows]
    at = start
    while True:
        side = cross(up, heading) if hand == "L" else cross(heading, up)
        for way in (side, heading, neg(side), neg(heading)):
            target, new_heading, new_up = add(at, way, 2), way, up
            if max(map(abs, target)) > n:
                target, new_heading, new_up = add(add(at, way), up, -1), neg(up), way
            if target in passages:
                at, heading, up = target, new_heading, new_up
                r, c = passages[at]
                counts[r][c] += 1
                break
        if at == start:
            break

    for row, numbers in zip(rows, counts):
        print("".join("#" if x == "#" else str(numbers[c]) for c, x in enumerate(row)))


main()
