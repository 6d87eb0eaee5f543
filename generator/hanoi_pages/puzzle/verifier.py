"""Replays moves. It depends on the rules only, never on the solver."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from hanoi_pages.errors import HanoiError
from hanoi_pages.puzzle.rules import (
    CLASSIC,
    Move,
    Peg,
    Position,
    Rules,
    count_classic_moves,
    get_stacks,
)

BROKEN_RULES = {
    "no-peg": "there is no peg {peg}",
    "no-disk": "there is no disk {disk}",
    "empty": "peg {source} is empty",
    "elsewhere": "disk {disk} is on {peg}, not on {source}",
    "covered": "disk {disk} is under disk {top}, and only a top disk may move",
    "same-peg": "disk {disk} must go to another peg",
    "too-large": "disk {disk} cannot go on the smaller disk {top}",
    "not-neighbours": "{source} and {target} are not neighbours",
    "wrong-way": "{source} to {target} is the wrong way round",
}


class VerificationError(HanoiError):
    """A list of moves does not do what it should."""


class IllegalMoveError(VerificationError):
    """A move broke one of the BROKEN_RULES. `facts` fill its message's placeholders."""

    def __init__(self, rule: str, **facts: int | Peg) -> None:
        super().__init__(rule)
        self.rule, self.facts = rule, facts

    def __str__(self) -> str:
        return BROKEN_RULES[self.rule].format_map(self.facts)


class Board:
    """Pegs that accept only legal moves."""

    def __init__(self, position: Position, rules: Rules = CLASSIC) -> None:
        self._rules, self._disk_pegs = rules, list(position)
        self._pegs = pegs = get_stacks(position, rules)
        self._stacks_by_move = {way: (pegs[way[0]], pegs[way[1]]) for way in rules.ways}

    @property
    def position(self) -> Position:
        return "".join(self._disk_pegs)

    def play(self, disk: int | None, source: Peg, target: Peg) -> None:
        """Move the top disk of `source`, which must be `disk` where that is named."""
        try:
            origin, destination = self._stacks_by_move[source, target]
            top = origin[-1]
        except LookupError:
            raise self._find_violation(disk, source, target) from None
        if (disk != top and disk is not None) or (destination and destination[-1] < top):
            raise self._find_violation(disk, source, target)
        destination.append(origin.pop())
        self._disk_pegs[top - 1] = target

    def _find_violation(self, disk: int | None, source: Peg, target: Peg) -> IllegalMoveError:
        """The first rule that an illegal move breaks, from lifting the disk to putting it down."""
        if unknown_pegs := {source, target} - self._pegs.keys():
            return IllegalMoveError("no-peg", peg=min(unknown_pegs))
        if not self._pegs[source]:
            return IllegalMoveError("empty", source=source)
        top = self._pegs[source][-1]
        if disk is not None and disk != top:
            return self._diagnose_wrong_disk(disk, source, top)
        if source == target:
            return IllegalMoveError("same-peg", disk=top)
        if not self._rules.allows(source, target):
            rule = "wrong-way" if self._rules.allows(target, source) else "not-neighbours"
            return IllegalMoveError(rule, source=source, target=target)
        return IllegalMoveError("too-large", disk=top, top=self._pegs[target][-1])

    def _diagnose_wrong_disk(self, disk: int, source: Peg, top: int) -> IllegalMoveError:
        if not 1 <= disk <= len(self._disk_pegs):
            return IllegalMoveError("no-disk", disk=disk)
        if (peg := self._disk_pegs[disk - 1]) != source:
            return IllegalMoveError("elsewhere", disk=disk, peg=peg, source=source)
        return IllegalMoveError("covered", disk=disk, top=top)


class Step(NamedTuple):
    """A move that has been replayed, with its number and the position that it leaves."""

    number: int
    disk: int
    source: Peg
    target: Peg
    position: Position

    @property
    def move(self) -> Move:
        return Move(self.disk, self.source, self.target)


class Verified:
    """Legal moves that lead from `start` to `goal`. The only way to make one is to replay them."""

    def __init__(
        self,
        start: Position,
        moves: Iterable[Move],
        goal: Position,
        first_number: int = 1,
        rules: Rules = CLASSIC,
    ) -> None:
        board, steps = Board(start, rules), []
        for number, move in enumerate(moves, first_number):
            try:
                board.play(*move)
            except IllegalMoveError as error:
                raise VerificationError(f"move {number} is illegal: {error}") from None
            steps.append(Step(number, *move, board.position))
        if board.position != goal:
            raise VerificationError(f"the moves end at {board.position}, not at {goal}")
        self.start, self.goal, self.steps = start, goal, tuple(steps)
        self.rules, self.disks, self.count = rules, len(start), len(steps)

    def tally(self) -> dict[int, int]:
        """How often each disk moves."""
        move_counts = Counter(step.disk for step in self.steps)
        return {disk: move_counts[disk] for disk in range(1, self.disks + 1)}


def verify_classic(disks: int, moves: Iterable[Move]) -> Verified:
    """Replay a solution of the classic puzzle, then check its length against 2ⁿ − 1."""
    solution = Verified("A" * disks, moves, "C" * disks)
    if solution.count != count_classic_moves(disks):
        raise VerificationError(
            f"there are {solution.count} moves, not {count_classic_moves(disks)}"
        )
    return solution
