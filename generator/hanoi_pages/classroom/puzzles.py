"""A puzzle as a sheet's author names it, and the facts about it that a sheet can ask for."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

from hanoi_pages.errors import InputError
from hanoi_pages.puzzle.arguments import MAX_COUNTED_DISKS, require_integer, require_text
from hanoi_pages.puzzle.rules import (
    CLASSIC,
    MAX_DISKS,
    Peg,
    Position,
    Rules,
    count_classic_moves,
    parse_position,
)
from hanoi_pages.puzzle.search import get_max_search_disks
from hanoi_pages.puzzle.solutions import (
    count_shortest,
    count_tower_moves,
    solve_shortest,
    verify_move_range,
)
from hanoi_pages.puzzle.solver import Route, find_shortest_route
from hanoi_pages.puzzle.structure import Call
from hanoi_pages.puzzle.verifier import Step, Verified

# More would not fit across a page.
MAX_SHEET_DISKS = 15
MAX_PICTURES = 15
MAX_ROWS = 32
# Enough for 15 disks under the classic rules, and 10 between neighbours.
MAX_LISTED_MOVES = 60_000


@dataclass(frozen=True)
class Puzzle:
    start: Position
    goal: Position
    rules: Rules = CLASSIC

    @cached_property
    def _route(self) -> Route:
        return find_shortest_route(self.start, self.goal, self.rules)

    @cached_property
    def solution(self) -> Verified:
        return solve_shortest(self.start, self.goal, self.rules)

    @property
    def ways(self) -> int:
        """How many shortest solutions there are."""
        return count_shortest(self.start, self.goal, self.rules)

    @property
    def disks(self) -> int:
        return len(self.start)

    @property
    def moves(self) -> int:
        return self.solution.count

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.solution.steps

    @property
    def disk_order(self) -> list[int]:
        return [step.disk for step in self.steps]

    @property
    def first_peg(self) -> Peg:
        """Where the first move goes to."""
        return self.steps[0].target

    @property
    def call(self) -> Call:
        """The recursion, which describes only the way from one tower to another."""
        return Call.from_solution(self.solution)

    @property
    def spare(self) -> Peg:
        return self.call.spare

    def moves_of(self, disk: int) -> list[Step]:
        disk = require_integer("the disk in moves_of()", disk, 1, self.disks)
        return [step for step in self.steps if step.disk == disk]

    def get_move_range(self, first: int, rows: int) -> Verified:
        """At most `rows` moves, starting at move number `first`."""
        first = require_integer("first", first, 1, self._route.length)
        last = min(first + require_integer("rows", rows, 1, MAX_ROWS) - 1, self._route.length)
        return verify_move_range(self._route, first, last, self.rules)

    def get_pictured_steps(self, first: int, last: int | None = None) -> tuple[Step, ...]:
        """The moves from `first` to `last`, which get a picture each."""
        first = require_integer("first", first, 1, self.moves)
        last = (
            self.moves if last is None else require_integer("last", last, first, MAX_LISTED_MOVES)
        )
        count = last - first + 1
        if count > MAX_PICTURES:
            raise InputError(
                f"this puzzle has moves 1 to {self.moves:,}, and a question has room to picture "
                f"1 to {MAX_PICTURES} of them. Use fewer disks, or change first or last."
            )
        return self.get_move_range(first, count).steps

    def get_position_after(self, number: int) -> Position:
        """Every shortest solution must agree, or a key could not mark a drawing of it."""
        number = require_integer("after", number, 1, self._route.length)
        reached = self.get_move_range(number, 1).goal
        if replace(self, goal=reached).ways * replace(self, start=reached).ways < self.ways:
            raise InputError(
                f"{self.start} to {self.goal} has {self.ways:,} shortest solutions, which differ "
                f"after move {number}. Choose another start or goal."
            )
        return reached

    def get_position_before(self, step: Step) -> Position:
        return self.get_move_range(step.number, 1).start


def get_max_disks(rules: Rules) -> int:
    return MAX_SHEET_DISKS if rules == CLASSIC else get_max_search_disks(rules)


def parse_sheet_position(raw_position: int | str, rules: Rules = CLASSIC) -> Position:
    """A letter for each disk, or a number for a tower on A."""
    if not isinstance(raw_position, str):
        raw_position = require_integer("the number of disks", raw_position, 1, get_max_disks(rules))
    text = str(raw_position).strip()
    is_count = text.removeprefix("-").isdecimal()
    disks = int(text) if is_count else len(text)
    max_disks = get_max_disks(rules)
    if not 1 <= disks <= max_disks:
        raise InputError(f"a sheet can show 1 to {max_disks} disks, not {disks:,}.")
    return parse_position("A" if is_count else text, disks, rules)


def create_puzzle(start: int | str, goal: str | None = None, rules: Rules = CLASSIC) -> Puzzle:
    """puzzle(3) is the classic one. A goal of one letter is a tower on that peg."""
    first = parse_sheet_position(start, rules)
    last = parse_position(
        rules.goal if goal is None else str(require_text("goal", goal)), len(first), rules
    )
    if first == last:
        raise InputError(f"the start and the goal are both {first}. Change one of them.")
    return _get_cached_puzzle(first, last, rules)


@cache
def _get_cached_puzzle(start: Position, goal: Position, rules: Rules) -> Puzzle:
    return Puzzle(start, goal, rules)


def solve_within_limit(start: Position, goal: Position, rules: Rules) -> Verified:
    """Computes the solution's length first, and refuses one that is too long to list."""
    if (length := find_shortest_route(start, goal, rules).length) > MAX_LISTED_MOVES:
        raise InputError(
            f"this solution has {length:,} moves, and at most {MAX_LISTED_MOVES:,} can be listed. "
            "Use fewer disks."
        )
    return solve_shortest(start, goal, rules)


def count_fewest_moves(disks: int, rules: Rules = CLASSIC, goal: str | None = None) -> int:
    """For a tower on A. It may be far taller than a sheet can show."""
    max_disks = MAX_COUNTED_DISKS if rules == CLASSIC else MAX_DISKS
    disks = require_integer("the disks in fewest()", disks, 0, max_disks)
    goal_peg = rules.goal if goal is None else parse_position(str(goal), 1, rules)
    if rules == CLASSIC:
        return 0 if goal_peg == "A" else count_classic_moves(disks)
    return count_tower_moves(disks, rules, goal_peg)
