"""The lesson plans agree with their sheets."""

import re

import pytest

from tests.sheets.checking import check_statements
from tests.support.mathml import get_linear_text
from tests.support.running import LEVELS, get_cell_texts, get_text

pytestmark = pytest.mark.parametrize("level", LEVELS)


def parse_numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def test_the_minutes_add_up(render_built_in, level):
    plan = render_built_in(f"lesson-{level}-plan")
    _, *stages = get_cell_texts(plan.css_first("table"))
    stated = re.search(r"(\d+) minutes", get_text(plan.body))[1]
    assert sum(int(minutes) for minutes, _ in stages) == int(stated)


def test_each_question_has_its_time_and_a_hint(render_built_in, level):
    questions = parse_numbers(
        " ".join(map(get_text, render_built_in(f"lesson-{level}").css(".question-number")))
    )
    stages, hints = render_built_in(f"lesson-{level}-plan").css("table")
    assert parse_numbers(" ".join(map(get_text, stages.css("strong")))) == questions
    assert parse_numbers(" ".join(row[0] for row in get_cell_texts(hints))) == questions


def test_its_mathematics_is_true(render_built_in, level):
    plan = render_built_in(f"lesson-{level}-plan").css_first("article")
    plan.css_first("#usual-mistakes + ul").decompose()
    assert " = " in get_linear_text(plan) or level == "computing"
    check_statements(plan)


def test_it_names_the_weeks_sheets_and_points_to_present(render_built_in, level):
    plan = render_built_in(f"lesson-{level}-plan")
    for kind in "", "-support", "-homework", "-quiz":
        title = render_built_in(f"lesson-{level}{kind}").css_first("h1").text(deep=False).strip()
        assert title in map(get_text, plan.css("em"))
    assert [link.attrs["href"] for link in plan.css("a")] == [f"lesson-{level}-key.html#present"]
    assert "Present" in get_text(plan.body)
