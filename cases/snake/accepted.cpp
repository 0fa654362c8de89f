// Keeps the board as characters and the snake as a queue of cells.
#include <cstdio>
#include <cstring>

const int N = 15;
char start[N][N + 1], grid[N][N + 1];
int rows[32], cols[32];

bool inside(int r, int c) { return r >= 0 && r < N && c >= 0 && c < N; }

int main() {
    int headRow = 0, headCol = 0;
    for (int r = 0; r < N; r++) {
        char line[64] = "";
        if (!fgets(line, sizeof line, stdin)) return 0;
        int width = strcspn(line, "\r\n");
        for (int c = 0; c < N; c++) {
            start[r][c] = c < width ? line[c] : ' ';
            if (start[r][c] == 'X') headRow = r, headCol = c;
        }
    }
    int games;
    if (scanf("%d", &games) != 1) return 0;
    for (int game = 0; game < games; game++) {
        char moves[32] = "";
        if (scanf("%20s", moves) != 1) return 0;
        memcpy(grid, start, sizeof grid);
        int tail = 0, head = 2;
        for (int i = 0; i < 3; i++) rows[i] = headRow, cols[i] = headCol - 2 + i;
        int dr = 0, dc = 1;
        int eaten = 0;
        bool dead = false;
        for (int step = 0; step < 20 && !dead; step++) {
            char move = moves[step];
            if (move == 'U') dr = -1, dc = 0;
            if (move == 'D') dr = 1, dc = 0;
            if (move == 'L') dr = 0, dc = -1;
            if (move == 'R') dr = 0, dc = 1;
            int r = rows[head] + dr, c = cols[head] + dc;
            bool food = inside(r, c) && grid[r][c] == 'F';
            if (!food) grid[rows[tail]][cols[tail]] = ' ', tail++;
            if (!inside(r, c) || grid[r][c] == 'X') {
                dead = true;
                continue;
            }
            head++;
            rows[head] = r, cols[head] = c;
            grid[r][c] = 'X';
            if (food) eaten++;
        }
        if (game > 0) puts("");
        if (dead) puts("GAME OVER");
        else printf("%d pellets\n", eaten);
        for (int r = 0; r < N; r++) puts(grid[r]);
    }
}
