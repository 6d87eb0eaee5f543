"""A second layout doubles a document's time, so it must happen only where it can help."""

from unittest.mock import patch

import pytest

from hanoi_pages.pdf.adapter.document import HtmlDocument

TALL_BLOCK = '<div style="height: 220mm; break-inside: avoid">Tall</div>'
SHORT_BLOCK = '<div style="height: 60mm">First</div>'
LARGE_PRINT = (
    "<style>.lines div { height: 1.65em }</style>"
    '<div class="large-print"><div class="lines"><div></div></div>'
)
FOLDED_PAGE = (
    '<link rel="stylesheet" href="print/css/reading.css"><style>@page { size: A5 }</style>'
)


@pytest.mark.parametrize(
    ("body", "expected_count"),
    [
        (SHORT_BLOCK + TALL_BLOCK, 2),
        (f"{SHORT_BLOCK}<h2>Heading</h2>{TALL_BLOCK}", 1),
        (f'{FOLDED_PAGE}<p class="reading"><code class="position">{"A" * 64}</code>', 1),
        (LARGE_PRINT, 1),
        (f"{LARGE_PRINT}<p>Note", 2),
    ],
    ids=[
        "unbreakable block",
        "heading after a short page",
        "position of 64 disks",
        "large print that ends with lines",
        "large print that ends with text",
    ],
)
def test_a_document_is_laid_out_again_only_to_adjust_it(render_pdfs, body, expected_count):
    paginate = HtmlDocument.paginate
    with patch.object(HtmlDocument, "paginate", autospec=True, side_effect=paginate) as spy:
        render_pdfs(body)
    assert spy.call_count == expected_count
