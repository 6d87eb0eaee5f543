"""One layout on two papers, and custom @page rules."""

import pdfplumber
import pytest
from PIL import ImageChops
from pypdfium2 import PdfDocument

from hanoi_pages.errors import HanoiError
from tests.support import pdfs
from tests.support.running import ROOT, write_file

PAGE_CSS = (ROOT / "templates/print/css/page.css").read_text()
SQUARE = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><path d='M0 0H1V1H0z'/></svg>"
SAMPLE_HTML = f"""
<h1 id="top">Title</h1>
<p><a href="#top">Back</a></p>
<table><tr><th>Disks<td>3</table>
<img alt="A square" style="width: 50mm" src="data:image/svg+xml,{SQUARE}">
<div style="height: 30mm; background: linear-gradient(#000, #fff) 0 0 / 7mm 7mm"></div>
"""


def test_a_papers_bytes_do_not_depend_on_the_others(render_pdfs):
    a4, letter = (path.read_bytes() for path in render_pdfs(SAMPLE_HTML))
    assert [path.read_bytes() for path in render_pdfs(SAMPLE_HTML, ["letter", "a4"])] == [
        letter,
        a4,
    ]
    assert render_pdfs(SAMPLE_HTML, ["letter"])[0].read_bytes() == letter


def test_a_repeating_background_moves_with_the_page(render_pdfs):
    def render_center(path):
        with PdfDocument(path) as pdf:
            x, y = (length / 2 for length in pdf[0].get_size())
            crop = x - 250, y - 380, x - 250, y - 380
            return pdf[0].render(scale=2, crop=crop, grayscale=True).to_pil().reduce(8)

    assert ImageChops.difference(*map(render_center, render_pdfs(SAMPLE_HTML))).getextrema()[1] < 64


def test_a_figure_is_tagged_where_it_is_drawn_and_is_true_to_size(render_pdfs):
    for path in render_pdfs(SAMPLE_HTML):
        with pdfplumber.open(path) as pdf:
            [figure] = pdfplumber.structure.PDFStructTree(pdf).find_all("Figure")
            square = next(
                r for r in pdf.pages[0].rects if r["width"] == pytest.approx(50 * pdfs.MM)
            )
        drawn = [square[side] for side in ("x0", "y0", "x1", "y1")]
        assert figure.attributes["BBox"] == pytest.approx(drawn, abs=0.01)


def test_custom_margins_override_the_defaults(render_pdfs, tmp_path):
    write_file(tmp_path / "templates/print/css/page.css", PAGE_CSS + "@page { margin-left: 40mm }")
    a4, _ = render_pdfs("Hello")
    assert pdfs.read_words(a4)[0].rect.left == pytest.approx(40 * pdfs.MM)


@pytest.mark.parametrize(
    ("size", "axis_order"), [("A4", 1), ("letter", 1), ("A4 landscape", -1), ("A5", 1)]
)
def test_a_custom_size_gives_each_paper_in_that_orientation(
    render_pdfs, tmp_path, size, axis_order
):
    write_file(tmp_path / "templates/print/css/page.css", f"{PAGE_CSS} @page {{ size: {size} }}")
    a4, letter = render_pdfs("<p>Hello " * 60)
    assert set(pdfs.read_page_sizes(a4)) == {pdfs.A4[::axis_order]}
    assert set(pdfs.read_page_sizes(letter)) == {pdfs.LETTER[::axis_order]}
    assert pdfs.read_text(a4).count("Hello") == pdfs.read_text(letter).count("Hello") == 60


@pytest.mark.parametrize("size", ["A3", "legal", "250mm 250mm"])
def test_a_size_that_no_paper_holds_is_refused(render_pdfs, size):
    with pytest.raises(HanoiError, match="neither A4 nor Letter can hold"):
        render_pdfs(f"<style>@page {{ size: {size} }}</style><p>Hello")


def test_one_page_may_be_landscape(render_pdfs):
    style = "<style>@page wide { size: A4 landscape }</style>"
    _, letter = render_pdfs(f'{style}<p>Portrait<p style="page: wide">Wide')
    assert pdfs.read_page_sizes(letter) == [pdfs.LETTER, pdfs.LETTER[::-1]]


@pytest.mark.parametrize(
    ("link", "applies"),
    [
        ("<LINK HREF=mine.css REL=StyleSheet />", True),
        ("<link\nrel='next stylesheet' type=text/css media='tv, print' href='./mine.css?2'>", True),
        ("<style>@import 'mine.css';</style>", True),
        ('<style>p::after { content: "" }</style><link rel=stylesheet href=mine.css>', True),
        ('<link rel=stylesheet href=mine.css><style>p::after { content: "" }</style>', False),
        ('<!-- <link rel="stylesheet" href="mine.css"> -->', False),
        ("<link rel=stylesheet media=screen href=mine.css>", False),
        ('<link rel="alternate stylesheet" href=mine.css>', False),
    ],
)
def test_style_sheets_apply_as_in_a_browser(render_pdfs, tmp_path, link, applies):
    write_file(tmp_path / "templates/mine.css", 'p::after { content: " world" }')
    a4, _ = render_pdfs(f"{link}<p>Hello")
    assert ("Hello world" in pdfs.read_text(a4)) == applies
