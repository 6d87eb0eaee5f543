"""The peer of `solve` and `verify`: the usual recursive program, which prints each move."""

import sys


def hanoi(n, source, target, spare):
    if n == 1:
        print(f"Move disk 1 from {source} to {target}")
        return
    hanoi(n - 1, source, spare, target)
    print(f"Move disk {n} from {source} to {target}")
    hanoi(n - 1, spare, target, source)


hanoi(int(sys.argv[1]), "A", "C", "B")
