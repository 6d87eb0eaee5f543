"""A `data-repeated` block is laid out once, and the page is the same."""

import pikepdf
import pytest
from pypdfium2 import PdfDocument

from tests.support import pdfs

BLOCKS = {
    "list": "<p>Move <b>one</b> disk.</p>\n<ul><li>First</li>\n<li>Second</li></ul>",
    "background": '<table><tr><th style="background:#ccc;border:1px solid">Cell</th></tr></table>',
    "link": '<a href="https://example.org">Link</a>',
    "longer than a page": "<p>Line</p>" * 60,
}


def format_slips(block, attribute):
    style = "display:flow-root;line-height:20px;margin:0 8px;padding:4px"
    return "".join(
        f'<section style="break-before:page"><h1>Slip {number}</h1>'
        f'<div {attribute} style="{style}">{block}</div> <p>End</p></section>'
        for number in range(3)
    )


def read_pages(path):
    with PdfDocument(path) as pdf:
        pixels = [page.render().to_pil().tobytes() for page in pdf]
    with pikepdf.open(path) as pdf:
        link_counts = [len(page.get("/Annots", [])) for page in pdf.pages]
    # PDFium extracts the text of a form XObject after that of the page.
    return pixels, link_counts, [sorted(text.split()) for text in pdfs.read_page_texts(path)]


@pytest.mark.parametrize("name", BLOCKS)
def test_repeated_blocks_look_like_blocks_laid_out_separately(render_pdfs, name):
    expected = read_pages(render_pdfs(format_slips(BLOCKS[name], ""))[0])
    assert read_pages(render_pdfs(format_slips(BLOCKS[name], "data-repeated"))[0]) == expected


def test_the_first_block_keeps_its_tags_and_the_others_have_its_text(render_pdfs):
    with pikepdf.open(render_pdfs(format_slips(BLOCKS["list"], "data-repeated"))[0]) as pdf:
        tags = [item for item in pdf.objects if isinstance(item, pikepdf.Dictionary)]
        assert sum(tag.get("/S") == "/L" for tag in tags) == 1
        texts = [str(tag.Alt) for tag in tags if "/Alt" in tag]
    assert texts == ["Move one disk. First Second"] * 2
