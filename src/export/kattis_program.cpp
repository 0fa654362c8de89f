// The program in the middle of this file speaks Kattis's protocol. The code around it makes it speak
// testlib's: as `checker INPUT OUTPUT ANSWER` if IS_CHECKER is 1, and otherwise as a validator.
#include <stdio.h>
#include <stdlib.h>

#include <cstdlib>

namespace adapter {

constexpr const char* MESSAGE = "judgemessage.txt";

// Destroyed after the program's own streams, which may hold the end of the message.
struct MessageCopier {
    ~MessageCopier() {
        fflush(nullptr);
        FILE* message = IS_CHECKER ? fopen(MESSAGE, "rb") : nullptr;
        if (!message) return;
        for (int byte; (byte = fgetc(message)) != EOF;) fputc(byte, stderr);
        fclose(message);
        remove(MESSAGE);
    }
} copier;

[[noreturn]] void adapted_exit(int code) { exit(code == 42 ? 0 : code == 43 ? 1 : 3); }

inline int call(int (*start)(), int, char**) { return start(); }

template <class Arguments>
int call(int (*start)(int, Arguments), int count, char** arguments) {
    return start(count, const_cast<Arguments>(arguments));
}

}  // namespace adapter

using adapter::adapted_exit;
namespace std {
using adapter::adapted_exit;
}
#define exit adapted_exit
#define main adapted_main

//PROGRAM

#undef main

int main(int count, char** given) {
    char feedback[] = "./";
    char* arguments[] = {given[0], nullptr, nullptr, nullptr, nullptr};
    if (IS_CHECKER) {
        if (count < 4 || !freopen(given[2], "rb", stdin)) adapted_exit(0);
        arguments[1] = given[1];
        arguments[2] = given[3];
        arguments[3] = feedback;
    }
    adapted_exit(adapter::call(adapted_main, IS_CHECKER ? 4 : 1, arguments));
}
