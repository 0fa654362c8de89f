// An input validator in C++17, which casesmith wrote from the problem's description.
// It reads the standard input, and exits with 42 if that is legal and with 43 if not.
// What is particular to the problem is at the end, after the line of dashes.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
