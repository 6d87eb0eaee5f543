"""A drawing that is replayed from cached shapes looks as WeasyPrint would draw it."""

import re
from base64 import b64encode

import pytest
from PIL import ImageChops, ImageFilter
from pypdfium2 import PdfDocument

from hanoi_pages.errors import HanoiError
from tests.support import pdfs

MARKER = 'data-shapes="" '
ROOT = 'xmlns="http://www.w3.org/2000/svg" viewBox="-5 -5 90 45" font-family="Source Sans"'
DISK = '<path d="M0 0h20v9H0z" fill="#ddd" stroke="#000"/><text x="5" y="8" font-size="9">12</text>'
SHAPES = {
    "moved": f'<g transform="translate(3 4)">{DISK}</g><g transform="translate(40 -2)">{DISK}</g>',
    "scaled": f'<g transform="translate(9 4) scale(1.5)">{DISK}</g>',
    "rotated": f'<g transform="translate(9 4) rotate(20)">{DISK}</g>',
    "centred": '<g text-anchor="middle"><text x="40" y="20">Peg</text></g><text y="35">A</text>',
    "translucent": f'<path d="M0 0h50v30z" fill="#0008"/><g opacity=".3">{DISK}</g>',
    "relative": '<rect width="50%" height="50%"/>',
    "referring": '<linearGradient id="g"><stop/><stop stop-color="red" offset="1"/>'
    '</linearGradient><rect width="60" height="30" fill="url(#g)"/>',
}


def format_image(shapes, marker=MARKER, style="width:270px"):
    payload = b64encode(f"<svg {marker}{ROOT}>{shapes}</svg>".encode()).decode()
    return f'<img alt="A drawing" style="{style}" src="data:image/svg+xml;base64,{payload}">'


def read_first_page(paths):
    """Blurred, because a viewer snaps the glyphs of a group to other pixels."""
    with PdfDocument(paths[0]) as pdf:
        image = pdf[0].render(scale=2).to_pil().convert("L").filter(ImageFilter.BoxBlur(4))
    return image, pdfs.read_text(paths[0])


def check_same_page(actual, expected):
    assert expected[0].getextrema()[0] < 200, "the page is blank"
    assert ImageChops.difference(actual[0], expected[0]).getextrema()[1] < 30
    assert actual[1] == expected[1]


@pytest.mark.parametrize("style", ["width:270px", "width:300px;height:90px"])
@pytest.mark.parametrize("name", SHAPES)
def test_a_drawing_looks_like_the_same_svg_without_the_cache(render_pdfs, name, style):
    expected = read_first_page(render_pdfs(format_image(SHAPES[name], "", style)))
    actual = read_first_page(render_pdfs(format_image(SHAPES[name], MARKER, style)))
    check_same_page(actual, expected)


@pytest.mark.parametrize("tex", [r"\frac{2^n - 1}{\sqrt{3}}", r"\sum_{k=1}^{11} \boxed{k}"])
def test_a_formula_looks_like_the_same_svg_without_the_cache(render_body, render_pdfs, tex):
    html = f'<div style="font-size:40pt">{render_body(f"${tex}$", paper="a4").inner_html}</div>'
    # The trailing space hides the image from the cache.
    uncached, image_count = re.subn(r'(base64,[^"]*")>', r'\1" >', html)
    assert image_count == 1
    check_same_page(read_first_page(render_pdfs(html)), read_first_page(render_pdfs(uncached)))


def test_a_pdf_does_not_depend_on_what_was_drawn_before(render_pdfs):
    html = "Text first " + format_image('<text y="20" font-size="11.3">first use</text>')
    first_bytes = render_pdfs(html)[0].read_bytes()
    render_pdfs("Other glyphs " + format_image('<text y="20" font-size="7">XYZ</text>'))
    assert render_pdfs(html)[0].read_bytes() == first_bytes


def test_a_missing_glyph_is_reported_each_time(render_pdfs):
    for _ in range(2):
        with pytest.raises(HanoiError, match="the fonts lack"):
            render_pdfs(format_image('<text y="20">塔</text>'))
