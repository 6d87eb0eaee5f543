"""Arrows from one peg's letter to another's, on a board whose rules allow only some moves."""

from itertools import permutations
from math import copysign

from hanoi_pages.figures.paths import draw_polyline_arrow
from hanoi_pages.puzzle.rules import Peg, Rules

# In ems of the letters.
GAP, HEAD_LENGTH, TURN_OFFSET, DROP_DEPTH = 0.5, 0.26, 0.62, 0.8


def draw_direction_arrows(rules: Rules, peg_xs: dict[Peg, float], y: float, em: float) -> str:
    """An arrow to the next peg is straight. One to a farther peg goes round under the letters."""
    arrows = []
    for source, target in _get_indicated_moves(rules):
        start, end = complex(peg_xs[source], y), complex(peg_xs[target], y)
        direction = copysign(em, peg_xs[target] - peg_xs[source])
        gap, turn, drop = GAP * direction, (GAP + TURN_OFFSET) * direction, DROP_DEPTH * em * 1j
        if _is_nonadjacent(source, target):
            start_points = start - gap, start - turn, start - turn + drop
            arrows += [
                draw_polyline_arrow(
                    *start_points, end + turn + drop, end + turn, end + gap, head=HEAD_LENGTH * em
                )
            ]
        else:
            arrows += [draw_polyline_arrow(start + gap, end - gap, head=HEAD_LENGTH * em)]
    return "".join(arrows)


def compute_bottom_margin(rules: Rules, em: float) -> int:
    """What the arrows need below the letters."""
    return (
        round(0.6 * em) if any(_is_nonadjacent(*way) for way in _get_indicated_moves(rules)) else 0
    )


def _get_indicated_moves(rules: Rules) -> tuple[tuple[Peg, Peg], ...]:
    return () if set(rules.ways) == set(permutations(rules.pegs, 2)) else rules.ways


def _is_nonadjacent(source: Peg, target: Peg) -> bool:
    return abs(ord(source) - ord(target)) > 1
