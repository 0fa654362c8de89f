// The longest strictly rising subsequence. The wrong solution lets a rise of two stay level.
#include "roles.h"

static void generate(void) {
    puts("1000");
    for (int i = 1; i <= 1000; i++) printf("%d%c", 1 + rand() % 300, i < 1000 ? ' ' : '\n');
}

static void solve(void) {
    int n = number(1, 1000, '\n'), length = 0, ends[1000];
    for (int i = 1; i <= n; i++) {
        int value = number(1, 300, i < n ? ' ' : '\n'), at = 0;
        while (at < length && (ends[at] < value || (WRONG && at > 0 && ends[at] == value))) at++;
        ends[at] = value;
        length += at == length;
    }
    printf("%d\n", length);
}
