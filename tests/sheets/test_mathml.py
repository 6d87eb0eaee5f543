"""The sheets typeset their formulas, and the key checker evaluates them."""

import re
from fractions import Fraction

import pytest

from tests.sheets.checking import get_sequences
from tests.sheets.expected.common import T_N, T_N_PLUS_1
from tests.support import keys


def extract_answer_facts(render_custom, tex):
    page = render_custom(f"## One\n\n{{% call lines(2) %}}\n{tex}\n{{% endcall %}}\n")
    return keys.extract_facts(page.css_first(".question"), get_sequences(None))


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        ("$2T(n - 1) + 1$", [T_N]),
        (r"$\frac{2^4 - 1}{2}$ or $\sqrt{9}$", [Fraction(15, 2), 3]),
        (r"$$T(n) = 1 + 2 + \dots + 2^{n-1}$$ 2", [T_N, 2]),
        (r"$$\begin{aligned} T(k+1) &= 2(2^k-1) + 1 \\ &= 2^{k+1}-1 \end{aligned}$$", [T_N_PLUS_1]),
        (r"$$\begin{aligned} T(2) &= 3 \\ T(3) &= 7 \end{aligned}$$", [3, 7]),
    ],
)
def test_a_typeset_formula_is_evaluated(render_custom, tex, expected):
    assert extract_answer_facts(render_custom, tex) == expected


def test_a_false_row_of_an_aligned_chain_is_rejected(render_custom):
    with pytest.raises(AssertionError, match="is false"):
        extract_answer_facts(
            render_custom, r"$$\begin{aligned} T(n) &= 2^n-1 \\ &= 2^{n-1} \end{aligned}$$"
        )


@pytest.mark.parametrize(
    "name",
    [
        *(f"lesson-senior{kind}" for kind in ("", "-support", "-homework", "-quiz", "-plan")),
        *("lesson-computing", "lesson-computing-plan"),
        *("neighbours", "neighbours-plan", "one-way", "one-way-plan"),
    ],
)
def test_every_variable_is_typeset(render_built_in, name):
    page = render_built_in(name)
    assert page.css("math")
    page.strip_tags(["math", "code", "i"])
    assert not re.findall(r"\b[nkx]\b|[ⁿᵏ]|\b[TDQRSU]\(", page.body.text(separator=" "))


@pytest.mark.parametrize(
    "name", [*(f"lesson-senior{kind}" for kind in ("", "-support", "-homework")), "one-way"]
)
def test_table_headers_have_text_outside_mathml(render_built_in, name):
    """Accessibility checkers report a header that holds only MathML as empty."""
    page = render_built_in(name)
    page.strip_tags(["math"])
    header_texts = [header.text(strip=True) for header in page.css("th")]
    assert header_texts
    assert all(header_texts)
