// Strict input validator for snake. Reads stdin; exits with 42 if it is legal and 43 if not.
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

constexpr int SIDE = 15, MOVES = 20, MAX_GAMES = 1000000;
int lineNumber = 0;

[[noreturn]] void reject(const std::string &expected) {
    std::fprintf(stderr, "line %d: expected %s\n", lineNumber, expected.c_str());
    std::exit(43);
}

void require(bool holds, const char *expected) {
    if (!holds) reject(expected);
}

// A line of at most `longest` characters of `alphabet`, ended by LF.
std::string readLine(const std::string &alphabet, std::size_t longest, const std::string &name) {
    lineNumber++;
    std::string line;
    for (int byte; (byte = std::getchar()) != '\n';) {
        if (byte == EOF) reject(name + " and a newline before the end of the file");
        require(byte != '\r', "a line that ends with LF alone, found CR");
        if (alphabet.find(static_cast<char>(byte)) == std::string::npos || line.size() == longest)
            reject(name + " (see column " + std::to_string(line.size() + 1) + ")");
        line += static_cast<char>(byte);
    }
    return line;
}

}  // namespace

int main() {
    bool hasSnake = false;
    for (int row = 0; row < SIDE; row++) {
        const std::string line = readLine(" FX", SIDE, "a row of at most 15 of space, F and X");
        const std::size_t tail = line.find('X');
        if (tail == std::string::npos) continue;
        require(!hasSnake && line.substr(tail, line.rfind('X') - tail + 1) == "XXX",
                "exactly three X, side by side");
        hasSnake = true;
    }
    require(hasSnake, "a snake (XXX) on the board");

    const char *countName = "T, from 1 to 1000000 without leading zeros";
    const std::string count = readLine("0123456789", 7, countName);
    require(!count.empty() && count[0] != '0' && std::stoi(count) <= MAX_GAMES, countName);

    const char *gameName = "a game of exactly 20 of U, D, L, R and O";
    for (int left = std::stoi(count); left > 0; left--)
        require(readLine("UDLRO", MOVES, gameName).size() == MOVES, gameName);

    lineNumber++;
    require(std::getchar() == EOF, "the end of the file");
    return 42;
}
