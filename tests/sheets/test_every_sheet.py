"""What holds for all our sheets, on their web pages."""

import re

import pytest

from tests.sheets.checking import CLUBS, LESSONS, SHEETS
from tests.support import keys
from tests.support.mathml import get_linear_text
from tests.support.running import LEVELS, get_text

QUIZZES = [f"lesson-{level}-quiz" for level in LEVELS]
MOVE_TABLES_TO_SOLVE = ".move-tables:not(.to-follow *)"
CLUB_SECRETS = {
    "four-pegs": {"9", "13"},
    "neighbours": {"8", "26", "27", "3ⁿ"},
    "one-way": {"15", "21", "59"},
}


def get_visible_content(page):
    pictures = [picture.attrs["aria-label"] for picture in page.css("svg")]
    return "".join(page.body.text().split()), pictures


def test_every_built_in_sheet_has_expected_facts(render_built_in):
    assert sorted(render_built_in.names) == sorted(SHEETS)


@pytest.mark.parametrize("name", SHEETS)
def test_the_sheet_is_the_key_without_its_answers(render_built_in, name):
    sheet, key = render_built_in(name, key=False), render_built_in(name)
    assert not sheet.css(".answer, .key-mark")
    assert not key.css(".answer .answer")
    for node in key.css(".answer, .key-mark"):
        node.decompose()
    assert get_visible_content(sheet) == get_visible_content(key)


@pytest.mark.parametrize("name", SHEETS)
def test_it_has_the_rules_and_its_questions_stand_alone(render_built_in, name):
    sheets = render_built_in(name).css(".sheet")
    assert sheets
    for sheet in sheets:
        assert re.search(
            "Name.*Date.*Never (put a disk on a smaller|big on small)", get_text(sheet)
        )
        assert not re.search(r"(?i)question \d|all (three|four) pegs", get_text(sheet))


@pytest.mark.parametrize(
    "name", [name for name in SHEETS if name not in ("1-disks", "2-disks", "64-disks")]
)
def test_the_sheet_does_not_print_the_counts_that_it_asks_for(render_built_in, name):
    sheet = render_built_in(name, key=False)
    # Row numbers and axis labels are evenly spaced, so they single out no count.
    for node in sheet.css(".move-table, .to-plot"):
        node.decompose()
    for formula in sheet.css("math"):
        formula.replace_with(get_linear_text(formula))
    disks = name.partition("-")[0]
    secrets = {f"{2 ** int(disks) - 1:,}"} if disks.isdigit() else {"15", "31", "2ⁿ"}
    secrets = CLUB_SECRETS.get(name, secrets)
    assert not secrets & set(re.findall(r"[\w,]*\w", sheet.body.text(separator=" ")))


def test_the_number_of_rows_does_not_give_a_count_away(render_built_in):
    names = [*SHEETS[:5], *LESSONS, *CLUBS]
    tables = [
        (name, table) for name in names for table in render_built_in(name).css(MOVE_TABLES_TO_SOLVE)
    ]
    assert {name for name, _ in tables} > set(SHEETS[:5])
    for name, table in tables:
        assert len(table.css("tbody tr")) - 2 >= len(keys.read_moves(table)) > 0, name


@pytest.mark.parametrize("name", QUIZZES)
def test_neighbours_get_different_answers_for_the_same_marks(render_built_in, name):
    one, other = (sheet.css(".question") for sheet in render_built_in(name).css(".sheet"))
    assert [q.attrs["data-marks"] for q in one] == [q.attrs["data-marks"] for q in other]
    assert sum(a == b for a, b in zip(*LESSONS[name], strict=True)) <= 1


@pytest.mark.parametrize("name", QUIZZES)
def test_every_mark_has_its_scheme_and_they_add_up(render_built_in, name):
    version_a, version_b = render_built_in(name).css(".sheet")
    for sheet in version_a, version_b:
        worths = [int(re.search(r"\d+", get_text(worth))[0]) for worth in sheet.css(".worth")]
        assert len(worths) == len(sheet.css(".question")) == len(sheet.css(".marks .answer"))
        assert sum(worths) == int(get_text(sheet.css_first(".total-marks")))


@pytest.mark.parametrize("level", LEVELS)
def test_homework_has_a_note_for_the_helper(render_built_in, level):
    assert "whoever helps at home" in get_text(
        render_built_in(f"lesson-{level}-homework").css_first(".note")
    )
