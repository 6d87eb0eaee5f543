"""The kit as docs/sheets.md describes it, and what it says to a teacher who makes a mistake."""

import re

import pytest

from hanoi_pages.errors import HanoiError
from tests.sheets.expected.common import (
    expect_allowed,
    expect_illegal_move,
    find_shortest_moves,
    list_positions_on_route,
)
from tests.support import keys, oracle, pdfs
from tests.support.running import ROOT, build_site, get_text, write_file

GUIDE = (ROOT / "docs/sheets.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```markdown\n(.*?)```", GUIDE, re.DOTALL)
SNIPPETS = re.findall(r"^\| `(\{[{%].*?\})` \|", GUIDE, re.MULTILINE)


def find_example(text):
    (example,) = (example for example in EXAMPLES if text in example)
    return example


def extract_facts(page):
    return [keys.extract_facts(question, {}) for question in page.css(".question")]


def test_the_guides_examples_print_and_it_names_the_whole_kit(tmp_path):
    every_snippet = "# All\n" + "".join(f"\n## Question\n\n{each}\n" for each in SNIPPETS)
    for number, example in enumerate([*EXAMPLES, every_snippet]):
        write_file(tmp_path / f"content/worksheets/example{number}.md", example)
    output = build_site(
        tmp_path,
        "--paper",
        "a4",
        "--only",
        "pdf/a4/example*-key.pdf",
        "--only",
        "pdf/a4/example0-*",
    )
    assert len(list(output.rglob("*-key.pdf"))) == len(EXAMPLES) + 1
    assert "63" in pdfs.read_text(output / "pdf/a4/example0-key.pdf")
    assert "63" not in pdfs.read_text(output / "pdf/a4/example0-worksheet.pdf")
    kit = (ROOT / "templates/macros/kit.html").read_text(encoding="utf-8")
    assert [name for name in re.findall(r"\b_\w+\.(\w+)", kit) if f"{name}(" not in GUIDE] == []


def test_the_guides_sheet_under_other_rules(render_custom):
    page = render_custom(find_example("A peg to spare"))
    assert extract_facts(page) == [list(oracle.search_distances("AAAA", "four-pegs")["DDDD"])]
    assert re.search("from peg A to peg D.*Three pegs need 15 moves", get_text(page.body))


def test_the_guides_quiz(render_custom):
    page = render_custom(find_example("versions: 2\n"))
    assert extract_facts(page) == [
        [31],
        ["BA", "CC", find_shortest_moves("BA")],
        [63],
        ["AB", "CC", find_shortest_moves("AB")],
    ]
    assert [get_text(total) for total in page.css(".total-marks")] == ["3", "3"]
    assert [get_text(title) for title in page.css("h1")] == ["Friday’s quiz A", "Friday’s quiz B"]


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ('solve("bca", "b")', ["BCA", "BBB", find_shortest_moves("BCA", "B")]),
        ('solve("CCA", "AAC", boards=false)', [find_shortest_moves("CCA", "AAC")]),
        ("draw_board(15, after=20000)", [oracle.get_classic_position(15, 20000)]),
        ('draw_moves("CB", "A")', list_positions_on_route("CB", "A")[1:]),
        ('allowed("ABC", 3, "a")', expect_allowed("ABC", 3, "A")),
        ("fill_gaps(2)", ["AA", find_shortest_moves("AA")]),
        (
            "find_illegal(2, wrong=2)",
            expect_illegal_move("AA", find_shortest_moves("AA") | {2: (2, "A", "B")}),
        ),
    ],
)
def test_computed_answers(render_custom, call, expected):
    assert extract_facts(render_custom(f"## One\n\n{{{{ {call} }}}}")) == [expected]


def test_the_key_says_when_there_are_two_shortest_ways(render_custom):
    assert oracle.search_distances("AB")["BA"][1] == 2
    assert "second way" in get_text(render_custom('## One\n\n{{ solve("AB", "BA") }}').body)


def test_marks_in_one_question_add_up(render_custom):
    page = render_custom(
        "## One\n\n{{ marks(2) }}\n\n{{ marks() }}\n\n## Two\n\nNo marks.", key=False
    )
    assert [q.attributes.get("data-marks") for q in page.css(".question")] == ["3", None]
    assert [get_text(worth) for worth in page.css(".worth")] == ["[2 marks]", "[1 mark]"]


def test_a_teachers_words_stay_text(render_custom):
    page = render_custom(
        '## One\n\n{{ blank("<b>") }} {{ choose(["<i>", "&"], "&") }} {{ lines(1, "<u>") }}'
    )
    assert not page.css("b, i, u")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ('solve("BAX")', "'BAX' is not a position"),
        ('board("BAX")', "'BAX' is not a position"),
        ('solve("BAC", "AB")', "AB has 2 letters"),
        ('solve("CCC")', "the start and the goal are both CCC"),
        ("solve(6)", "takes 63 moves, and a table has room for 31"),
        ("solve(64)", "from 1 to 15, not 64"),
        ("solve(0)", "from 1 to 15, not 0"),
        ("solve(3, given='one')", "given must be"),
        ("fill_gaps(3, first=8)", "first must be a whole number from 1 to 7, not 8"),
        ("fill_gaps(9, rows=500)", "rows must be a whole number from 1 to 32"),
        ("find_illegal(5, wrong=20)", "from 1 to 8, not 20"),
        ("find_illegal(5)", "'wrong' was not provided"),
        ("draw_board(3)", "'after' was not provided"),
        ("draw_board(3, after=9)", "from 1 to 7, not 9"),
        ('draw_board("AB", 1, "BA")', "2 shortest solutions"),
        ("follow(5)", "room to picture 1 to 15"),
        ("trace(5)", "4 disks at most"),
        ('three_steps("BAC")', "starts and ends as one tower"),
        ('allowed("BAC", 4, "A")', "from 1 to 3, not 4"),
        ('allowed("BAC", 1, "D")', "'D' is not a position"),
        ('fill_in("n", [1, 2], "T", [1])', "Give one answer for each"),
        ('choose(["Yes", "No"], "yes")', "not one of the choices"),
        ("lines(1000000)", "from 1 to 30"),
        ('blank(7, "wide")', "width must be a number"),
        ("marks(1.5)", "whole number"),
        ("pictured(3, across=9)", "from 1 to 4, not 9"),
        ("plot(64)", "from 3 to 10"),
        ("either(1, 2)", "versions: 2"),
    ],
)
def test_an_invalid_call_is_reported_with_its_line(render_custom, call, message):
    with pytest.raises(HanoiError) as error:
        render_custom(f"# Mine\n\n## One\n\n{{{{ {call} }}}}\n")
    assert str(error.value).startswith("content/worksheets/own.md, line 5: ")
    assert message in str(error.value)
