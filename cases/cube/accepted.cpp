// The walker moves in space. Cell centres lie 2 apart on the cube [-n, n]^3, so an edge needs no
// table: stepping over it tips the heading down along the old face's normal.
#include <cstdio>

struct Vec {
    int x, y, z;
    Vec operator+(Vec o) const { return {x + o.x, y + o.y, z + o.z}; }
    Vec operator*(int k) const { return {x * k, y * k, z * k}; }
    bool operator==(Vec o) const { return x == o.x && y == o.y && z == o.z; }
};
int dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vec cross(Vec a, Vec b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// The directions in which each face's rows and columns grow, with face 3 toward the viewer.
const Vec DOWN[6] = {{0, 0, 1}, {0, -1, 0}, {0, -1, 0}, {0, -1, 0}, {0, 0, -1}, {0, 1, 0}};
const Vec RIGHT[6] = {{1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {1, 0, 0}, {1, 0, 0}};

int n;
char grid[600][102];
int visits[600][100];

Vec normal(int face) { return cross(DOWN[face], RIGHT[face]); }

struct Walker {
    int face;
    Vec at, heading;
    int line() const { return face * n + (dot(at, DOWN[face]) + n - 1) / 2; }
    int column() const { return (dot(at, RIGHT[face]) + n - 1) / 2; }
};

Walker moved(Walker from, Vec way) {
    if (dot(from.at, way) < n - 1) return {from.face, from.at + way * 2, way};
    int face = 0;
    while (!(normal(face) == way)) face++;
    Vec inward = normal(from.face) * -1;
    return {face, from.at + way + inward, inward};
}

int main() {
    char hand;
    Walker start{};
    if (scanf("%d", &n) != 1) return 1;
    for (int line = 0; line < 6 * n; line++) {
        if (scanf("%101s", grid[line]) != 1) return 1;
        for (int c = 0; c < n; c++) {
            char cell = grid[line][c];
            if (cell == '0' || cell == '#') continue;
            int f = line / n, r = line % n;
            Vec at = normal(f) * n + DOWN[f] * (2 * r - n + 1) + RIGHT[f] * (2 * c - n + 1);
            Vec axis = cell == '<' || cell == '>' ? RIGHT[f] : DOWN[f];
            start = {f, at, axis * (cell == '>' || cell == 'v' ? 1 : -1)};
        }
    }
    if (scanf(" %c", &hand) != 1) return 1;

    Walker walker = start;
    for (int steps = 0; steps < 24 * n * n; steps++) {
        Vec side = cross(normal(walker.face), walker.heading) * (hand == 'L' ? 1 : -1);
        Vec ways[4] = {side, walker.heading, side * -1, walker.heading * -1};
        for (Vec way : ways) {
            Walker next = moved(walker, way);
            if (grid[next.line()][next.column()] == '#') continue;
            walker = next;
            visits[walker.line()][walker.column()]++;
            break;
        }
        if (walker.at == start.at) break;
    }

    for (int line = 0; line < 6 * n; line++) {
        for (int c = 0; c < n; c++)
            if (grid[line][c] != '#') grid[line][c] = char('0' + visits[line][c]);
        puts(grid[line]);
    }
}
