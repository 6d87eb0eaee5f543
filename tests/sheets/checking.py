"""Compares a key with the facts that the oracle expects of it."""

import re
from functools import cache

from tests.sheets.expected import assignment, clubs, computing, middle, primary, senior, towers
from tests.sheets.expected.common import count_fewest_moves
from tests.support import keys
from tests.support.mathematics import EXPRESSION, NUMBER, evaluate_chain, parse_number
from tests.support.mathml import get_linear_text

LEVELS = {"primary": primary, "middle": middle, "senior": senior, "computing": computing}
LESSONS = {
    f"lesson-{level}{kind}": versions
    for level, module in LEVELS.items()
    for kind, versions in module.KEYS.items()
}
CLUBS = clubs.KEYS
SHEETS = [*(f"{disks}-disks" for disks in [*range(1, 16), 64]), *LESSONS, *CLUBS, "assignment"]
COUNT_STATED = re.compile(
    rf"(?i)(\d+|{'|'.join(keys.NUMBER_WORDS)}) disks (?:takes?|need) ({NUMBER}) moves"
)
FEWEST_STATED = re.compile(rf"The fewest moves for (\d+) disks is ({NUMBER})")


def get_sequences(version):
    """What the letters in a sheet's formulas stand for."""
    factor = 4 if version == "B" else 3
    return {
        "T": count_fewest_moves,
        "D": senior.count_pair_moves,
        "U": senior.create_recurrence(factor),
        "S": lambda n: n * n,
        "Q": clubs.Q,
        "R": clubs.R,
        "x": clubs.GROWTH_FACTOR,
    }


def get_expected_facts(name, page):
    if name in LESSONS | CLUBS:
        return (LESSONS | CLUBS)[name]
    if name == "assignment":
        return [assignment.expect_key()]
    disks = int(name.removesuffix("-disks"))
    if disks == 64:
        return [towers.expect_legend()]
    return [
        towers.expect_small_sheet(disks)
        if disks <= 5
        else towers.expect_large_sheet(disks, page.css(".question"))
    ]


@cache
def check_text(text, version):
    for equation in re.findall(EXPRESSION, text):
        if " = " in equation and not equation.startswith("n = "):
            evaluate_chain(equation, get_sequences(version))
    for disks, moves in COUNT_STATED.findall(text) + FEWEST_STATED.findall(text):
        expected = count_fewest_moves(int(keys.NUMBER_WORDS.get(disks.lower(), disks)))
        assert parse_number(moves) == expected, text


def check_statements(node):
    """Equations and counts that are printed anywhere, in questions as well as in answers."""
    for part in node.css("p, td, li, math"):
        check_text(get_linear_text(part), node.attributes.get("data-version"))


def iter_questions(name, page):
    """Yield each question with its sheet and its expected facts."""
    for sheet, questions in zip(page.css(".sheet"), get_expected_facts(name, page), strict=True):
        for question, expected in zip(sheet.css(".question"), questions, strict=True):
            yield sheet, question, expected


def check_question(sheet, question, expected):
    stated = keys.extract_facts(question, get_sequences(sheet.attributes.get("data-version")))
    assert stated == expected, f"{question.css_first('h2').text()}: {stated} is not {expected}"


def check_key(name, page):
    for sheet in page.css(".sheet"):
        check_statements(sheet)
    for sheet, question, expected in iter_questions(name, page):
        check_question(sheet, question, expected)
