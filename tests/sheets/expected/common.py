"""The oracle's answers, in the shapes that tests/support/keys.py reads from a key."""

from fractions import Fraction
from functools import cache

from tests.support import oracle
from tests.support.mathematics import sample_function

YEAR = 31_557_600
UNIVERSE = 13_800_000_000


def count_fewest_moves(n):
    return 2 * count_fewest_moves(n - 1) + 1 if n else 0


# Formulas in n, or in k.
N, N_LESS_1, N_PLUS_1 = (sample_function(lambda n, step=step: n + step) for step in (0, -1, 1))
T_N, T_N_LESS_1, T_N_PLUS_1 = (tuple(map(count_fewest_moves, ns)) for ns in (N, N_LESS_1, N_PLUS_1))
# "It holds for 1, and passes from k to k + 1. So it holds for every n ≥ 1."
CONCLUSION = [1, N, N_PLUS_1, 1]


def build_count_rows(towers):
    """The two rows of a table of the fewest moves."""
    return [list(towers), [count_fewest_moves(n) for n in towers]]


def find_shortest_moves(start, goal="C"):
    """The one shortest solution, by search: each move by its number."""
    goal = goal * len(start) if len(goal) == 1 else goal
    found, moves = oracle.search_distances(goal), {}
    assert found[start][1] == 1
    while start != goal:
        move = min(oracle.list_legal_moves(start), key=lambda m: found[oracle.apply_move(start, m)])
        moves[len(moves) + 1], start = move, oracle.apply_move(start, move)
    return moves


def list_positions_on_route(start, goal="C"):
    """The start, and the position after each move."""
    moves = list(find_shortest_moves(start, goal).values())
    return [oracle.replay_moves(start, moves[:count]) for count in range(len(moves) + 1)]


def expect_follow(start, first=1, last=None):
    """Pictures of moves, each but the first with the peg that it goes to."""
    pictures, moves = list_positions_on_route(start), find_shortest_moves(start)
    asked = [fact for m in moves if 1 < m <= (last or m) for fact in (pictures[m], moves[m][2])]
    return [*pictures[first:2], *asked]


def expect_three_steps(n, ask=True):
    half = count_fewest_moves(n - 1)
    pictures = [oracle.get_classic_position(n, m) for m in (half, half + 1, count_fewest_moves(n))]
    steps = zip(pictures, (half, 1, half), strict=True)
    return [fact for step in steps for fact in step] if ask else pictures


def expect_tally(n):
    disks = [disk for disk, *_ in oracle.list_classic_moves(n)]
    return [list(range(1, n + 1)), [disks.count(disk) for disk in range(1, n + 1)]]


def get_spare_peg(one, other):
    (peg,) = set("ABC") - {one, other}
    return peg


def expect_allowed(position, disk, target):
    is_legal = oracle.apply_move(position, (disk, position[disk - 1], target))
    return [position, "yes" if is_legal else "no"]


def expect_illegal_move(start, moves):
    """A table with one illegal move, its number, and the facts of the rule that it breaks."""
    position = start
    for number, (disk, source, target) in moves.items():
        if not oracle.apply_move(position, (disk, source, target)):
            if position[disk - 1] != source:
                return [start, moves, number, disk, position[disk - 1], source]
            if source in position[: disk - 1]:
                return [start, moves, number, disk, position.index(source) + 1, "top"]
            return [start, moves, number, disk, position.index(target) + 1]
        position = oracle.apply_move(position, (disk, source, target))
    raise AssertionError("every move is legal")


def round_to_figures(value, count=3):
    return Fraction(f"{float(value):.{count - 1}e}")


def expect_duration(seconds):
    for length, unit in (YEAR, "year"), (86_400, "day"), (3600, "hour"):
        if seconds >= length:
            return [round_to_figures(seconds / length), unit]
    parts = zip(divmod(seconds, 60), ("minute", "second"), strict=True)
    return [fact for part in parts if part[0] for fact in part]


@cache
def search_pair_moves(sizes):
    """With two disks of each size, by search. A position is the pegs of the disks, small first."""
    frontier, seen, moves = {"A" * 2 * sizes}, set(), 0
    while "C" * 2 * sizes not in frontier:
        seen |= frontier
        frontier = {
            position[:index] + target + position[index + 1 :]
            for position in frontier
            for index, source in enumerate(position)
            for target in "ABC"
            if not {source, target} & set(position[: index - index % 2])
        } - seen
        moves += 1
    return moves
