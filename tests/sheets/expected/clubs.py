"""The facts of the club keys, all by search under the sheet's rules."""

from fractions import Fraction
from functools import partial
from itertools import chain, pairwise, product

from tests.sheets.expected.common import N_LESS_1, N, count_fewest_moves, round_to_figures
from tests.support import oracle
from tests.support.mathematics import sample_function


def get_distance(start, goal, rules):
    return oracle.search_distances(start, rules)[goal][0]


def count_tower_moves(rules, goal, n):
    return get_distance("A" * n, goal * n, rules)


def count_shortest(rules, goal, n):
    return oracle.search_distances("A" * n, rules)[goal * n][1]


def iter_route(start, goal, rules):
    """The first shortest solution in alphabetical order: each move with the position after it."""
    while start != goal:
        onward = [
            (move, oracle.apply_move(start, move)) for move in oracle.list_legal_moves(start, rules)
        ]
        move, start = min(onward, key=lambda step: get_distance(step[1], goal, rules))
        yield move, start


def build_move_table(start, goal, rules):
    return {m: move for m, (move, _) in enumerate(iter_route(start, goal, rules), 1)}


def expect_phases(rules, *pictures):
    """Each picture after the first, and the moves to it. They must add up to the fewest."""
    build_count_rows = [get_distance(one, other, rules) for one, other in pairwise(pictures)]
    assert sum(build_count_rows) == get_distance(pictures[0], pictures[-1], rules)
    return [*chain(*zip(pictures[1:], build_count_rows, strict=True)), sum(build_count_rows)]


count_four_peg_moves = partial(count_tower_moves, "four-pegs", "D")


def expect_second_way():
    """The disk and target of each move of the 3-disk solution that starts with disk 1 to C."""
    moves = [(1, "A", "C"), *(move for move, _ in iter_route("CAA", "DDD", "four-pegs"))]
    assert len(moves) == count_four_peg_moves(3)
    return [fact for disk, _, target in moves for fact in (disk, target)]


FOUR_PEGS = [
    ["yes" if count_four_peg_moves(2) < count_fewest_moves(2) else "no"],
    [[], [count_four_peg_moves(3)], 1, 2],
    [
        [],
        [count_four_peg_moves(4)],
        count_shortest("four-pegs", "D", 4),
        1,
        1,
        2,
        "B",
        count_four_peg_moves(4),
    ],
    [
        *[position for _, position in iter_route("AAA", "DDD", "four-pegs")][:2],
        "second",
        *expect_second_way(),
    ],
    [
        "AAAAA",
        *expect_phases("four-pegs", "AAAAA", "BBAAA", "BBDDD", "DDDDD"),
        count_fewest_moves(5) - count_four_peg_moves(5),
        count_shortest("four-pegs", "D", 5),
        3,
        count_four_peg_moves(5),
    ],
]

count_neighbour_moves = partial(count_tower_moves, "neighbours", "C")
TOWERS = [1, 2, 3, 4, 5]
CIRCLES = len(oracle.search_distances("AAA"))
NEIGHBOURS = [
    [count_neighbour_moves(1), build_move_table("AA", "CC", "neighbours")],
    ["AAA", *expect_phases("neighbours", "AAA", "CCA", "CCB", "AAB", "AAC", "CCC")],
    # The blank map says that it has "no" route. test_clubs.py follows the key's.
    ["no", 3, CIRCLES, count_neighbour_moves(3)],
    [
        TOWERS,
        [count_neighbour_moves(n) for n in TOWERS],
        [count_neighbour_moves(n) + 1 for n in TOWERS],
        *(
            count_neighbour_moves(5) // count_neighbour_moves(4),
            "add",
            count_neighbour_moves(5) % count_neighbour_moves(4),
            3,
            "×2",
        ),
        sample_function(count_neighbour_moves),
    ],
]

Q, R = partial(count_tower_moves, "one-way", "B"), partial(count_tower_moves, "one-way", "C")
Q_LESS_1, R_LESS_1 = tuple(map(Q, N_LESS_1)), tuple(map(R, N_LESS_1))
COLUMNS = [1, 2, 3, 4, 5, 6]
# R(n) = a × R(n − 1) + b × R(n − 2) + c, so x² = ax + b, and x = a ÷ 2 + √(a² ÷ 4 + b).
((A, B),) = (
    (a, b)
    for a, b, c in product(range(5), repeat=3)
    if all(R(n) == a * R(n - 1) + b * R(n - 2) + c for n in COLUMNS[2:])
)
HALF, UNDER_ROOT = Fraction(A, 2), Fraction(A * A, 4) + B
GROWTH_FACTOR = HALF + UNDER_ROOT**0.5
X, X_SQUARED = round(GROWTH_FACTOR, 9), round(GROWTH_FACTOR**2, 9)
ONE_WAY = [
    [
        list(range(1, 11)),
        [move[0] for move, _ in iter_route("AA", "CC", "one-way")],
        R(2),
        Q(1),
        R(1),
        Q(2),
    ],
    ["A", "C", 2, R_LESS_1, N, "A", "B", "C", "B", 2, R_LESS_1, sample_function(Q)],
    [
        "A",
        "C",
        R_LESS_1,
        N,
        "B",
        "C",
        "A",
        1,
        Q_LESS_1,
        N,
        "C",
        "A",
        "C",
        R_LESS_1,
        sample_function(R),
    ],
    [COLUMNS, [Q(n) for n in COLUMNS], [R(n) for n in COLUMNS]],
    [2, 1, R(4) + get_distance("CCCC", "AAAA", "one-way")],
    [1, Q_LESS_1, sample_function(R), R(3)],
    [
        round_to_figures(R(6) / R(5)),
        *(tuple(R(n - 2) for n in N), R_LESS_1, X, sample_function(R), X_SQUARED),
        *(X_SQUARED, X, round_to_figures(X)),
    ],
]
KEYS = {"four-pegs": [FOUR_PEGS], "neighbours": [NEIGHBOURS], "one-way": [ONE_WAY]}
