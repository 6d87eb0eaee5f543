"""The facts of the middle keys."""

from tests.sheets.expected.common import (
    T_N,
    build_count_rows,
    count_fewest_moves,
    expect_follow,
    expect_three_steps,
    find_shortest_moves,
    get_spare_peg,
    list_positions_on_route,
)
from tests.support import oracle

POINTS = [fact for n in range(1, 6) for fact in (n, count_fewest_moves(n))]
STEPS = [count_fewest_moves(n + 1) - count_fewest_moves(n) for n in range(1, 5)]
ORDER = [disk for disk, *_ in find_shortest_moves("AAAA").values()]

LESSON = [
    build_count_rows([1, 2, 3]),
    [find_shortest_moves("AAA")],
    [get_spare_peg("A", "C"), *map(count_fewest_moves, (3, 4)), *ORDER, 1, 3, 4, "×2", 1],
    ["top", 4, "B", 5, "C", 4, "top", count_fewest_moves(5)],
    [*build_count_rows(range(1, 10)), "×2", "add", 1],
    [*POINTS, "no", *STEPS, "×2"],
    [*(count_fewest_moves(n) + 1 for n in range(1, 6)), 2, T_N, count_fewest_moves(20)],
]
SUPPORT = [
    [1, *list_positions_on_route("AA"), *expect_follow("AAA", first=0)],
    [*expect_three_steps(4), count_fewest_moves(4)],
    [*expect_three_steps(5), count_fewest_moves(5)],
    ["×2", "add", "biggest"],
    [*build_count_rows(range(1, 8)), "odd"],
]
FIRST_PEGS = [find_shortest_moves("A" * n)[1][2] for n in (1, 2, 3, 4)]
HOMEWORK = [
    [[1, 2, 3, 4], FIRST_PEGS, FIRST_PEGS[0], "odd", FIRST_PEGS[2], "even", "spare", FIRST_PEGS[3]],
    ["no", 2, count_fewest_moves(2), "×2", 2 * count_fewest_moves(2), 4, count_fewest_moves(4)],
]


def expect_quiz(position, known, source, target, sought):
    ((disk, _, peg),) = (move for move in oracle.list_legal_moves(position) if move[0] != 1)
    return [
        [position, disk, peg, 1],
        [count_fewest_moves(known + 1), count_fewest_moves(known - 1)],
        ["top", 4, get_spare_peg(source, target), 5, target, 4, target, "top"],
        [T_N, count_fewest_moves(sought) + 1, sought],
    ]


QUIZ = [
    expect_quiz("ACBA", 7, "A", "B", 12),
    expect_quiz("AABC", 10, "B", "C", 13),
]
KEYS = {"": [LESSON], "-support": [SUPPORT], "-homework": [HOMEWORK], "-quiz": QUIZ}
