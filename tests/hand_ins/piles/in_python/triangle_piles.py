# Right, and printed as the exercise's sample is.
import random
import sys

if len(sys.argv) > 2:
    print("Error: too many parameters.")
    sys.exit(0)
cards = int(sys.argv[1]) if len(sys.argv) == 2 else 45
steps = 1
while steps * (steps + 1) // 2 < cards:
    steps = steps + 1
if steps * (steps + 1) // 2 != cards:
    print(f"Error: the number {cards} is not a triangular number")
    sys.exit(0)
piles = []
while sum(piles) < cards:
    piles.append(random.randint(1, cards - sum(piles)))
piles.sort(reverse=True)
print(*piles)
rounds = 1
while piles != list(range(steps, 0, -1)):
    piles = sorted([pile - 1 for pile in piles if pile > 1] + [len(piles)], reverse=True)
    print(*piles)
    rounds = rounds + 1
print("Number of rounds:", rounds)
