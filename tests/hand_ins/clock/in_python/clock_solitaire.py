# Right, with a line for each move and one for each list of face-up cards.
import random

RANKS = "A23456789TJQK"
NUMBERS = range(1, 14)
deck = [rank + suit for rank in RANKS for suit in "CDHS"]
random.shuffle(deck)
down = []
up = []
for pile in range(13):
    down.append(deck[4 * pile : 4 * pile + 4])
    up.append([])
for pile in range(13):
    print(f"Pile {NUMBERS[pile]}:", *down[pile])
at = 12
while len(up[12]) < 4:
    card = down[at].pop()
    at = RANKS.index(card[0])
    up[at].append(card)
    print(f"Drew {card}, which goes to pile {NUMBERS[at]}")
    print("   Face up there:", *up[at])
for pile in range(13):
    print(f"Pile {NUMBERS[pile]} has {len(down[pile])} face down")
total = 0
for pile in range(13):
    total = total + len(down[pile])
print("All hidden ->", total)
if total == 0:
    print("You won!")
with open("score.txt", "w") as file:
    print(total, file=file)
