// Prints 10 MB that depend on the input, cheaply, so that the tool's share of the time shows.
#include <iostream>
#include <string>

int main() {
    std::string line, block;
    std::getline(std::cin >> line >> std::ws, line);
    while (block.size() < 50000) block += line + '\n';
    for (size_t printed = 0; printed < 10000000; printed += block.size()) std::cout << block;
}
