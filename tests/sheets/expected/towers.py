"""The facts of each tower's key, question by question."""

from fractions import Fraction
from itertools import count

from tests.sheets.expected.common import (
    UNIVERSE,
    YEAR,
    build_count_rows,
    count_fewest_moves,
    expect_duration,
    expect_illegal_move,
    expect_tally,
    expect_three_steps,
    find_shortest_moves,
    list_positions_on_route,
    round_to_figures,
)
from tests.support import keys, oracle


def expect_small_sheet(n):
    moves, total = dict(enumerate(oracle.list_classic_moves(n), 1)), count_fewest_moves(n)
    draw = [oracle.get_classic_position(n, {1: 1, 2: 2, 3: 5, 4: 10, 5: 21}[n])]
    counted = [*expect_tally(n), "×2", 1]
    landings = [target for disk, _, target in moves.values() if disk == 1][:6]
    own = {
        3: [
            draw,
            counted,
            list_positions_on_route("AAA", "B")[1:5],
            ["ACB", "CCC", find_shortest_moves("ACB")],
        ],
        4: [
            draw,
            counted,
            [3, "A", "B", "B", "C", count_fewest_moves(3)],
            ["CAAB", "CCCC", find_shortest_moves("CAAB")],
        ],
        5: [counted, [*landings, "odd"], expect_three_steps(5), draw],
    }
    return [
        [moves, total],
        *own.get(n, [draw]),
        [total, "B", 1, n + 1, "C", total, count_fewest_moves(n + 1)],
    ]


def expect_large_sheet(n, questions):
    """Which moves are shown is the sheet's choice, so their numbers are read from it."""
    gaps, copied = (keys.read_moves(question) for question in questions[:2])
    gaps = {m: oracle.get_classic_move(n, m) for m in gaps}
    assert sum(move != oracle.get_classic_move(n, m) for m, move in copied.items()) == 1
    before_gaps, before_copied = (
        oracle.get_classic_position(n, min(m) - 1) for m in (gaps, copied)
    )
    return [
        [before_gaps, gaps][n > 10 :],
        expect_illegal_move(before_copied, copied)[n > 10 :],
        [count_fewest_moves(n), "top", n - 1, "B", n, "C", count_fewest_moves(n)],
        *expect_own_questions(n, questions[3:]),
    ]


def expect_own_questions(n, questions):
    match n % 5:
        case 1:
            return [expect_next_move(n), expect_three_more(n), expect_busiest_disk(n)]
        case 2:
            return [expect_on_the_route(n), expect_last_digit(), expect_first_move(n)]
        case 3:
            return [expect_nearly_done(n), expect_three_players(), expect_against_the_clock(n)]
        case 4:
            return [expect_moves_so_far(n), expect_round_the_pegs(n), expect_third_largest(n)]
    drawing, table, _ = questions
    return [expect_drawing(n, drawing), expect_which_disk(n, table), expect_million_moves(n)]


def list_move_numbers(n, disk):
    return [m for m, move in enumerate(oracle.list_classic_moves(n), 1) if move[0] == disk]


def expect_next_move(n):
    position = oracle.get_classic_position(n, 27)
    ((disk, source, target),) = (m for m in oracle.list_legal_moves(position) if m[0] != 1)
    assert (disk, source, target) == oracle.get_classic_move(n, 28)
    return [position, disk, source, target, 1, "top", target, disk, 1]


def expect_three_more(n):
    claimed, taller = 3 * count_fewest_moves(n), count_fewest_moves(n + 3)
    return [*build_count_rows(range(n, n + 4)), "no", claimed, n + 3, taller, "×2"]


def expect_busiest_disk(n):
    moves = list_move_numbers(n, 1)
    return [1, "odd", moves[0], moves[-1], len(moves)]


def expect_on_the_route(n):
    route = {oracle.get_classic_position(n, m) for m in range(2**n)}
    shown = ("B" * (n - 2) + "CA", "C" * (n - 2) + "BA")
    ticks = [fact for each in shown for fact in (each, "yes" if each in route else "no")]
    return [
        *ticks,
        n,
        *oracle.get_classic_move(n, list_move_numbers(n, n - 1)[0]),
        "C",
        n - 1,
        "C",
        n,
        "A",
    ]


