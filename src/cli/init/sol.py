n = int(input())
numbers = list(map(int, input().split()))
best, ending_here = numbers[0], 0
for number in numbers:
    ending_here = number + max(ending_here, 0)
    best = max(best, ending_here)
print(best)
