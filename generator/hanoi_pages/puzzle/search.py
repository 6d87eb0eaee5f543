"""Breadth-first search, for the positions that no recursion covers."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hanoi_pages.errors import InputError
from hanoi_pages.puzzle.rules import Move, Position, Rules

# 8 disks on four pegs, or 10 on three. A search of them all takes under a second.
MAX_POSITIONS = 4**8


class TooLargeError(InputError):
    """There are too many positions to search."""


class Distance(NamedTuple):
    moves: int
    # How many shortest solutions there are.
    solutions: int


def get_max_search_disks(rules: Rules) -> int:
    return max(
        n for n in range(MAX_POSITIONS.bit_length()) if len(rules.pegs) ** n <= MAX_POSITIONS
    )


def iter_legal_moves(position: Position, rules: Rules) -> Iterator[tuple[Move, Position]]:
    """Every legal move, and where it leads."""
    for source, target in rules.ways:
        top, target_top = position.find(source), position.find(target)
        if top >= 0 and not 0 <= target_top < top:
            yield Move(top + 1, source, target), position[:top] + target + position[top + 1 :]


@lru_cache(maxsize=8)
def compute_distances(goal: Position, rules: Rules) -> dict[Position, Distance]:
    """The distance from every position to `goal`, searching backwards with reversed moves."""
    if len(goal) > get_max_search_disks(rules):
        raise TooLargeError(
            f"With the rules {rules.name}, the limit is {get_max_search_disks(rules)} disks, "
            f"unless they go from one whole tower to another. This puzzle moves {len(goal)}."
        )
    reversed_rules = rules._replace(ways=tuple((target, source) for source, target in rules.ways))
    distances: dict[Position, Distance] = {}
    frontier, moves = {goal: 1}, 0
    while frontier:
        distances |= {position: Distance(moves, count) for position, count in frontier.items()}
        next_frontier: dict[Position, int] = {}
        for position, count in frontier.items():
            for _, predecessor in iter_legal_moves(position, reversed_rules):
                if predecessor not in distances:
                    next_frontier[predecessor] = next_frontier.get(predecessor, 0) + count
        frontier, moves = next_frontier, moves + 1
    return distances


def search_moves(start: Position, goal: Position, rules: Rules) -> Iterator[Move]:
    distances, position = compute_distances(goal, rules), start
    while position != goal:
        move, position = min(iter_legal_moves(position, rules), key=lambda n: distances[n[1]].moves)
        yield move