def expect_last_digit():
    digits = [count_fewest_moves(n) % 10 for n in range(1, 7)]
    return [list(range(1, 7)), digits, *digits[:4], 50, 50 % 4, count_fewest_moves(50) % 10]


def expect_first_move(n):
    first_moves = [oracle.get_classic_move(n, 2 ** (disk - 1)) for disk in range(n, 0, -1)]
    return [first_moves[-1][2], *(fact for move in first_moves for fact in move[::2])]


def expect_nearly_done(n):
    """The distance is searched up to 8 disks, beyond which the search is slow."""
    start = "C" * (n - 1) + "A"
    distance = oracle.search_distances("C" * n)[start][0] if n <= 8 else count_fewest_moves(n)
    return [start, n - 1, "B", n, "C", "C", distance]


def expect_three_players():
    remainders = [count_fewest_moves(n) % 3 for n in range(1, 7)]
    return [list(range(1, 7)), remainders, "even", "×2", 1, 0, 1, 1, 3, 0]


def expect_against_the_clock(n):
    this, between, taller = map(count_fewest_moves, range(n, n + 3))
    return [
        *(2 * this, "second", *expect_duration(2 * this)),
        *(between, n + 1, taller, n + 2),
        *(2 * taller, "second", *expect_duration(2 * taller)),
    ]


def expect_moves_so_far(n):
    number = list_move_numbers(n, n - 1)[-1]
    position = oracle.get_classic_position(n, number)
    return [position, n - 1, "B", n, "C", n - 2, position[0], n - 1, "C", number]


def expect_round_the_pegs(n):
    move_count = sum(m <= 200 for m in list_move_numbers(n, 1))
    return [1, move_count, 3, "A", move_count, oracle.get_classic_position(n, 200)[0]]


def expect_third_largest(n):
    first, second, *rest = list_move_numbers(n, n - 2)
    return [n - 3, first - 1, first, "×2", second - first - 1, first, second, *rest]


def expect_drawing(n, question):
    disk = int(question.text().partition(" is about")[0].split()[-1])
    return [oracle.get_classic_position(n, list_move_numbers(n, disk)[0] - 1)]


def expect_which_disk(n, question):
    asked = [m for row in keys.extract_facts(question, {})[:-2:2] for m in row]
    return [asked, [oracle.get_classic_move(n, m)[0] for m in asked], 1, "÷2"]


def expect_million_moves(n):
    tall = next(disks for disks in count() if count_fewest_moves(disks) > 10**6)
    return ["×2", "add", 1, n, tall - 1, *map(count_fewest_moves, range(n, tall + 1)), tall]


def expect_conversion(disk_count, unit_seconds, unit, figure_count):
    move_count = count_fewest_moves(disk_count)
    quotient = Fraction(move_count, unit_seconds)
    return [move_count, quotient, round_to_figures(float(quotient), figure_count), unit]


def expect_legend():
    total, rough = count_fewest_moves(64), 16 * 1000**6
    years = rough // 32_000_000
    tallest = max(n for n in range(64) if count_fewest_moves(n) <= 80 * YEAR)
    return [
        [],
        [
            *(
                [n, count_fewest_moves(n), *expect_duration(count_fewest_moves(n))]
                for n in (5, 10, 20, 30)
            ),
            *expect_conversion(10, 60, "minute", 2),
            *expect_conversion(20, 86_400, "day", 3),
            *expect_conversion(30, 32_000_000, "year", 2),
            round_to_figures(2**10, 1),
        ],
        [80 * 32_000_000, tallest, count_fewest_moves(tallest), count_fewest_moves(tallest + 1)],
        [rough, rough, "low", 2**10, total],
        [years, "year", "year", *expect_duration(total)],
        [
            Fraction(years, UNIVERSE),
            round_to_figures(years / UNIVERSE, 2),
            round_to_figures(total / YEAR / UNIVERSE, 2),
            "small",
        ],
        ["no", years // 10**9, "year", *expect_duration(total // 10**9)],
    ]
