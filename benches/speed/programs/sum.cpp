#include <iostream>

int main() {
    long long count, sum = 0, next;
    std::cin >> count;
    while (count-- && std::cin >> next) sum += next;
    std::cout << sum << '\n';
}
