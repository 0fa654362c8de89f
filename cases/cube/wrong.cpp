// Wrong on purpose: along the edge between faces 2 and 5 the index should be reversed.
#include <cstdio>

int n, count[600][100];
char maze[600][102];

// Headings: 0 up, 1 right, 2 down, 3 left.
struct Pos {
    int face, row, col, dir;
};

Pos go(Pos p, int dir) {
    int r = p.row, c = p.col, m = n - 1;
    if (dir == 0 && r > 0) return {p.face, r - 1, c, dir};
    if (dir == 1 && c < m) return {p.face, r, c + 1, dir};
    if (dir == 2 && r < m) return {p.face, r + 1, c, dir};
    if (dir == 3 && c > 0) return {p.face, r, c - 1, dir};
    Pos over[6][4] = {
        {{6, m, c, 0}, {4, 0, m - r, 2}, {3, 0, c, 2}, {2, 0, r, 2}},
        {{1, c, 0, 1}, {3, r, 0, 1}, {5, c, 0, 1}, {6, m - r, 0, 1}},
        {{1, m, c, 0}, {4, r, 0, 1}, {5, 0, c, 2}, {2, r, m, 3}},
        {{1, m - c, m, 3}, {6, m - r, m, 3}, {5, c, m, 3}, {3, r, m, 3}},
        {{3, m, c, 0}, {4, m, r, 0}, {6, 0, c, 2}, {2, m, r, 0}},
        {{5, m, c, 0}, {4, m - r, m, 3}, {1, 0, c, 2}, {2, m - r, 0, 1}},
    };
    return over[p.face - 1][dir];
}

int line(Pos p) { return (p.face - 1) * n + p.row; }

int main() {
    Pos start{};
    char hand;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < 6 * n; i++) {
        if (scanf("%101s", maze[i]) != 1) return 1;
        for (int j = 0; j < n; j++)
            for (int dir = 0; dir < 4; dir++)
                if (maze[i][j] == "^>v<"[dir]) start = {i / n + 1, i % n, j, dir};
    }
    if (scanf(" %c", &hand) != 1) return 1;

    int sweep = hand == 'L' ? 1 : 3;
    Pos p = start;
    do {
        for (int tried = 0; tried < 4; tried++) {
            Pos next = go(p, (p.dir + (tried + 3) * sweep) % 4);
            if (maze[line(next)][next.col] != '#') {
                p = next;
                count[line(p)][p.col]++;
                break;
            }
        }
    } while (line(p) != line(start) || p.col != start.col);

    for (int i = 0; i < 6 * n; i++) {
        for (int j = 0; j < n; j++) putchar(maze[i][j] == '#' ? '#' : '0' + count[i][j]);
        putchar('\n');
    }
}
