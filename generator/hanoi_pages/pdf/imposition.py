"""Arranges half-size pages two to a side, in order for folding and stapling."""

from io import BytesIO

from pikepdf import Name, Object, Page, Pdf, Rectangle

from hanoi_pages.pdf.assembly import save_pdf
from hanoi_pages.pdf.papers import Size

PAGES_PER_SHEET = 4


def impose_booklet(pdf: bytes, paper: Size) -> bytes:
    """`pdf` has one half-size page in the centre of each `paper`.

    Its last page is the back cover. The one before that is repeated, or dropped, as padding.
    """
    width, height = paper.height / 2, paper.width
    left, bottom = (paper.width - width) / 2, (paper.height - height) / 2
    with Pdf.open(BytesIO(pdf)) as source, Pdf.new() as imposed:
        for page in source.pages:
            page.trimbox = Rectangle(left, bottom, left + width, bottom + height).as_array()
        *forms, padding, back_cover = (
            imposed.copy_foreign(page.as_form_xobject()) for page in source.pages
        )
        forms += [padding] * (-(len(forms) + 1) % PAGES_PER_SHEET) + [back_cover]
        for page_indexes in list_spreads(len(forms)):
            side = imposed.add_blank_page(page_size=(2 * width, height))
            for x, page_index in zip((0, width), page_indexes, strict=True):
                _place_page(side, forms[page_index], Rectangle(x, 0, x + width, height))
        return save_pdf(imposed, source)


def list_spreads(page_count: int) -> list[tuple[int, int]]:
    """The left and right page index of each side, from the outside of the outermost sheet."""
    spreads = [(page_count - 1 - index, index) for index in range(page_count // 2)]
    return [
        (right, left) if index % 2 else (left, right) for index, (left, right) in enumerate(spreads)
    ]


def _place_page(side: Page, form: Object, area: Rectangle) -> None:
    """pikepdf's `add_overlay` would give the page a random name, and builds must be repeatable."""
    name = side.add_resource(form, Name.XObject, Name(f"/Page{round(area.llx)}"))
    side.contents_add(
        side.calc_form_xobject_placement(
            form, name, area, invert_transformations=True, allow_shrink=False, allow_expand=False
        )
    )
