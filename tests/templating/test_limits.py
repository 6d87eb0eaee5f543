"""A template that would not end, or would print Python's internals, is an error at its line."""

import pytest

from hanoi_pages.errors import HanoiError
from tests.support.rendering import SHEET

REPEATED_ASSIGNMENT = (
    "{% set n = namespace(x=START) %}"
    "{% for _ in range(64) %}{% set n.x = n.x OPERATOR n.x %}{% endfor %}"
)


@pytest.mark.parametrize(
    ("markdown", "reason"),
    [
        ("{% for n in range(10**9) %}{% endfor %}", "The limit is 100,000"),
        ("{{ range(10**9) | sum }}", "The limit is 100,000"),
        ("{{ range(2**64) | random }}", "up to 18 digits"),
        ("{% for a in range(999) %}{% for b in range(999) %}{% endfor %}{% endfor %}", "100,000"),
        ("{% macro f(n) %}{{ f(n - 1) ~ f(n - 1) if n }}{% endmacro %}{{ f(30) }}", "100,000"),
        ("{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "without end"),
        ("{{ 9 ** (9 ** 9) }}", "too large"),
        ('{{ "x" * 10**10 }}', "up to 100,000"),
        ("{% for a in 'ab' %}{% for b in range(99999) if 0 %}{% endfor %}{% endfor %}", "100,000"),
        (REPEATED_ASSIGNMENT.replace("START", "2").replace("OPERATOR", "*"), "too large"),
        (REPEATED_ASSIGNMENT.replace("START", "ratio(1, 2)").replace("OPERATOR", "*"), "too large"),
        (REPEATED_ASSIGNMENT.replace("START", "[1]").replace("OPERATOR", "+"), "up to 1,000,000"),
        (REPEATED_ASSIGNMENT.replace("START", "'a'").replace("OPERATOR", "~"), "up to 1,000,000"),
        ("{{ 2.0 ** 5000 }}", "a value is too large"),
        ("{{ blank(2^3) }}", "write ** for a power"),
        ("{% call answer() %}7{% endcall %}", "answer() cannot follow `call`"),
        ("{{ 10 | random }}", "a list or a range"),
        ("{{ [] | random }}", "at least one choice"),
        ("{{ fewest }}", "a function cannot be printed"),
        ("{{ blank(fewest) }}", "a function cannot be printed"),
        ('{{ blank("T = " ~ fewest) }}', "a function cannot be printed"),
        ("{{ answer(puzzle(3)) }}", "a whole Puzzle cannot be printed"),
        ('{{ blank([1, 2] | map("fewest")) }}', "a sequence cannot be printed"),
        ("{{ blank(1,023) }}", "no commas"),
    ],
)
def test_error_names_the_line_and_the_cause(render_body, markdown, reason):
    with pytest.raises(HanoiError, match=r"^content/worksheets/mine\.md, line 3: ") as error:
        render_body(f"# Mine\n\n{markdown}", SHEET, key=True)
    assert reason in str(error.value)


def test_a_very_long_paragraph_is_rendered_whole(render_body):
    lines = (f'Move *{n}*: "a" {{{{ {n} }}}} `b` www.c.org ___' for n in range(3000))
    paragraph = render_body("\n".join(lines), SHEET).css_first("p")
    assert [len(paragraph.css(tag)) for tag in ("em", "code", "a", ".blank")] == [3000] * 4
