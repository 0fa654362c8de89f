// The components of a simple graph. The wrong solution takes every edge to join two.
#include "roles.h"

static char joined[1001][1001];
static int parent[1001];

static int root(int v) { return parent[v] ? root(parent[v]) : v; }

static void generate(void) {
    puts("1000 1000");
    for (int edges = 0; edges < 1000;) {
        int u = 1 + rand() % 1000, v = 1 + rand() % 1000;
        if (u == v || joined[u][v]) continue;
        joined[u][v] = joined[v][u] = 1;
        printf("%d %d\n", u, v);
        edges++;
    }
}

static void solve(void) {
    int n = number(1, 1000, ' '), m = number(0, 1000, '\n'), components = n;
    while (m--) {
        int u = number(1, n, ' '), v = number(1, n, '\n');
        if (u == v || joined[u][v]) exit(1);
        joined[u][v] = joined[v][u] = 1;
        components -= WRONG || root(u) != root(v);
        if (root(u) != root(v)) parent[root(u)] = root(v);
    }
    printf("%d\n", components);
}
