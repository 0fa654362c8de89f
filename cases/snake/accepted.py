"""Keeps the pellets as a set and the snake as a list of cells, head last."""

import sys

SIDE = 15
HEADINGS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def cells(rows: list[str], mark: str) -> list[tuple[int, int]]:
    return [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == mark]


def main() -> None:
    lines = sys.stdin.read().split("\n")
    rows = lines[:SIDE]
    count = int(lines[SIDE])
    first_snake = cells(rows, "X")
    first_pellets = set(cells(rows, "F"))
    reports = []
    for moves in lines[SIDE + 1 : SIDE + 1 + count]:
        snake = list(first_snake)
        pellets = set(first_pellets)
        heading = HEADINGS["R"]
        for move in moves.strip():
            heading = HEADINGS.get(move, heading)
            r, c = snake[-1][0] + heading[0], snake[-1][1] + heading[1]
            if (r, c) in pellets:
                pellets.remove((r, c))
            else:
                snake.pop(0)
            if not (0 <= r < SIDE and 0 <= c < SIDE) or (r, c) in snake:
                result = "GAME OVER"
                break
            snake.append((r, c))
        else:
            result = f"{len(snake) - 3} pellets"
        board = [[" "] * SIDE for _ in range(SIDE)]
        for r, c in pellets:
            board[r][c] = "F"
        for r, c in snake:
            board[r][c] = "X"
        reports.append("\n".join([result] + ["".join(row) for row in board]))
    print("\n\n".join(reports))


main()
