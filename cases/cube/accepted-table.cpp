// The usual solution: a table says what lies across each side of each face.
#include <cstdio>

enum { UP, RIGHT, DOWN, LEFT };
const int DR[4] = {-1, 0, 1, 0}, DC[4] = {0, 1, 0, -1};
const bool KEEP = false, FLIP = true;

struct Edge {
    int face, side;
    bool flip;
};
// Faces count from 1, as in the statement.
Edge edges[7][4];

void glue() {
    edges[1][UP] = {6, DOWN, KEEP};
    edges[1][RIGHT] = {4, UP, FLIP};
    edges[1][DOWN] = {3, UP, KEEP};
    edges[1][LEFT] = {2, UP, KEEP};
    edges[2][UP] = {1, LEFT, KEEP};
    edges[2][RIGHT] = {3, LEFT, KEEP};
    edges[2][DOWN] = {5, LEFT, FLIP};
    edges[2][LEFT] = {6, LEFT, FLIP};
    edges[3][UP] = {1, DOWN, KEEP};
    edges[3][RIGHT] = {4, LEFT, KEEP};
    edges[3][DOWN] = {5, UP, KEEP};
    edges[3][LEFT] = {2, RIGHT, KEEP};
    edges[4][UP] = {1, RIGHT, FLIP};
    edges[4][RIGHT] = {6, RIGHT, FLIP};
    edges[4][DOWN] = {5, RIGHT, KEEP};
    edges[4][LEFT] = {3, RIGHT, KEEP};
    edges[5][UP] = {3, DOWN, KEEP};
    edges[5][RIGHT] = {4, DOWN, KEEP};
    edges[5][DOWN] = {6, UP, KEEP};
    edges[5][LEFT] = {2, DOWN, FLIP};
    edges[6][UP] = {5, DOWN, KEEP};
    edges[6][RIGHT] = {4, RIGHT, FLIP};
    edges[6][DOWN] = {1, UP, KEEP};
    edges[6][LEFT] = {2, LEFT, FLIP};
}

struct State {
    int f, r, c, d;
};

int n;
char hand, grid[7][100][102];
int visits[7][100][100];

State forward(State s, int d) {
    int r = s.r + DR[d], c = s.c + DC[d];
    if (r >= 0 && r < n && c >= 0 && c < n) return {s.f, r, c, d};
    Edge e = edges[s.f][d];
    int i = d == UP || d == DOWN ? s.c : s.r;
    if (e.flip) i = n - 1 - i;
    int heading = (e.side + 2) % 4;
    if (e.side == UP) return {e.face, 0, i, heading};
    if (e.side == DOWN) return {e.face, n - 1, i, heading};
    if (e.side == LEFT) return {e.face, i, 0, heading};
    return {e.face, i, n - 1, heading};
}

bool step(State &s) {
    const int left[4] = {3, 0, 1, 2}, right[4] = {1, 0, 3, 2};
    for (int k = 0; k < 4; k++) {
        int d = (s.d + (hand == 'L' ? left[k] : right[k])) % 4;
        State next = forward(s, d);
        if (grid[next.f][next.r][next.c] == '#') continue;
        s = next;
        return true;
    }
    return false;
}

int main() {
    glue();
    State start = {1, 0, 0, UP};
    if (scanf("%d", &n) != 1) return 1;
    for (int f = 1; f <= 6; f++)
        for (int r = 0; r < n; r++) {
            if (scanf("%101s", grid[f][r]) != 1) return 1;
            for (int c = 0; c < n; c++)
                for (int d = 0; d < 4; d++)
                    if (grid[f][r][c] == "^>v<"[d]) start = {f, r, c, d};
        }
    if (scanf(" %c", &hand) != 1) return 1;

    State s = start;
    // No walk repeats a step, so it cannot be longer than this.
    int limit = 24 * n * n;
    for (int steps = 0; steps < limit; steps++) {
        if (!step(s)) break;
        visits[s.f][s.r][s.c]++;
        if (s.f == start.f && s.r == start.r && s.c == start.c) break;
    }

    for (int f = 1; f <= 6; f++)
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++)
                if (grid[f][r][c] != '#') grid[f][r][c] = char('0' + visits[f][r][c] % 10);
            puts(grid[f][r]);
        }
}
