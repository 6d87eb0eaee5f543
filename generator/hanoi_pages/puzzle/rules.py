"""The puzzle's basic types and rule sets.

There are three *pegs*, A, B and C. *Disks* are numbered from 1, the smallest. A *position* has one
letter a disk, disk 1 first: "BAC" has disk 1 on B, disk 2 on A and disk 3 on C. A *tower* is a
position with every disk on one peg. The *classic* puzzle takes the tower from A to C. Other
*rules* add a peg, or allow only some *ways* from peg to peg.
"""

from itertools import permutations
from typing import NamedTuple

from hanoi_pages.errors import InputError

type Peg = str
type Position = str

PEGS = "ABC"
MAX_DISKS = 64


class Move(NamedTuple):
    disk: int
    source: Peg
    target: Peg


class Rules(NamedTuple):
    name: str
    pegs: str
    # Each source and target between which a disk may move.
    ways: tuple[tuple[Peg, Peg], ...]

    @property
    def goal(self) -> Peg:
        """Where the tower goes, unless the puzzle says otherwise."""
        return self.pegs[-1]

    def allows(self, source: Peg, target: Peg) -> bool:
        return (source, target) in self.ways


CLASSIC = Rules("classic", PEGS, tuple(permutations(PEGS, 2)))
FOUR_PEGS = Rules("four-pegs", "ABCD", tuple(permutations("ABCD", 2)))
NEIGHBOURS = Rules("neighbours", PEGS, (("A", "B"), ("B", "A"), ("B", "C"), ("C", "B")))
ONE_WAY = Rules("one-way", PEGS, (("A", "B"), ("B", "C"), ("C", "A")))
RULES = {rules.name: rules for rules in (CLASSIC, FOUR_PEGS, NEIGHBOURS, ONE_WAY)}


def get_spare_peg(first_peg: Peg, second_peg: Peg) -> Peg:
    return PEGS.replace(first_peg, "").replace(second_peg, "")


def get_stacks(position: Position, rules: Rules = CLASSIC) -> dict[Peg, list[int]]:
    """The disks on each peg, bottom to top."""
    pegs: dict[Peg, list[int]] = {peg: [] for peg in rules.pegs}
    for disk in range(len(position), 0, -1):
        pegs[position[disk - 1]].append(disk)
    return pegs


def count_classic_moves(disks: int) -> int:
    """The length of the classic solution, 2ⁿ − 1."""
    return (1 << disks) - 1


def parse_position(text: str, disks: int, rules: Rules = CLASSIC) -> Position:
    """Parse `text` case-insensitively. A single letter means a tower of `disks` disks."""
    position = text.strip().upper()
    if not position or position.strip(rules.pegs):
        letters = f"{', '.join(rules.pegs[:-1])} or {rules.pegs[-1]}"
        raise InputError(f"{text!r} is not a position: write {letters} for each disk, as in BAC.")
    if len(position) not in (1, disks):
        raise InputError(
            f"{position} has {len(position)} letters, but the disk count is {disks}: "
            "write one letter a disk, or a single letter for the whole tower."
        )
    return position * disks if len(position) == 1 else position
