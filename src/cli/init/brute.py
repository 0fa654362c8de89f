# The reference: slow, but plainly right.
from itertools import accumulate

n = int(input())
numbers = list(map(int, input().split()))
print(max(max(accumulate(numbers[first:])) for first in range(n)))
