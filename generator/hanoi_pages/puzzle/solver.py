"""The shortest solution from any position to any other.

A `Route` is a short list of segments. Each moves one disk, or a tower of the smallest disks by the
standard recursion, so its length and every intermediate position can be computed directly.
The classic rules need no search. Other rules need it, unless the disks go from tower to tower.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from hanoi_pages.puzzle.recursion import Transfer
from hanoi_pages.puzzle.rules import (
    CLASSIC,
    Move,
    Peg,
    Position,
    Rules,
    count_classic_moves,
    get_spare_peg,
)
from hanoi_pages.puzzle.search import search_moves

# The recursion remembers its answers up to this height, so long lists stream in constant memory
# without a Python call for every move.
MAX_CACHED_HEIGHT = 10


class Segment(NamedTuple):
    """Take the pile of disks `smallest` to `largest` from one peg to another."""

    smallest: int
    largest: int
    source: Peg
    target: Peg

    @property
    def height(self) -> int:
        return self.largest - self.smallest + 1

    @property
    def length(self) -> int:
        return count_classic_moves(self.height)

    def iter_batches(self) -> Iterator[tuple[Move, ...]]:
        """The standard recursion: clear the way, move the largest, and pile the rest on it."""
        if self.height == 0:
            return
        smallest, largest, source, target = self
        spare = get_spare_peg(source, target)
        solve = _get_cached_batches if self.height <= MAX_CACHED_HEIGHT else Segment.iter_batches
        yield from solve(Segment(smallest, largest - 1, source, spare))
        yield (Move(largest, source, target),)
        yield from solve(Segment(smallest, largest - 1, spare, target))

    def advance(self, position: Position, moves: int) -> Position:
        """Return `position` after `moves` moves. Each bit says whether one disk has moved."""
        source, target, pile = self.source, self.target, ""
        for bit in reversed(range(self.height)):
            if moves >> bit & 1:
                pile, source = target + pile, get_spare_peg(source, target)
            else:
                pile, target = source + pile, get_spare_peg(source, target)
        return position[: self.smallest - 1] + pile + position[self.largest :]


@cache
def _get_cached_batches(segment: Segment) -> list[tuple[Move, ...]]:
    return [tuple(chain.from_iterable(segment.iter_batches()))]


class Route(NamedTuple):
    start: Position
    goal: Position
    segments: Sequence[Segment | Transfer]

    @property
    def length(self) -> int:
        return sum(segment.length for segment in self.segments)

    def iter_moves(self) -> Iterator[Move]:
        return chain.from_iterable(
            batch for segment in self.segments for batch in segment.iter_batches()
        )

    def get_position_after(self, moves: int) -> Position:
        """Computed from the number alone, without playing the earlier moves."""
        if not 0 <= moves <= self.length:
            raise IndexError(f"the route has no move {moves}")
        position = self.start
        for segment in self.segments:
            move_count = min(moves, segment.length)
            position, moves = segment.advance(position, move_count), moves - move_count
            if moves == 0:
                break
        return position

    def get_move(self, number: int) -> Move:
        pegs = zip(
            self.get_position_after(number - 1), self.get_position_after(number), strict=True
        )
        return next(Move(disk, old, new) for disk, (old, new) in enumerate(pegs, 1) if old != new)


def get_classic_route(disks: int) -> Route:
    return Route("A" * disks, "C" * disks, [Segment(1, disks, "A", "C")])


def find_shortest_route(start: Position, goal: Position, rules: Rules = CLASSIC) -> Route:
    if rules == CLASSIC or start == goal:
        return find_shortest_routes(start, goal)[0]
    disks = _find_largest_misplaced_disk(start, goal)
    before, after = start[:disks], goal[:disks]
    if len(set(before)) == len(set(after)) == 1:
        return Route(start, goal, [Transfer(1, disks, start[0], goal[0], rules)])
    moves = search_moves(before, after, rules)
    return Route(start, goal, [Transfer(move.disk, *move, rules) for move in moves])


def find_shortest_routes(start: Position, goal: Position) -> list[Route]:
    """Every shortest route by the classic rules: there are one or two.

    The largest misplaced disk goes to its peg either at once or, which is sometimes shorter, in two
    moves by way of the spare peg.
    """
    if start == goal:
        return [Route(start, goal, [])]
    disk = _find_largest_misplaced_disk(start, goal)
    source, target = start[disk - 1], goal[disk - 1]
    spare = get_spare_peg(source, target)
    before, after = start[: disk - 1], goal[: disk - 1]
    direct = [
        *_plan_route_to_tower(before, spare),
        Segment(disk, disk, source, target),
        *_plan_route_from_tower(spare, after),
    ]
    via_spare = [
        *_plan_route_to_tower(before, target),
        Segment(disk, disk, source, spare),
        Segment(1, disk - 1, target, source),
        Segment(disk, disk, spare, target),
        *_plan_route_from_tower(source, after),
    ]
    routes = [Route(start, goal, direct), Route(start, goal, via_spare)]
    shortest = min(route.length for route in routes)
    return [route for route in routes if route.length == shortest]


def _find_largest_misplaced_disk(start: Position, goal: Position) -> int:
    """Any larger disks are already in place, and never move."""
    return max(disk for disk in range(1, len(start) + 1) if start[disk - 1] != goal[disk - 1])


def _plan_route_to_tower(position: Position, target: Peg) -> list[Segment]:
    """The segments from `position` to a tower on `target`."""
    misplaced = position.rstrip(target)
    if not misplaced:
        return []
    disk, source = len(misplaced), misplaced[-1]
    spare = get_spare_peg(source, target)
    return [
        *_plan_route_to_tower(misplaced[:-1], spare),
        Segment(disk, disk, source, target),
        Segment(1, disk - 1, spare, target),
    ]


def _plan_route_from_tower(source: Peg, position: Position) -> list[Segment]:
    """The segments from a tower on `source` to `position`: the route to it, reversed."""
    segments = reversed(_plan_route_to_tower(position, source))
    return [
        Segment(segment.smallest, segment.largest, segment.target, segment.source)
        for segment in segments
    ]
