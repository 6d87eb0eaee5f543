"""On paper a formula is a drawing, in a font that covers school mathematics."""

import re
from base64 import b64decode

import pytest
from fontTools.ttLib import TTFont

from hanoi_pages.markup.math.drawing import FONT_PATH
from hanoi_pages.sources.overlay import BUILT_IN_ROOT

TYPED_MATHML = """<math xmlns="http://www.w3.org/1998/Math/MathML"><semantics>
<mfrac> <mrow><msup><mn>2</mn><mi>n</mi></msup> <mo>-</mo> <mn>1</mn></mrow> <mn>3</mn> </mfrac>
<annotation encoding="application/x-tex">TeX</annotation></semantics></math>"""
SCHOOL_SYMBOLS = "ₙₖᵢⱼₘₓ∈∉ℕℤℚℝℂ∴∵∪∩⊂⊆∅∀∃¬∧∨⇒⇔↦≡≅∝∠⊥∥△√∛∞∑∏∫⌊⌋⌈⌉∣∤⋯πθΔ"  # noqa: RUF001
SCHOOL_TEX = [
    r"\sqrt[3]{x} + \sqrt{2} \pm \left|\frac{a}{b}\right| \leq \lfloor x \rfloor \neq 90^\circ",
    r"\sum_{k=1}^n \binom{n}{k} \min_{k<n} \lim_{n\to\infty} \int_0^1 f'(x)\,\mathrm{d}x + {}^nC_r",
    r"\begin{cases} 1 & \text{für } n \in \mathbb N \\ \dfrac12 & \textbf{else} \end{cases}",
    r"\overline{AB} \vec v \hat x \tilde y \bar z \dot 3 \underbrace{1+1}_2 \overbrace{2}^3",
    r"\therefore \implies \iff \equiv \pmod 3 \nmid \not\in \ldots \checkmark \square \sim \N",
    r"\boxed{3} \cancel{2} \big( \Big\} \mathbf{v} \mathcal{O} \alpha \Delta \epsilon \phi \$ \%",
    r"\begin{array}{c|c} a & \\ \hline & 2 \end{array} \begin{pmatrix} 1 \\ 2 \end{pmatrix}",
]


def get_ems(image, name):
    return float(re.search(rf"(?<![\w-]){name}:(-?[\d.]+)em", image.attrs["style"])[1])


def decode_svg(image):
    return b64decode(image.attrs["src"].partition(",")[2]).decode()


def test_typed_mathml_is_drawn_as_tex_is(render_body):
    typed, tex = render_body(TYPED_MATHML + r" $\frac{2^n-1}{3}$", paper="a4").css("img")
    assert typed.attrs["alt"] == tex.attrs["alt"] == "(2ⁿ − 1)/3"
    assert get_ems(typed, "width") == pytest.approx(get_ems(tex, "width"), abs=0.1)
    assert decode_svg(typed).count("<path") == len("2n−13")


def test_a_drawing_is_sized_in_ems_and_set_on_the_baseline(render_body):
    digit, subscript = render_body("$1$ $T_n$", paper="a4").css("img")
    assert get_ems(digit, "width") == pytest.approx(0.5, abs=0.1)
    assert get_ems(digit, "vertical-align") == pytest.approx(0, abs=0.04)
    assert get_ems(subscript, "vertical-align") < -0.15


@pytest.mark.parametrize("tex", SCHOOL_TEX)
def test_school_mathematics_is_drawn(render_body, tex):
    (image,) = render_body(f"$${tex}$$", paper="a4").css("img")
    assert 3 < get_ems(image, "width") < 30


def test_an_array_keeps_its_lines(render_body):
    image = render_body(r"$\begin{array}{c|c} a & b \\ \hline 1 & 2 \end{array}$", paper="a4")
    assert re.search(r'd="M[-\d ]+H\d+M[-\d ]+V', decode_svg(image.css_first("img")))


def test_a_formula_is_bold_where_its_text_is(render_body):
    images = render_body("## *$x$*\n\n| $x$ |\n|-|\n| $x$ |", paper="a4").css("img")
    assert ["stroke-linejoin" in decode_svg(image) for image in images] == [True, True, False]


def test_a_formula_in_another_script_is_printed_as_text(render_body):
    assert render_body(r"$2^n \text{ 回}$", paper="a4").text().strip() == "2ⁿ 回"


@pytest.mark.parametrize(
    "path", [FONT_PATH, BUILT_IN_ROOT / "templates/static/fonts/HanoiMath-Regular.ttf.woff2"]
)
def test_the_font_has_school_symbols_and_the_line_metrics_of_source_sans(path):
    with TTFont(path) as font, TTFont(FONT_PATH.with_name("SourceSans3-Regular.ttf")) as text_font:
        assert {c for c in SCHOOL_SYMBOLS if ord(c) not in font.getBestCmap()} == set()
        assert font["hhea"].ascent == text_font["hhea"].ascent
        assert font["hhea"].descent == text_font["hhea"].descent
