"""A repeated SVG image is drawn once, and looks the same at each use."""

from urllib.parse import quote

import pikepdf
from pypdfium2 import PdfDocument

from tests.support import pdfs

# The stroke extends beyond the view box.
SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20" id="{}">
<path d="M0 0H40V20H0z" fill="none" stroke="red" stroke-width="4"/>
<text x="5" y="15" font-family="Source Sans" font-size="12">Peg</text></svg>"""
STYLES = ["width: 80px"] * 3 + ["width: 160px", "width: 80px; opacity: 0.5"]


def format_images(svg_ids):
    return "".join(
        f'<p><img alt="Peg" style="{style}" src="data:image/svg+xml,{quote(SVG.format(svg_id))}">'
        for style, svg_id in zip(STYLES, svg_ids, strict=True)
    )


def render_first_page(path):
    with PdfDocument(path) as pdf:
        return pdf[0].render().to_pil().tobytes()


def test_a_repeated_image_looks_like_distinct_copies(render_pdfs):
    expected = render_first_page(render_pdfs(format_images("abcde"))[0])
    path, _ = render_pdfs(format_images("aaaaa"))
    assert render_first_page(path) == expected
    assert pdfs.read_text(path).count("Peg") == len(STYLES)
    with pikepdf.open(path) as pdf:
        names = [str(item.operands[0]) for item in pikepdf.parse_content_stream(pdf.pages[0], "Do")]
    assert sorted(map(names.count, set(names))) == [1, 1, 3]
