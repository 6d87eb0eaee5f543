"""The facts of the computing keys. test_computing.py runs their functions as well."""

from tests.sheets.expected.common import (
    N_LESS_1,
    T_N,
    N,
    build_count_rows,
    count_fewest_moves,
    expect_three_steps,
    find_shortest_moves,
    get_spare_peg,
    list_positions_on_route,
)
from tests.support import oracle


def iter_calls(n, source, target, before=0):
    """Each call's arguments and the number of its own move, in the order in which they begin."""
    if n:
        other, own = get_spare_peg(source, target), before + count_fewest_moves(n - 1) + 1
        yield [n, source, target, other, own]
        yield from iter_calls(n - 1, source, other, before)
        yield from iter_calls(n - 1, other, target, own)


def expect_trace(n, source, target):
    """The first call's arguments are given."""
    return [fact for call in iter_calls(n, source, target) for fact in call][4:]


JOBS = ["AC", "AB", "CB", "BC", "BA"]
SECOND_CALL = [N_LESS_1, "spare", "target", "source"]
# A call is on the stack from the first move of its subtree to the last.
STACK = [own for n, *_, own in iter_calls(3, "A", "C") if abs(own - 3) <= count_fewest_moves(n - 1)]
MOVES = list(range(1, 9))
LONGER = round(count_fewest_moves(30) / count_fewest_moves(20))

LESSON = [
    [find_shortest_moves("AA")],
    [list("".join(JOBS)), [get_spare_peg(*job) for job in JOBS], "spare"],
    [
        MOVES,
        [int(f"{m:b}") for m in MOVES],
        [oracle.get_classic_move(4, m)[0] for m in MOVES],
        "add",
        1,
        oracle.get_classic_move(8, 200)[0],
    ],
    [0, N_LESS_1, "source", "spare", "target", *SECOND_CALL],
    [*expect_trace(3, "A", "C"), *STACK],
    [
        *build_count_rows(range(3, 9)),
        T_N,
        LONGER,
        "no",
    ],
]
NAMED_PEGS = [
    fact
    for source, goal in ("AB", "BC", "CA")
    for fact in (source * 3, source, get_spare_peg(source, goal))
]
SUPPORT = [
    [1, *list_positions_on_route("AA"), *NAMED_PEGS],
    [*expect_three_steps(3, ask=False), "target", "spare", "target"],
    [0, "source", "target", *SECOND_CALL],
    [*expect_trace(2, "B", "A"), find_shortest_moves("BB", "A")],
    [*build_count_rows(range(1, 8)), "×2", "×2"],
]
HOMEWORK = [
    [find_shortest_moves("BBB", "A")],
    [1, "A", "C", 2, "A", "C", 2, 1, "spare"],
    [3 + 1, 64 + 1, "time", "small", "×2"],
]


def expect_quiz(big, small, faulty_code, disks, move, more):
    inner = [fact for call in iter_calls(*big) if call[0] == big[0] - 1 for fact in call[:4]]
    growth = [count_fewest_moves(disks), oracle.get_classic_move(disks, move)[0], 2 ** (more - 20)]
    return [inner, [find_shortest_moves(*small)], [faulty_code], growth]


QUIZ = [
    expect_quiz((5, "B", "A"), ("CC", "B"), N, 6, 36, 23),
    expect_quiz((6, "C", "B"), ("BB", "C"), 1, 7, 48, 24),
]
KEYS = {"": [LESSON], "-support": [SUPPORT], "-homework": [HOMEWORK], "-quiz": QUIZ}
