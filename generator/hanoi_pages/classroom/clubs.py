"""Answers for the club sheets, which change the rules."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt

from hanoi_pages.classroom.puzzles import count_fewest_moves
from hanoi_pages.puzzle.arguments import MAX_NUMBER, require_integer, require_list
from hanoi_pages.puzzle.rules import FOUR_PEGS, MAX_DISKS, ONE_WAY

# What one more disk multiplies the count by, in the long run: the positive root of x² = 2x + 2.
ONE_WAY_FACTOR = Fraction(1 + sqrt(3))


def count_saved_moves(disks: int) -> int:
    """The moves that a fourth peg saves."""
    return count_fewest_moves(disks) - count_fewest_moves(disks, FOUR_PEGS)


def count_positions(disks: int) -> int:
    """The number of positions on three pegs."""
    return int(3 ** require_integer("the disks before | positions", disks, 0, MAX_DISKS))


def count_round_trip_moves(disks: int) -> int:
    """One way round, from A to C and home again. C to A is one step, as A to B is."""
    return count_fewest_moves(disks, ONE_WAY) + count_fewest_moves(disks, ONE_WAY, "B")


def compute_growth_ratio(disks: int) -> Fraction:
    """One way round, the count for this tower over the count for the one before."""
    disks = require_integer("the disks in clubs.rise()", disks, 2, MAX_DISKS)
    return Fraction(count_fewest_moves(disks, ONE_WAY), count_fewest_moves(disks - 1, ONE_WAY))


def format_sum(counts: Sequence[int]) -> str:
    """A sum with its answer: "3 + 7 + 3 = 13". No-break spaces keep it on one line."""
    counts = [
        require_integer("each term before | added", count, 0, MAX_NUMBER)
        for count in require_list("the terms before | added", counts, 1, 100)
    ]
    return f"{' + '.join(map(str, counts))} = {sum(counts)}".replace(" ", "\N{NO-BREAK SPACE}")
