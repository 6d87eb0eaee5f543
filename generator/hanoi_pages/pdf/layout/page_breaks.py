"""Finds the blocks whose `break-inside: avoid` should be overridden."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from hanoi_pages.pdf.adapter.boxes import Box, Page

# A heading moves with what follows it, so a second layout that may split it would gain nothing.
HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def find_breakable_boxes(pages: list[Page]) -> Iterator[Box]:
    """Yield those that are split anyway, or leave the previous page two thirds empty."""
    by_page = [list(filter(_is_unbreakable, iter_blocks(page.children[0]))) for page in pages]
    page_counts = Counter(element for boxes in by_page for element in {b.element for b in boxes})
    yield from (box for boxes in by_page for box in boxes if page_counts[box.element] > 1)
    for previous_page, page in pairwise(pages):
        leading_blocks = list(_iter_leading_blocks(page.children[0]))
        if any(box.forces_page_break for box in leading_blocks):
            continue
        if measure_used_height(previous_page) < previous_page.height / 3:
            unbreakable = filter(_is_unbreakable, leading_blocks)
            yield from (box for box in unbreakable if box.tag not in HEADING_TAGS)


def _is_unbreakable(box: Box) -> bool:
    return box.element is not None and box.avoids_page_break


def iter_blocks(box: Box) -> Iterator[Box]:
    for child in box.children:
        if child.is_block:
            yield child
            yield from iter_blocks(child)


def _iter_leading_blocks(box: Box) -> Iterator[Box]:
    """Yield the first child, its first child and so on, while they are blocks."""
    while box.children and (box := box.children[0]).is_block:
        yield box


def measure_used_height(page: Page) -> float:
    """Measure lines and empty blocks: a block that is split extends to the bottom of the page."""
    leaves = [box for box in iter_blocks(page.children[0]) if not any(iter_blocks(box))]
    bottoms = ((box.children or [box])[-1].outer_bottom for box in leaves)
    return max(bottoms, default=0) - page.content_rect.top
