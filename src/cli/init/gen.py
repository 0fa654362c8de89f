# Prints one input. The arguments are a seed, how many numbers, and how far from 0 they go.
import random
import sys

seed, n, bound = map(int, sys.argv[1:])
random.seed(seed)
print(n)
print(*(random.randint(-bound, bound) for _ in range(n)))
