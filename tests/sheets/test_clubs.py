"""The sheets under other rules: their map, their plans, and the kit that makes them."""

import re

import pytest

from hanoi_pages.errors import HanoiError
from tests.sheets.checking import CLUBS, check_statements
from tests.sheets.expected import clubs
from tests.sheets.expected.common import count_fewest_moves
from tests.support import keys, oracle, pdfs
from tests.support.mathml import get_linear_text
from tests.support.running import get_cell_texts, get_text

for_each_club = pytest.mark.parametrize("name", CLUBS)


def parse_numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def create_sheet_source(rules, call):
    return f"---\nrules: {rules}\n---\n## One\n\n{{{{ {call} }}}}\n"


def test_the_key_traces_the_route_and_the_sheet_does_not(render_built_in):
    drawn = render_built_in("neighbours").css_first(".answer .graph")
    circles = zip(drawn.css("circle"), drawn.css("text"), strict=True)
    names = {"{cx},{cy}".format_map(circle.attributes): get_text(text) for circle, text in circles}
    expect_trace = [names[point] for point in drawn.css_first("polyline").attrs["points"].split()]
    assert expect_trace == [
        "AAA",
        *(position for _, position in clubs.iter_route("AAA", "CCC", "neighbours")),
    ]
    assert sorted(expect_trace) == sorted(oracle.search_distances("AAA"))
    assert not render_built_in("neighbours", key=False).css("polyline")


def test_the_counts_to_beat_are_the_classic_ones(render_built_in):
    stated = re.findall(r"need (\d+)", get_text(render_built_in("four-pegs").body))
    assert stated == [str(count_fewest_moves(disks)) for disks in (2, 3, 4, 5)]


@for_each_club
def test_the_plan_has_time_and_a_hint_for_each_question(render_built_in, name):
    plan = render_built_in(f"{name}-plan")
    stages = plan.css_first("table")
    _, *rows = get_cell_texts(stages)
    assert sum(int(row[0]) for row in rows) == int(
        re.search(r"(\d+) minutes", get_text(plan.body))[1]
    )
    assert all(hint.endswith("?") for *_, hint in rows)
    timed = parse_numbers(" ".join(map(get_text, stages.css("strong"))))
    assert timed == [
        int(get_text(number)) for number in render_built_in(name).css(".question-number")
    ]


@for_each_club
def test_the_plans_equations_are_true(render_built_in, name):
    plan = render_built_in(f"{name}-plan").css_first("article")
    assert " = " in get_linear_text(plan)
    check_statements(plan)


def test_the_plans_tables_are_true(render_built_in):
    def read_rows(name):
        return keys.extract_facts(render_built_in(f"{name}-plan").css_first(".across"), {})

    towers, three, four = read_rows("four-pegs")
    assert (three, four) == (
        [*map(count_fewest_moves, towers)],
        [*map(clubs.count_four_peg_moves, towers)],
    )
    towers, build_count_rows = read_rows("neighbours")
    assert build_count_rows == [*map(clubs.count_neighbour_moves, towers)]


@for_each_club
def test_the_plan_is_one_page(site, name):
    assert len(pdfs.read_page_texts(site / f"pdf/letter/{name}-plan.pdf")) == 1


@pytest.mark.parametrize(
    ("name", "level"), [("four-pegs", "primary"), ("neighbours", "middle"), ("one-way", "senior")]
)
def test_it_is_its_lessons_stretch_work(render_built_in, name, level):
    def get_title(sheet):
        return get_text(render_built_in(sheet).css_first("h1"))

    assert get_title(name) in map(get_text, render_built_in(f"lesson-{level}-plan").css("em"))
    assert get_title(f"lesson-{level}") in map(get_text, render_built_in(f"{name}-plan").css("em"))


@pytest.mark.parametrize(
    ("rules", "call", "expected"),
    [
        ("neighbours", 'allowed("AAA", 1, "C")', ["AAA", "no"]),
        ("one-way", 'allowed("BA", 1, "A")', ["BA", "no"]),
        ("one-way", 'allowed("CA", 1, "A")', ["CA", "yes"]),
        ("Four pegs", 'allowed("BCA", 3, "d")', ["BCA", "yes"]),
        (
            "one-way",
            'solve("CB", "A", boards=false)',
            [clubs.build_move_table("CB", "AA", "one-way")],
        ),
        ("neighbours", "fill_gaps(2)", ["AA", clubs.build_move_table("AA", "CC", "neighbours")]),
        ("four-pegs", "draw_board(3, after=5)", ["DDD"]),
        ("four-pegs", "blank(fewest(64))", [18_433]),
        ("one-way", 'blank(fewest(3, "classic", goal="B"))', [7]),
        ("classic", 'blank(fewest(4, "neighbours"))', [80]),
    ],
)
def test_the_kit_follows_the_sheets_rules(render_custom, rules, call, expected):
    assert (
        keys.extract_facts(
            render_custom(create_sheet_source(rules, call)).css_first(".question"), {}
        )
        == expected
    )


@pytest.mark.parametrize("rules", CLUBS)
def test_rules_in_pictures_still_forbid_big_on_small(render_custom, rules):
    page = render_custom(create_sheet_source(rules, "rules(pictures=true)"))
    assert re.search("Never (put a disk on a smaller|big on small)", get_text(page.body))


@pytest.mark.parametrize("rules", CLUBS)
@pytest.mark.parametrize("wrong", [1, 2, 3, 4, 5])
def test_the_spoiled_move_is_the_first_that_breaks_the_sheets_rules(render_custom, rules, wrong):
    question = render_custom(
        create_sheet_source(rules, f"find_illegal(3, wrong={wrong})")
    ).css_first(".question")
    start, table, answer, *_ = keys.extract_facts(question, {})
    moves = list(table.values())
    assert answer == wrong
    assert oracle.replay_moves(start, moves[: wrong - 1], rules)
    assert not oracle.replay_moves(start, moves[:wrong], rules)


@pytest.mark.parametrize(
    ("rules", "call", "message"),
    [
        ("five-pegs", "1", "rules must be one of classic, four-pegs, neighbours, one-way"),
        ("classic", 'fewest(3, "backwards")', "rules must be one of"),
        ("four-pegs", "fewest(65)", "from 0 to 64, not 65"),
        ("four-pegs", "solve(9)", "from 1 to 8, not 9"),
        ("four-pegs", "draw_board(3, after=1)", "2 shortest solutions, which differ after move 1"),
        ("four-pegs", "draw_route(2)", "a map for three pegs"),
        ("one-way", "trace(2)", "cannot be used under other rules"),
    ],
)
def test_what_other_rules_cannot_do_is_explained(render_custom, rules, call, message):
    with pytest.raises(HanoiError, match=f"content/worksheets/own.md.*{message}"):
        render_custom(create_sheet_source(rules, call))
