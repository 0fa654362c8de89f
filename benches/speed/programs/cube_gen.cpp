// A random cube of N = 5.
#include <cstdlib>
#include <iostream>
#include <random>

int main(int, char** argv) {
    std::mt19937 random(std::atoi(argv[1]));
    unsigned start = random() % 150;
    std::cout << "5\n";
    for (unsigned cell = 0; cell < 150; cell++)
        std::cout << (cell == start ? "^>v<"[random() % 4] : "00#"[random() % 3])
                  << (cell % 5 == 4 ? "\n" : "");
    std::cout << "LR"[random() % 2] << '\n';
}
