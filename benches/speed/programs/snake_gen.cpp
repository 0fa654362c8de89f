// Five games on a random board.
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>

int main(int, char** argv) {
    std::mt19937 random(std::atoi(argv[1]));
    unsigned snake_row = random() % 15;
    for (unsigned row = 0; row < 15; row++) {
        std::string cells(15, ' ');
        for (char& cell : cells) cell = random() % 5 ? ' ' : 'F';
        if (row == snake_row) cells.replace(random() % 13, 3, "XXX");
        std::cout << cells << '\n';
    }
    std::cout << "5\n";
    for (int letter = 1; letter <= 100; letter++)
        std::cout << "UDLROOOO"[random() % 8] << (letter % 20 ? "" : "\n");
}
