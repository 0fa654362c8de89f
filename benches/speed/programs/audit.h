// Put before a solution: logs a hash of each input, and spoils the answer to the one in $PLANTED.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

static const bool audited = [] {
    std::string input(1 << 16, 0);
    size_t length = 0;
    for (ssize_t got; (got = read(0, &input[length], input.size() - length)) > 0;) length += got;
    input.resize(length);
    std::string hash = std::to_string(std::hash<std::string>()(input));
    FILE* log = fopen(getenv("AUDIT_LOG"), "a");
    fprintf(log, "%s\n", hash.c_str());
    fclose(log);
    if (hash == getenv("PLANTED") && write(1, "x", 1) < 0) abort();
    dup2(memfd_create("input", 0), 0);
    return pwrite(0, input.data(), length, 0) >= 0;
}();
