"""TeX in Markdown: what is a formula, what goes into it, and which mistakes stop the build."""

import pytest

from hanoi_pages.errors import HanoiError
from tests.support.rendering import SHEET


@pytest.fixture
def render_text(render_body):
    """The page's text, with each formula's alternative text in double brackets."""

    def render_text(markdown, **values):
        body = render_body("{% set n = 10 %}\n" + markdown, SHEET, **values)
        for formula in body.css("math:not(math *)"):
            formula.replace_with(f"⟦{formula.attrs['alttext']}⟧")
        return " ".join(body.text().split())

    return render_text


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        (r"$\frac{T_{n+1}}{T_n}$", "⟦Tₙ₊₁/Tₙ⟧"),
        (r"$$\frac{2^n-1}{3}$$", "⟦(2ⁿ − 1)/3⟧"),
        (r"$ x^2 $, $`y`$, the $n$th, 2$^k$", "⟦x²⟧, ⟦y⟧, the ⟦n⟧th, 2⟦ᵏ⟧"),
        (r"\(a = 1\) \[x^2\]", "⟦a = 1⟧ ⟦x²⟧"),
        (r"$a*b*c$ $a_1 + b_1$ $a<b$ $c>d$", "⟦a * b * c⟧ ⟦a₁ + b₁⟧ ⟦a < b⟧ ⟦c > d⟧"),
        ("$5$ and $10$ disks, $$ $$", "⟦5⟧ and ⟦10⟧ disks, $$ $$"),
        (r"$\begin{matrix} a & \pi & b \end{matrix}$", "⟦a, π, b⟧"),
        (r"\begin{eqnarray} a &=& 1 \\ &<& b \end{eqnarray}", "⟦a = 1 < b⟧"),
        ('{{ ["$a$", "$b$"] | listed }}', "⟦a⟧ and ⟦b⟧"),
        ("Costs $5, so $x = -1$.", "Costs $5, so ⟦x = −1⟧."),
        ("$2ⁿ − 1 ∈ ℕ$ $50%$", "⟦2ⁿ − 1 ∈ ℕ⟧ ⟦50%⟧"),  # noqa: RUF001
        (r"$\frac12 n(n+1)$ $1,023$ $(7,127)$", "⟦(1/2)n(n + 1)⟧ ⟦1,023⟧ ⟦(7, 127)⟧"),
        (r"$1 \text{ if $n$ < 2 & 5\%}$", "⟦1 if n < 2 & 5%⟧"),
        ("\\begin{align}\na &= 1 \\\\\n&= b\n\\end{align}", "⟦a = 1 = b⟧"),
        ("> $$\n> a &= 1 \\\\\n> &> b\n> $$", "⟦a = 1 > b⟧"),
        ("- ```math\n  a\n  - b\n  ```\n- c", "⟦a − b⟧ c"),
        ("| $|x|$ | $5 |\n|-|-|\n| $6 | 7$ |", "⟦|x|⟧ $5 $6 7$"),
        ("$$a {# 7 #} <!-- 7 -->\n% 7\n+ b$$", "⟦a + b⟧"),
        (r"$\frac{{n+1}}{2}$ $x^{{2}}$ $\frac{{a}^{2}}{b}$", "⟦(n + 1)/2⟧ ⟦x²⟧ ⟦a²/b⟧"),
        ("$2^{ {{ n }} }$ $2^{{ n }}$ $2^{{{ n }}}$ $2^{ {{n}} }$", "⟦2¹⁰⟧ ⟦2¹⁰⟧ ⟦2¹⁰⟧ ⟦2¹⁰⟧"),
        ("$x = {{ fewest(n) | number }}{% if n > 20 %}+1{% endif %}$", "⟦x = 1,023⟧"),
        ('$x = {{ n | counted("disk") }}$', "⟦x = 10 disks⟧"),
        (r'{{ blank("$\frac{1}{2^{n}} \times \beta$") }}', "⟦1/2ⁿ × β⟧"),
        (r'{{ blank("$\\frac{1}{2}$") }}', "⟦1/2⟧"),
        (r'{{ blank("$" ~ n ~ " \times 2^{" ~ n ~ "}$") }}', "⟦10 × 2¹⁰⟧"),
        ('{{ blank("$2^{%d}$" % n) }}', "⟦2¹⁰⟧"),
        ('{{ choose(["$a$", "$b$"], "$b$") }}', "⟦a⟧ ✓⟦b⟧"),
        ('{{ _("Is $2^{n}$ < 3?", n=n) }}', "Is ⟦2¹⁰⟧ < 3?"),
        ("{% call marks(1) %}For $T_n$.{% endcall %}", "[1 mark] For ⟦Tₙ⟧."),
    ],
)
def test_tex_is_typeset(render_text, markdown, expected):
    assert render_text(markdown, key=True) == expected


