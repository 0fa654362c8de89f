#include <stdio.h>

#include "bounds.h"

int main(void) {
    int a, b;
    char extra;
    if (scanf("%d %d %c", &a, &b, &extra) != 2) return 1;
    return a < 0 || a > MOST || b < 0 || b > MOST;
}
