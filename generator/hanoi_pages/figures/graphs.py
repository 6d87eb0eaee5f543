"""The geometry of the graph of all positions."""

from math import sqrt
from typing import NamedTuple

from hanoi_pages.puzzle.arguments import require_integer, require_number
from hanoi_pages.puzzle.rules import PEGS, Peg, Position
from hanoi_pages.puzzle.structure import iter_adjacent_positions, list_positions

MAX_GRAPH_DISKS = 6


class GraphLayout(NamedTuple):
    width: float
    height: float
    points: dict[Position, tuple[float, float]]
    edges: list[tuple[Position, Position]]


def compute_graph_shape(disks: int, side: float) -> GraphLayout:
    """All positions as a Sierpiński triangle, with the towers on A and C at its foot."""
    disks = require_integer("the disks in a map of positions", disks, 1, MAX_GRAPH_DISKS)
    require_number("the side of a map of positions", side, 10, 2000)
    height, positions = side * sqrt(3) / 2, list_positions(disks)
    corners = {"A": complex(0, height), "B": complex(side / 2, 0), "C": complex(side, height)}
    coordinates = {
        position: _compute_point(position, corners) / (2**disks - 1) for position in positions
    }
    points = {position: (round(z.real, 1), round(z.imag, 1)) for position, z in coordinates.items()}
    edges = [
        (first, second)
        for first in positions
        for second in iter_adjacent_positions(first)
        if first < second
    ]
    return GraphLayout(side, round(height, 1), points, edges)


def _compute_point(position: Position, corners: dict[Peg, complex]) -> complex:
    """The largest disk picks a corner. The triangle there is mirrored: the other two swap."""
    if not position:
        return 0
    peg = position[-1]
    first, second = (name for name in PEGS if name != peg)
    mirrored = corners | {first: corners[second], second: corners[first]}
    return corners[peg] * (1 << len(position) - 1) + _compute_point(position[:-1], mirrored)
