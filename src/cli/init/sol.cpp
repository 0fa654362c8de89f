#include <climits>
#include <cstdio>

int main() {
    int n;
    scanf("%d", &n);
    long long best = LLONG_MIN, ending_here = 0, number;
    while (n--) {
        scanf("%lld", &number);
        ending_here = number + (ending_here > 0 ? ending_here : 0);
        if (ending_here > best) best = ending_here;
    }
    printf("%lld\n", best);
}
