"""The facts of the primary keys: each sheet has versions, and each version has questions."""

from tests.sheets.expected.common import (
    count_fewest_moves,
    expect_allowed,
    expect_follow,
    find_shortest_moves,
    get_spare_peg,
    list_positions_on_route,
)

LESSON = [
    [
        "A",
        count_fewest_moves(1),
        "AA",
        count_fewest_moves(2),
        find_shortest_moves("AA")[1][2],
        "C",
        2,
    ],
    [count_fewest_moves(3)],
    [*expect_follow("AAA", last=3), *list_positions_on_route("AAA")[4:]],
    [get_spare_peg("B", "A"), "top", 3, 3, "top"],
    [count_fewest_moves(4)],
]
SUPPORT = [
    [
        *expect_allowed("BBB", 1, "A"),
        *expect_allowed("BAA", 2, "B"),
        *expect_allowed("ABC", 1, "B"),
    ],
    list_positions_on_route("AA")[1:],
    list_positions_on_route("CC", "A")[1:],
    [*expect_follow("AAA", last=6), *find_shortest_moves("AAA")[7][::2]],
    ["smallest", "biggest", "top"],
]
HOMEWORK = [
    [
        [2, 3],
        [count_fewest_moves(2), count_fewest_moves(3)],
        [count_fewest_moves(2), count_fewest_moves(3)],
    ],
    ["CBA", len(find_shortest_moves("CBA")), find_shortest_moves("CBA")[1][0]],
]
QUIZ_A = [
    [
        *expect_allowed("BAA", 2, "C"),
        *expect_allowed("CBA", 3, "C"),
        *expect_allowed("AAC", 2, "B"),
    ],
    list_positions_on_route("BB", "A")[1:],
    [get_spare_peg("C", "A"), "top", 3, 3, "top"],
]
QUIZ_B = [
    [
        *expect_allowed("CAA", 2, "C"),
        *expect_allowed("ABB", 3, "C"),
        *expect_allowed("BBA", 3, "C"),
    ],
    list_positions_on_route("AA", "B")[1:],
    [get_spare_peg("B", "C"), "top", 3, 3, "top"],
]
KEYS = {"": [LESSON], "-support": [SUPPORT], "-homework": [HOMEWORK], "-quiz": [QUIZ_A, QUIZ_B]}
