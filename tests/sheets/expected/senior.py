"""The facts of the senior keys. A formula or a chain of equations is known by its values."""

from fractions import Fraction

from tests.sheets.expected.common import (
    CONCLUSION,
    N_LESS_1,
    N_PLUS_1,
    T_N,
    T_N_LESS_1,
    T_N_PLUS_1,
    UNIVERSE,
    YEAR,
    N,
    build_count_rows,
    count_fewest_moves,
    expect_tally,
    expect_three_steps,
    get_spare_peg,
    round_to_figures,
    search_pair_moves,
)
from tests.support.mathematics import sample_function


def count_pair_moves(n):
    """Search reaches four sizes, and the pattern is followed from there."""
    return (
        search_pair_moves(n)
        if n <= 4
        else count_pair_moves(n - 1) + 2 * (count_pair_moves(n - 1) - count_pair_moves(n - 2))
    )


YEARS = count_fewest_moves(64) / YEAR
LESSON = [
    build_count_rows([1, 2, 3, 4]),
    ["top", N_LESS_1, "A", "B", N, "A", "C", N_LESS_1, "B", "C", T_N, count_fewest_moves(6)],
    [*expect_tally(4), "×2", "×2", T_N, tuple(2 * t for t in T_N), "second", T_N],
    ["smallest", 1, 1, T_N, 1, T_N_PLUS_1, *CONCLUSION],
    [N, "top", N_LESS_1, "A", T_N_LESS_1, "C", "C", T_N_LESS_1, T_N],
    [
        count_fewest_moves(64),
        round_to_figures(count_fewest_moves(64)),
        "year",
        Fraction(count_fewest_moves(64), YEAR),
        round_to_figures(YEARS),
        round_to_figures(YEARS) / UNIVERSE,
        round_to_figures(YEARS / UNIVERSE, 2),
    ],
]
SUPPORT = [
    [
        2,
        *expect_three_steps(3, ask=False),
        *expect_three_steps(4),
        count_fewest_moves(4),
        count_fewest_moves(4),
        1,
        count_fewest_moves(4),
        count_fewest_moves(5),
    ],
    [2, 1, T_N_PLUS_1],
    [*build_count_rows(range(1, 7)), [count_fewest_moves(n) + 1 for n in range(1, 7)], 2, T_N],
    [1, T_N, T_N_PLUS_1, T_N_PLUS_1, T_N_PLUS_1, 1, N, N_PLUS_1, N],
    [count_fewest_moves(10), count_fewest_moves(20)],
]
D_N, D_N_LESS_1, D_N_PLUS_1 = (tuple(map(count_pair_moves, ns)) for ns in (N, N_LESS_1, N_PLUS_1))
HOMEWORK = [
    [[1, 2, 3], [count_pair_moves(1), count_pair_moves(2), count_pair_moves(3)]],
    [D_N, "B", D_N_LESS_1, "C", 2, D_N_LESS_1],
    [D_N, count_pair_moves(1), D_N, D_N_PLUS_1, *CONCLUSION],
]


def create_recurrence(factor):
    """The quiz's U, from its recurrence."""
    return lambda n: factor * create_recurrence(factor)(n - 1) + factor - 1 if n else 0


def expect_quiz(known, target, factor, tall):
    u = create_recurrence(factor)
    return [
        [count_fewest_moves(known + 1), count_fewest_moves(known - 1)],
        ["no", "top", target, N_LESS_1, "A", get_spare_peg("A", target), T_N_LESS_1],
        [u(1), sample_function(u), tuple(map(u, N_PLUS_1)), *CONCLUSION],
        [
            count_fewest_moves(tall),
            round_to_figures(count_fewest_moves(tall)),
            Fraction(count_fewest_moves(tall), YEAR),
            round_to_figures(count_fewest_moves(tall) / YEAR),
            "year",
        ],
    ]


QUIZ = [expect_quiz(9, "B", 3, 40), expect_quiz(12, "C", 4, 50)]
KEYS = {"": [LESSON], "-support": [SUPPORT], "-homework": [HOMEWORK], "-quiz": QUIZ}
