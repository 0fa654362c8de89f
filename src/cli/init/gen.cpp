// Prints one input. The arguments are a seed, how many numbers, and how far from 0 they go.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int, char **argv) {
    std::mt19937 random(atoi(argv[1]));
    int n = atoi(argv[2]), bound = atoi(argv[3]);
    printf("%d\n", n);
    for (int i = 1; i <= n; i++) printf("%d%c", int(random() % (2 * bound + 1)) - bound, i < n ? ' ' : '\n');
}
