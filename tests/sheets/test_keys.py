"""Every answer on every key against the oracle, and proof that a wrong one would be noticed."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.sheets.checking import SHEETS, check_key, check_question, iter_questions
from tests.support.running import ROOT, read_page

MUTATIONS = [
    ("lesson-senior", "lessons/senior.md", "2T(n - 1) + 1", "3T(n - 1) + 2"),
    ("lesson-computing", "lessons/computing.md", "blank(0, 3)", "blank(1, 3)"),
    ("lesson-middle", "lessons/middle.md", "Double it and add one", "Treble it and add two"),
    ("6-disks", "parts/questions/busiest-disk.md", "{{ solved.tally()[1] | number }}", "999"),
    ("lesson-senior", "lessons/senior.md", "&= 2^{k+1} - 1", "&= 2^{k+1} + 1"),
    ("lesson-senior", "lessons/senior.md", "dots + 2^{n-1}", "dots + 2^n"),
    ("lesson-senior", "lessons/senior.md", "disks from B to C", "disks from A to C"),
    ("lesson-senior-support", "lessons/senior-support.md", "+ 2k + 1$. Prove", "+ 2k$. Prove"),
    ("lesson-senior-homework", "lessons/senior-homework.md", "1) + 2", "1) + 1"),
    (
        "lesson-middle-quiz",
        "lessons/middle-quiz.md",
        "is {{ fewest(known) | number }}",
        "is 128",
    ),
    ("lesson-middle-homework", "lessons/middle-homework.md", "an odd", "an even"),
    ("lesson-computing", "lessons/computing.md", "and add one", "and add two"),
    ("lesson-primary-support", "lessons/primary-support.md", '_("biggest")', '_("smallest")'),
    ("64-disks", "worksheets/legend.md", "is too low", "is too high"),
    ("4-disks", "parts/questions/tally.md", "twice as", "half as"),
    ("four-pegs", "worksheets/four-pegs.md", 'fewest(4, "classic")', "fewest(4)"),
    ("four-pegs", "worksheets/four-pegs.md", "parking(3, 5)", "parking(4, 5)"),
    ("neighbours", "worksheets/neighbours.md", "3^n - 1", "3^{n-1}"),
    ("one-way", "worksheets/one-way.md", "+ Q(n - 1) + 2", "+ R(n - 1) + 2"),
]


@pytest.mark.parametrize("name", SHEETS)
def test_the_key_matches_the_oracle(render_built_in, name):
    check_key(name, render_built_in(name))


def test_every_key_that_is_published_is_checked(site):
    pages = {path.name.removesuffix("-key.html"): path for path in site.glob("*-key.html")}
    assert len(pages) >= 25
    for name, path in pages.items():
        check_key(name, read_page(path))


@pytest.mark.parametrize(("name", "file", "right", "wrong"), MUTATIONS)
def test_a_mutated_source_fails_the_check(create_renderer, name, file, right, wrong):
    source = (ROOT / "content" / file).read_text(encoding="utf-8")
    assert right in source
    page = create_renderer({file: source.replace(right, wrong)})(name)
    with pytest.raises(AssertionError):
        check_key(name, page)


@pytest.mark.parametrize("name", [name for name in SHEETS if not re.match("1[1-5]-", name)])
def test_a_mutated_digit_in_any_answer_fails_the_check(render_built_in, name):
    """Each in turn gets a wrong last digit. Move tables are compared whole, and so are left out."""
    page, mutation_count = render_built_in(name), 0
    for sheet, question, expected in iter_questions(name, page):
        for html in iter_digit_mutations(question):
            mutation_count += 1
            with pytest.raises(AssertionError):
                check_question(sheet, LexborHTMLParser(html).css_first(".question"), expected)
    assert mutation_count


def iter_digit_mutations(question):
    answers = question.css(
        "span.answer:not(.move-table *, .marks *), .model > div, .model .formula,"
        " .answer:not(.marks *) mn"
    )
    children = [child for answer in answers for child in answer.iter(include_text=True)]
    for node in (child for child in children if child.is_text_node):
        text = node.text()
        node.insert_before("@@")
        node.insert_after("@@")
        before, _, after = question.html.split("@@")
        node.prev.decompose()
        node.next.decompose()
        for digit in re.finditer(r"\d(?![,.]?\d)", text):
            wrong_digit = (int(digit[0]) + 1) % 10
            yield f"{before}{text[: digit.start()]}{wrong_digit}{text[digit.end() :]}{after}"
