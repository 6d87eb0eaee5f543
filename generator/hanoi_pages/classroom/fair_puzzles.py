"""Puzzles of equal difficulty whose solutions share as few rows as possible.

A puzzle is fair if it has one shortest solution, in which the largest disk moves exactly once.
"""

from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from itertools import islice, permutations, product

from hanoi_pages.classroom.diversity import select_least_similar
from hanoi_pages.puzzle.rules import CLASSIC, PEGS, Peg, Position, Rules
from hanoi_pages.puzzle.search import Distance, compute_distances
from hanoi_pages.puzzle.solutions import solve_shortest
from hanoi_pages.puzzle.solver import find_shortest_routes
from hanoi_pages.puzzle.verifier import Verified

MAX_MOVES = 100
# Selection takes quadratic time. This covers all the candidates of each class set.
MAX_CANDIDATE_COUNT = 480
# By the number of pegs. Other rules search from every position, which must take under a second.
MAX_SEARCHED_DISKS = {3: 5, 4: 4}


@cache
def select_fair_puzzles(
    disks: int, moves: int, seed: int, size: int, rules: Rules = CLASSIC
) -> list[Verified]:
    """Return `size` different puzzles, or all of them if there are fewer."""
    candidates = list(islice(iter_fair_puzzles(disks, moves, seed, rules), MAX_CANDIDATE_COUNT))
    if len(candidates) <= size:
        return candidates
    tables = [{(step.number, *step.move) for step in puzzle.steps} for puzzle in candidates]
    return [candidates[index] for index in select_least_similar(tables, size)]


def iter_fair_puzzles(
    disks: int, moves: int, seed: int, rules: Rules = CLASSIC
) -> Iterator[Verified]:
    """Shuffled by a hash, because `random` does not promise the same order in a later Python."""

    def get_sort_key(endpoints: tuple[Position, Position]) -> bytes:
        return sha256("{} {} {}".format(seed, *endpoints).encode()).digest()

    if rules == CLASSIC:
        for start, goal in sorted(_iter_classic_endpoints(disks, moves), key=get_sort_key):
            # Moving the largest disk twice may be as short, or shorter.
            if [route.length for route in find_shortest_routes(start, goal)] == [moves]:
                yield solve_shortest(start, goal)
    else:
        for start, goal in sorted(_search_endpoints(disks, moves, rules), key=get_sort_key):
            solution = solve_shortest(start, goal, rules)
            if solution.tally()[disks] == 1:
                yield solution


def _search_endpoints(disks: int, moves: int, rules: Rules) -> Iterator[tuple[Position, Position]]:
    """Yield each start and goal with one shortest solution, which has `moves` moves."""
    for goal in map("".join, product(rules.pegs, repeat=disks)):
        for start, distance in compute_distances(goal, rules).items():
            if distance == Distance(moves, solutions=1) and rules.allows(start[-1], goal[-1]):
                yield start, goal


def _iter_classic_endpoints(disks: int, moves: int) -> Iterator[tuple[Position, Position]]:
    """Yield each start and goal that are `moves` apart if the largest disk moves once."""
    for (source, target, spare), moves_before in product(permutations(PEGS), range(moves)):
        starts = _list_positions_at_distance(disks - 1, spare, moves_before)
        goals = _list_positions_at_distance(disks - 1, spare, moves - 1 - moves_before)
        yield from ((start + source, goal + target) for start, goal in product(starts, goals))


@cache
def _list_positions_at_distance(disks: int, peg: Peg, distance: int) -> list[Position]:
    """The positions that are `distance` moves from a tower on `peg`."""
    if disks == 0:
        return [] if distance else [""]
    if distance < (largest_disk_cost := 2 ** (disks - 1)):
        return [rest + peg for rest in _list_positions_at_distance(disks - 1, peg, distance)]
    return [
        rest + source
        for source, spare in permutations(PEGS.replace(peg, ""))
        for rest in _list_positions_at_distance(disks - 1, spare, distance - largest_disk_cost)
    ]
