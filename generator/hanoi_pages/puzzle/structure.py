"""A solution's call tree, and the graph of all positions."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from hanoi_pages.errors import InputError
from hanoi_pages.puzzle.arguments import require_integer
from hanoi_pages.puzzle.recursion import Transfer
from hanoi_pages.puzzle.rules import CLASSIC, Move, Peg, Position, Rules
from hanoi_pages.puzzle.search import iter_legal_moves
from hanoi_pages.puzzle.verifier import Step, Verified


class Call(NamedTuple):
    """One call of the recursion, with the steps that it spans."""

    steps: tuple[Step, ...]
    transfer: Transfer

    @classmethod
    def from_solution(cls, solution: Verified) -> Call:
        """The outermost call of a solution from tower to tower, under any rules."""
        ends = solution.start, solution.goal
        if any(len(set(position)) > 1 for position in ends) or not solution.steps:
            raise InputError("only a puzzle that starts and ends as one tower has calls.")
        transfer = Transfer(1, solution.disks, solution.start[0], solution.goal[0], solution.rules)
        return cls(solution.steps, transfer)

    @property
    def middle(self) -> Step:
        """The one move that the call makes itself."""
        if len(own_steps := self.own_steps) != 1:
            raise InputError("under these rules, this call has no single middle move.")
        return own_steps[0]

    @property
    def disks(self) -> int:
        """The largest disk that it moves."""
        return self.transfer.largest

    @property
    def spare(self) -> Peg:
        return self.transfer.spares[0]

    @property
    def children(self) -> list[Call]:
        """The calls that it makes. A call for one disk makes none."""
        return [call for part, call in self._iter_parts() if isinstance(part, Transfer)]

    @property
    def own_steps(self) -> list[Step]:
        """The moves that it makes itself: one, two, or none if it parks disks on a fourth peg."""
        return [call.steps[0] for part, call in self._iter_parts() if isinstance(part, Move)]

    @property
    def phases(self) -> list[Call]:
        """Its calls and its own moves, in order."""
        return [call for _, call in self._iter_parts()]

    def walk(self) -> Iterator[Call]:
        """This call and all below it, in the order in which they begin."""
        yield self
        for child in self.children:
            yield from child.walk()

    def stack_at(self, number: int) -> list[Call]:
        """The calls that are open as a move is made, outermost first."""
        require_integer(
            "the move in stack_at()", number, self.steps[0].number, self.steps[-1].number
        )
        return [
            call for call in self.walk() if call.steps[0].number <= number <= call.steps[-1].number
        ]

    def _iter_parts(self) -> Iterator[tuple[Transfer | Move, Call]]:
        offset = 0
        for part in self.transfer.parts:
            transfer = (
                part
                if isinstance(part, Transfer)
                else Transfer(part.disk, *part, self.transfer.rules)
            )
            yield part, Call(self.steps[offset : offset + transfer.length], transfer)
            offset += transfer.length


class CallSummary(NamedTuple):
    """A call's arguments, its move count and its children."""

    arguments: list[int | Peg]
    length: int
    # For each call that it makes, its index among the summaries. None for a move of its own.
    parts: list[int | None]


def summarize_calls(solution: Verified) -> list[CallSummary]:
    """Each different call just once, outermost first. Ten disks have 1,023 calls, but 27 differ."""
    transfers = [Call.from_solution(solution).transfer]
    for transfer in transfers:
        transfers.extend(
            part for part in transfer.parts if isinstance(part, Transfer) and part not in transfers
        )
    return [
        CallSummary(
            [transfer.height, transfer.source, transfer.target, *transfer.spares],
            transfer.length,
            [
                transfers.index(part) if isinstance(part, Transfer) else None
                for part in transfer.parts
            ],
        )
        for transfer in transfers
    ]


def list_positions(disks: int, rules: Rules = CLASSIC) -> list[Position]:
    return ["".join(pegs) for pegs in product(rules.pegs, repeat=disks)]


def iter_adjacent_positions(position: Position, rules: Rules = CLASSIC) -> Iterator[Position]:
    """The positions that are one legal move away."""
    return (after for _, after in iter_legal_moves(position, rules))