@pytest.mark.parametrize(
    "markdown",
    [
        "$5 and $10",
        "$5-$10, or $5/$6",
        "US$5 or US$6",
        "5 $ + 3 $ = 8 $",
        "Cost ($) and total ($)",
        "${{ n }}-${{ n }}",
        "$5 for adults, or 10$",
        "$HOME/$USER",
        r"\$x\$",
        r"\[2 marks\] \(a\)",
        r'\[{{ "a_b" }} marks\]',
        "`$x^2$`",
        "```\n$x^2$\n```",
        "{% raw %}$x^2${% endraw %}",
        "A <script>$a=1;$b$</script>",
        "<code>$x^2$</code>",
        "https://example.org/$x^2$/",
        "[a](https://example.org/$x$) ![$x^2$](a.png)",
        '{{ "$5 & $6" }} {{ "$" ~ n }}',
        "{{ outside_text }}",
    ],
)
def test_other_dollars_and_brackets_stay_text(render_body, markdown):
    body = render_body("{% set n = 10 %}\n" + markdown, SHEET, outside_text="$x^2$")
    assert not body.css("math")
    assert body.html.count("$") >= markdown.count("$")


@pytest.mark.parametrize(
    ("markdown", "line", "reason"),
    [
        (r"$\nosuch$", 3, r"\nosuch is not a known"),
        ("$$\na\n\\nosuch\n$$", 5, r"\nosuch is not a known"),
        ("```math\na\n\\mathno{b}\n```", 5, r"\mathno is not a known"),
        (r"$$\begin{nosuch} a \end{nosuch}$$", 3, r"\begin{nosuch} is not a known"),
        (r"$\text{\nosuch}$", 3, r"\nosuch is not a known"),
        (r"$\href{a.html}{b}$", 3, r"\href is not a known"),
        (r'{{ blank("$\nosuch$") }}', 3, r"\nosuch is not a known"),
        (r"$\frac{1}{2$", 3, "a { has no }"),
        (r"$x^2}$", 3, "a } has no {"),
        (r"$\frac{1}$", 3, "lacks an argument"),
        (r"$\left( x$", 3, "missing right"),
        ("$a & b$", 3, "separates columns"),
        (r"$\frac{1}{2} and so on", 3, "has no end"),
        ("$2^{ {{ nothing }} }$", 3, "'nothing' is undefined"),
        ("$2^{ blank(7) }$", 3, "two braces"),
        ("$2^{{blnk(7)}}$", 3, "'blnk' is undefined"),
        ("$$\na\n$$ {{ nothing }}", 5, "'nothing' is undefined"),
        pytest.param("$" + "x+" * 3000 + "x$", 3, "at most 5,000", id="too long"),
    ],
)
def test_a_mistake_stops_the_build_with_its_line(render_body, markdown, line, reason):
    with pytest.raises(HanoiError, match=f"^content/{SHEET}, line {line}: ") as error:
        render_body(f"Above.\n\n{markdown}", SHEET)
    assert reason in str(error.value)


@pytest.mark.parametrize("paper", [None, "a4"])
def test_a_blank_in_a_formula_does_not_depend_on_its_answer(render_body, paper):
    def render_sheet(answer, key):
        markdown = rf"$\frac{{ {{{{ blank({answer}) }}}} }}{{2}}$"
        return render_body(markdown, SHEET, paper=paper, key=key).html

    assert render_sheet(7, key=False) == render_sheet('"$2^n - 123456$"', key=False)
    assert "□/2" in render_sheet(7, key=False)
    assert render_sheet(7, key=True) != render_sheet(8, key=True)


def test_punctuation_stays_on_the_line_of_its_formula(render_body):
    assert render_body("($x$), so").css_first(".punctuated-math").text() == "x),"


def test_a_blank_is_as_wide_as_its_typeset_answer(render_body):
    markdown = r'{{ blank("$\left(2^{n} \times 3\right) + 1$") }} {{ blank("(2ⁿ × 3) + 1") }}'
    typeset, plain = render_body(markdown, SHEET, key=True).css(".blank")
    assert typeset.attrs["style"] == plain.attrs["style"]


@pytest.mark.parametrize("markdown", ["# On $2^n-1$\n\n", "---\ntitle: On $2^n-1$\n---\n"])
def test_titles_and_descriptions_get_the_alternative_text(render_page, markdown):
    page = render_page(markdown + r"It is $\frac{1}{2}$.")
    assert page.css_first("title").text().startswith("On 2ⁿ − 1 ·")
    assert page.css_first("nav a[href='mine.html']").text() == "On 2ⁿ − 1"
    assert page.css_first("meta[name=description]").attrs["content"] == "It is 1/2."
