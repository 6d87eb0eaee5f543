"""The other rules, as the site presents them. Each has a page, picture solutions and data."""

from collections.abc import Iterable
from typing import NamedTuple

from hanoi_pages.classroom.puzzles import count_fewest_moves, solve_within_limit
from hanoi_pages.puzzle.arguments import require_integer
from hanoi_pages.puzzle.rules import FOUR_PEGS, MAX_DISKS, NEIGHBOURS, ONE_WAY, Peg, Rules
from hanoi_pages.puzzle.verifier import Verified

# In a data file. Ten disks between neighbours would take 59,048.
MAX_DATA_FILE_MOVES = 10_000


class Variant(NamedTuple):
    rules: Rules
    # The towers that are solved in pictures, and how many of those share a row.
    pictured: dict[int, int]

    @property
    def page(self) -> str:
        return f"{self.rules.name}.html"

    @property
    def source_file(self) -> str:
        return f"{self.rules.name}.md"

    @property
    def watched(self) -> Verified:
        """What the page's player shows."""
        return self.solution(max(self.pictured))

    def solution(self, disks: int) -> Verified:
        disks = require_integer("the disks in solution()", disks, 1, MAX_DISKS)
        return solve_within_limit("A" * disks, self.rules.goal * disks, self.rules)

    def fewest(self, disks: int, goal: Peg = "") -> int:
        return count_fewest_moves(disks, self.rules, goal or None)

    def counts(self, max_disks: int, goal: Peg = "") -> list[int]:
        """The fewest moves for 1, 2, 3, … disks."""
        max_disks = require_integer("the disks in counts()", max_disks, 1, MAX_DISKS)
        return [self.fewest(disks, goal) for disks in range(1, max_disks + 1)]

    def select_data_sizes(self, towers: Iterable[int]) -> list[int]:
        return [disks for disks in towers if self.fewest(disks) <= MAX_DATA_FILE_MOVES]


VARIANTS = {
    variant.rules.name: variant
    for variant in (
        Variant(FOUR_PEGS, {3: 2, 4: 2, 5: 3}),
        Variant(NEIGHBOURS, {1: 3, 2: 3, 3: 4}),
        Variant(ONE_WAY, {1: 3, 2: 3, 3: 4}),
    )
}
