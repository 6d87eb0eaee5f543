"""From tower to tower under any rules, by one recursion.

With a fourth peg, park the smallest disks on it, move the rest without it, and fetch them back:
the Frame–Stewart method. With three, the largest disk goes straight to its target if the rules
allow, and otherwise by way of the spare peg. Before each of its moves, the rest get out of the way.
"""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from hanoi_pages.puzzle.rules import Move, Peg, Position, Rules, count_classic_moves

# Shorter transfers are cached whole, so long lists stream without a Python call for every move.
MAX_CACHED_LENGTH = 1023


class Transfer(NamedTuple):
    """Take the pile of disks `smallest` to `largest` from one peg to another."""

    smallest: int
    largest: int
    source: Peg
    target: Peg
    rules: Rules
    # A peg that smaller disks stand on, and so cannot be used.
    blocked_peg: Peg = ""

    @property
    def height(self) -> int:
        return self.largest - self.smallest + 1

    @property
    def spares(self) -> list[Peg]:
        return [
            peg
            for peg in self.rules.pegs
            if peg not in (self.source, self.target, self.blocked_peg)
        ]

    @property
    def length(self) -> int:
        return _count_moves(self)

    @property
    def parts(self) -> list[Transfer | Move]:
        """The nested transfers and this transfer's own moves, in order."""
        source, target, (spare, *more_spares) = self.source, self.target, self.spares
        if more_spares and self.height > 1:
            top = self._replace(largest=self.smallest + find_best_parking_count(self.height) - 1)
            rest = self._replace(smallest=top.largest + 1, blocked_peg=spare)
            return [top._replace_pegs(source, spare), rest, top._replace_pegs(spare, target)]
        disk, top = self.largest, self._replace(largest=self.largest - 1)
        parts: list[Transfer | Move]
        if self.rules.allows(source, target):
            parts = [
                top._replace_pegs(source, spare),
                Move(disk, source, target),
                top._replace_pegs(spare, target),
            ]
        else:
            to_spare, to_target = Move(disk, source, spare), Move(disk, spare, target)
            parts = [top, to_spare, top._replace_pegs(target, source), to_target, top]
        return parts if top.height else parts[1::2]

    def iter_batches(self) -> Iterator[tuple[Move, ...]]:
        for part in self.parts:
            if isinstance(part, Move):
                yield (part,)
            elif part.length <= MAX_CACHED_LENGTH:
                yield _get_cached_moves(part)
            else:
                yield from part.iter_batches()

    def advance(self, position: Position, moves: int) -> Position:
        """Return `position` after the first `moves` moves of this transfer."""
        if moves == self.length:
            return _move_pile(position, self.smallest, self.largest, self.target)
        for part in self.parts:
            if moves == 0:
                break
            if isinstance(part, Move):
                position, moves = _move_pile(position, part.disk, part.disk, part.target), moves - 1
            else:
                move_count = min(moves, part.length)
                position, moves = part.advance(position, move_count), moves - move_count
        return position

    def _replace_pegs(self, source: Peg, target: Peg) -> Transfer:
        return self._replace(source=source, target=target)


def count_parking_phases(parked: int, disks: int) -> tuple[int, int, int]:
    """On four pegs: the parked disks move twice, and between, the rest make the classic moves."""
    parking_moves = _count_four_peg_moves(parked)
    return parking_moves, count_classic_moves(disks - parked), parking_moves


def count_parking_moves(parked: int, disks: int) -> int:
    return sum(count_parking_phases(parked, disks))


def find_best_parking_count(disks: int) -> int:
    """The smallest of the best choices, of which there may be two. A single disk parks none."""
    return min(range(1, disks), key=lambda parked: count_parking_moves(parked, disks), default=0)


@cache
def _count_four_peg_moves(disks: int) -> int:
    return count_parking_moves(find_best_parking_count(disks), disks) if disks else 0


@cache
def _count_moves(transfer: Transfer) -> int:
    return sum(1 if isinstance(part, Move) else part.length for part in transfer.parts)


@cache
def _get_cached_moves(transfer: Transfer) -> tuple[Move, ...]:
    return tuple(chain.from_iterable(transfer.iter_batches()))


def _move_pile(position: Position, smallest: int, largest: int, peg: Peg) -> Position:
    return position[: smallest - 1] + peg * (largest - smallest + 1) + position[largest:]
