// Exits with 0 if the input is legal. With a validator, a failing input can be cut down.
#include <cstdio>
#include <cstdlib>

void require(bool holds, const char *rule) {
    if (holds) return;
    fprintf(stderr, "expected %s\n", rule);
    exit(1);
}

long long number(long long low, long long high, char after, const char *rule) {
    long long value;
    require(ungetc(getchar(), stdin) > ' ' && scanf("%lld", &value) == 1, rule);
    require(low <= value && value <= high, rule);
    require(getchar() == after, after == ' ' ? "a space" : "the end of the line");
    return value;
}

int main() {
    int n = number(1, 1000, '\n', "n from 1 to 1000");
    for (int i = 1; i <= n; i++) number(-1000000, 1000000, i < n ? ' ' : '\n', "a number within 1000000 of 0");
    require(getchar() == EOF, "the end of the input");
}
