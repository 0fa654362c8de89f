#include <cstdlib>
#include <iostream>
#include <random>

int main(int, char** argv) {
    std::mt19937 random(std::atoi(argv[1]));
    std::cout << 10 << '\n';
    for (int i = 0; i < 10; i++) std::cout << random() % 1000000 << (i < 9 ? ' ' : '\n');
}
