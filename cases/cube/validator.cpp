// Strict input validator: reads stdin, exits 42 if it is legal and 43 if not.
#include <cstdio>
#include <cstdlib>

static int line = 1, column = 0, current = 0;

static void advance() {
    if (current == '\n') line++, column = 0;
    column++;
    current = getchar();
}

static void require(bool holds, const char *expected) {
    if (holds) return;
    fprintf(stderr, "line %d, column %d: expected %s\n", line, column, expected);
    exit(43);
}

static void end_line() {
    require(current == '\n', "the end of the line");
    advance();
}

int main() {
    advance();
    const char *side = "N, a number from 1 to 100 without leading zeros";
    require(current >= '1' && current <= '9', side);
    int n = 0;
    for (; current >= '0' && current <= '9'; advance()) {
        n = n * 10 + (current - '0');
        require(n <= 100, side);
    }
    end_line();

    bool started = false;
    for (int row = 0; row < 6 * n; row++) {
        for (int cell = 0; cell < n; cell++, advance()) {
            if (current == '0' || current == '#') continue;
            bool arrow = current == '^' || current == '>' || current == 'v' || current == '<';
            require(arrow, "`0`, `#` or a start (`^`, `>`, `v` or `<`)");
            require(!started, "only one start");
            started = true;
        }
        end_line();
    }

    require(current == 'L' || current == 'R', "`L` or `R`");
    require(started, "a start in the rows above");
    advance();
    end_line();
    require(current == EOF, "the end of the file");
    return 42;
}
