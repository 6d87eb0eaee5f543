"""Runs the solver and verifies its output. Every printed move comes from this module."""

from functools import cache

from hanoi_pages.puzzle.rules import CLASSIC, Peg, Position, Rules
from hanoi_pages.puzzle.search import compute_distances
from hanoi_pages.puzzle.solver import (
    Route,
    find_shortest_route,
    find_shortest_routes,
    get_classic_route,
)
from hanoi_pages.puzzle.verifier import Step, VerificationError, Verified, verify_classic


@cache
def solve_classic(disks: int) -> Verified:
    try:
        return verify_classic(disks, get_classic_route(disks).iter_moves())
    except VerificationError as error:
        raise VerificationError(f"The {disks}-disk solution is wrong: {error}.") from None


def solve_shortest(start: Position, goal: Position, rules: Rules = CLASSIC) -> Verified:
    return Verified(start, find_shortest_route(start, goal, rules).iter_moves(), goal, rules=rules)


@cache
def solve_tower(disks: int, rules: Rules) -> Verified:
    """From the first peg to the last."""
    if rules == CLASSIC:
        return solve_classic(disks)
    return solve_shortest(*_get_tower_positions(disks, rules), rules)


def count_tower_moves(disks: int, rules: Rules, goal: Peg = "") -> int:
    return find_shortest_route(*_get_tower_positions(disks, rules, goal), rules).length


def count_shortest(start: Position, goal: Position, rules: Rules) -> int:
    """How many different shortest solutions there are."""
    if rules == CLASSIC:  # which needs no search, and so allows more disks
        return len(find_shortest_routes(start, goal))
    return compute_distances(goal, rules)[start].solutions


def solve_move_range(disks: int, first: int, last: int, rules: Rules = CLASSIC) -> Verified:
    """Moves `first` to `last` of a tower's solution, replayed between computed positions."""
    route = find_shortest_route(*_get_tower_positions(disks, rules), rules)
    return verify_move_range(route, first, last, rules)


def verify_move_range(route: Route, first: int, last: int, rules: Rules) -> Verified:
    moves = map(route.get_move, range(first, last + 1))
    start, goal = route.get_position_after(first - 1), route.get_position_after(last)
    return Verified(start, moves, goal, first, rules)


def get_classic_step(disks: int, number: int) -> Step:
    return solve_move_range(disks, number, number).steps[0]


def _get_tower_positions(disks: int, rules: Rules, goal: Peg = "") -> tuple[Position, Position]:
    return rules.pegs[0] * disks, (goal or rules.goal) * disks
