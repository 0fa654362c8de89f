// The frame of a problem whose one source takes every role, by its first argument.
// A file that defines WRONG and includes the source is the wrong solution.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef WRONG
#define WRONG 0
#endif

static void generate(void);
// Reads strictly, so it validates too.
static void solve(void);

static int number(int low, int high, char after) {
    int value;
    if (ungetc(getchar(), stdin) <= ' ' || scanf("%d", &value) != 1) exit(1);
    if (value < low || value > high || getchar() != after) exit(1);
    return value;
}

int main(int count, char **words) {
    if (count == 3 && !strcmp(words[1], "generate")) {
        srand(atoi(words[2]));
        generate();
        return 0;
    }
    solve();
    return getchar() != EOF;
}
