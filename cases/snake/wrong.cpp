// Passes the samples, but tests for a collision before the tail has moved on.
#include <cstdio>
#include <cstring>

struct Cell {
    int row, col;
};

char board[15][32];

void play(const char *moves) {
    char grid[15][32];
    memcpy(grid, board, sizeof grid);
    Cell snake[23];
    int tail = 0, end = 0;
    for (int r = 0; r < 15; r++)
        for (int c = 0; c < 15; c++)
            if (grid[r][c] == 'X') snake[end++] = {r, c};

    char heading = 'R';
    bool alive = true;
    for (int i = 0; i < 20 && alive; i++) {
        if (moves[i] != 'O') heading = moves[i];
        Cell next = snake[end - 1];
        next.row += (heading == 'D') - (heading == 'U');
        next.col += (heading == 'R') - (heading == 'L');
        bool outside = next.row < 0 || next.row > 14 || next.col < 0 || next.col > 14;
        char ahead = outside ? '#' : grid[next.row][next.col];
        alive = ahead != '#' && ahead != 'X';
        if (ahead != 'F') {
            grid[snake[tail].row][snake[tail].col] = ' ';
            tail++;
        }
        if (alive) {
            grid[next.row][next.col] = 'X';
            snake[end++] = next;
        }
    }

    if (alive) printf("%d pellets\n", end - tail - 3);
    else puts("GAME OVER");
    for (auto &row : grid) printf("%.15s\n", row);
}

int main() {
    for (auto &row : board) {
        if (!fgets(row, sizeof row, stdin)) return 1;
        for (int c = strcspn(row, "\r\n"); c < 15; c++) row[c] = ' ';
    }
    int games;
    char moves[21];
    if (scanf("%d", &games) != 1) return 1;
    for (int game = 0; game < games && scanf("%20s", moves) == 1; game++) {
        if (game > 0) puts("");
        play(moves);
    }
}
