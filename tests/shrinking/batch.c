// The largest number of each test. The wrong solution keeps it from one test to the next.
#include "roles.h"

static void generate(void) {
    puts("100");
    for (int test = 0; test < 100; test++) {
        puts("10");
        for (int i = 1; i <= 10; i++) printf("%d%c", 1 + rand() % 1000000, i < 10 ? ' ' : '\n');
    }
}

static void solve(void) {
    int largest = 0;
    for (int tests = number(1, 100, '\n'); tests--;) {
        if (!WRONG) largest = 0;
        for (int left = number(1, 1000, '\n'); left--;) {
            int value = number(1, 1000000, left ? ' ' : '\n');
            if (value > largest) largest = value;
        }
        printf("%d\n", largest);
    }
}
