# Exits with 0 if the input is legal. With a validator, a failing input can be cut down.
import sys

text = sys.stdin.read()
n, *numbers = map(int, text.split())
assert 1 <= n <= 1000, "n must be from 1 to 1000"
assert len(numbers) == n, "there must be n numbers"
assert all(abs(x) <= 1_000_000 for x in numbers), "a number is too far from 0"
assert text == f"{n}\n{' '.join(map(str, numbers))}\n", "stray or missing white space"
