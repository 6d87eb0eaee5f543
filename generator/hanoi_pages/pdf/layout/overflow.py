"""Finds content that is painted out of bounds on a page. WeasyPrint does not report it."""

from collections.abc import Iterator
from typing import NamedTuple

from hanoi_pages.pdf.adapter.boxes import Box, BoxKind, Page, Rect

# In pixels. Half of a table's outer border may lie outside the table.
TOLERANCE = 1

# A box's ancestors below the page, outermost first, and then the box.
type BoxPath = tuple[Box, ...]
# A rectangle that content must stay within, and the error text for content that does not.
type Boundary = tuple[Rect, str]


class Overflow(NamedTuple):
    page: Page
    path: BoxPath
    excess_width: float
    excess_height: float
    reason: str


def find_overflows(page: Page) -> Iterator[Overflow]:
    for box in page.children:
        limit = page.paper_rect if box.kind is BoxKind.PAGE_MARGIN else page.content_rect
        yield from _check_subtree(page, (box,), ((limit, "runs off the page"),))


def _check_subtree(
    page: Page, path: BoxPath, boundaries: tuple[Boundary, ...]
) -> Iterator[Overflow]:
    box = path[-1]
    if box.tag.endswith("::marker"):  # List markers are outside their list by design.
        return
    if bounds := _get_painted_bounds(box):
        bounds = _apply_transforms(bounds, path)
        for limit, reason in boundaries:
            excess_width = max(limit.left - bounds.left, bounds.right - limit.right)
            excess_height = max(limit.top - bounds.top, bounds.bottom - limit.bottom)
            if max(excess_width, excess_height) > TOLERANCE:
                yield Overflow(page, path, excess_width, excess_height, reason)
    if box.kind is BoxKind.TABLE_CELL or box.clips_content:
        reason = "is cut off" if box.clips_content else "runs out of its cell"
        boundaries += ((_apply_transforms(box.border_rect, path), reason),)
    for child in box.children:
        yield from _check_subtree(page, (*path, child), boundaries)


def _get_painted_bounds(box: Box) -> Rect | None:
    if box.kind is BoxKind.LINE or not box.is_visible:
        return None
    if box.kind is BoxKind.TEXT:
        return _get_text_bounds(box)
    if not (box.kind is BoxKind.IMAGE or box.has_border_or_background):
        return None
    bounds = box.border_rect
    if box.kind is BoxKind.INLINE:
        # An inline box's border extends above and below its line, which is not an overflow.
        center = (bounds.top + bounds.bottom) / 2
        return bounds._replace(top=center, bottom=center)
    return bounds


def _get_text_bounds(box: Box) -> Rect | None:
    """Return the bounds from the baseline to the x-height, without trailing spaces."""
    text, em, (x, y) = box.text.rstrip(), box.font_size, box.baseline_origin
    width = max(0, box.width - em * (len(box.text) - len(text)))
    return Rect.from_size(x, y - em / 2, width, em / 2) if text else None


def _apply_transforms(rect: Rect, path: BoxPath) -> Rect:
    for box in reversed(path):
        rect = box.apply_transform(rect)
    return rect
