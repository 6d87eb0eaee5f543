"""Adjusts a document's HTML where its layout overflows. Most documents need no adjustment.

Each function that adjusts returns whether it changed anything.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from hanoi_pages.pdf.adapter.boxes import Box, BoxKind, Page
from hanoi_pages.pdf.layout.overflow import TOLERANCE, BoxPath, Overflow
from hanoi_pages.pdf.layout.page_breaks import find_breakable_boxes
from hanoi_pages.pdf.layout.tables import can_split, split_table
from hanoi_pages.pdf.papers import POINTS_PER_PIXEL

# A number is never broken, unless it is longer than a line at MIN_FONT_SIZE.
NUMBER = re.compile(r"\W*\d[\d\W]{0,80}")
# In a table, words up to this length are never broken.
MAX_UNBROKEN_LENGTH = 24
MIN_FONT_SIZE = 8 / POINTS_PER_PIXEL
ZERO_WIDTH_SPACE = "\u200b"


def adjust_document(root: Element, pages: list[Page], overflows: list[Overflow]) -> bool:
    too_wide = [overflow for overflow in overflows if overflow.excess_width > TOLERANCE]
    too_tall = [overflow for overflow in overflows if overflow.excess_height > TOLERANCE]
    # Each element is adjusted once, for its largest overflow.
    too_wide.sort(key=lambda overflow: overflow.excess_width)
    widest = {_find_overflowing_box(overflow.path).element: overflow for overflow in too_wide}
    return any(
        [
            *_resize_page_margins(root, pages),
            *(_reduce_width(root, overflow) for overflow in widest.values()),
            *map(_reduce_height, too_tall),
            *(_add_style(box.element, "break-inside: auto") for box in find_breakable_boxes(pages)),
        ]
    )


def _add_style(element: Element | None, *declarations: str) -> bool:
    if element is None:  # Page margin boxes have no element.
        return False
    old = element.get("style", "")
    new = [f";{declaration} !important" for declaration in declarations if declaration not in old]
    element.set("style", old + "".join(new))
    return bool(new)


def _resize_page_margins(root: Element, pages: list[Page]) -> Iterator[bool]:
    """Pass the line counts of the header and the footer to defaults.css."""
    for side in "top", "bottom":
        line_count = max(page.count_margin_lines(side) for page in pages)
        yield line_count > 1 and _add_style(root, f"--{side}-lines: {line_count}")


def _find_overflowing_box(path: BoxPath) -> Box:
    return next((box for box in reversed(path) if box.kind is BoxKind.TABLE), path[-1])


def _reduce_width(root: Element, overflow: Overflow) -> bool:
    box = _find_overflowing_box(overflow.path)
    max_width = box.width - overflow.excess_width
    if box.element is None:
        return False
    if box.kind is BoxKind.TABLE:
        if _compact_table(box.element):
            return True
        if max_width > 0 and can_split(box) and not _has_wide_merged_number(box, max_width):
            return split_table(root, box.element, box.column_widths, max_width)
        return _reduce_font_size(box, max_width)
    if box.kind is BoxKind.IMAGE:
        # An image shrinks to fit its container, but an inline block grows to fit its image.
        containers = [parent for parent in overflow.path if parent.kind is BoxKind.INLINE_BLOCK]
        return any(_add_style(container.element, "max-width: 100%") for container in containers)
    if box.kind is BoxKind.TEXT:
        line = next(box for box in reversed(overflow.path) if box.kind is BoxKind.LINE)
        if NUMBER.fullmatch(box.text) and box.width > line.width / 2:
            return _reduce_font_size(box, max_width)
        return line.element is not None and _allow_word_breaks(line.element)
    return False


def _has_wide_merged_number(box: Box, max_width: float, is_merged: bool = False) -> bool:
    """Splitting cannot fit such a number: its cell would be repeated in every part."""
    if box.kind is BoxKind.TEXT:
        return is_merged and box.width > max_width and bool(NUMBER.fullmatch(box.text))
    if box.kind is BoxKind.TABLE_CELL and box.element is not None:
        is_merged = box.element.get("colspan", "1") != "1"
    return any(_has_wide_merged_number(child, max_width, is_merged) for child in box.children)


def _allow_word_breaks(block: Element) -> bool:
    descendants = block.findall(".//*")
    if _add_style(block, "overflow-wrap: anywhere"):
        for element in descendants:
            if NUMBER.fullmatch("".join(element.itertext())):
                _add_style(element, "overflow-wrap: normal")
        return True
    # WeasyPrint breaks only text that begins a line, and one word may span many elements.
    unbroken = [item for item in descendants if item.text and item.text[0] != ZERO_WIDTH_SPACE]
    for element in unbroken:
        element.text = f"{ZERO_WIDTH_SPACE}{element.text}"
    return bool(unbroken)


def _compact_table(table: Element) -> bool:
    """Size the columns to their contents, and reduce the cell padding."""
    if not _add_style(table, "table-layout: auto", "font-size: var(--wide-table-type, 1em)"):
        return False
    for cell in (element for element in table.iter() if element.tag in ("th", "td")):
        _add_style(cell, "padding-inline: .3em", "white-space: normal", "width: auto")
        words = "".join(cell.itertext()).split()
        lengths = [len(w) for w in words if len(w) <= MAX_UNBROKEN_LENGTH or NUMBER.fullmatch(w)]
        if len(lengths) < len(words):
            # Only a word that is wider than its column is broken.
            _add_style(cell, "overflow-wrap: anywhere", f"min-width: {max([16, *lengths]) + 1}ch")
    return True


def _reduce_font_size(box: Box, max_width: float) -> bool:
    size = int(10 * box.font_size * max_width / box.width) / 10
    return size >= MIN_FONT_SIZE and _add_style(box.element, f"font-size: {size}px")


def _reduce_height(overflow: Overflow) -> bool:
    """Scale down an image, or turn an inline block into a block, which can break across pages."""
    for box in overflow.path:
        if box.element is None or box.outer_height <= overflow.page.height:
            continue
        if box.kind is BoxKind.IMAGE:
            return _add_style(box.element, "max-height: 80vh", "object-fit: contain")
        if box.kind is BoxKind.INLINE_BLOCK:
            return _add_style(box.element, "display: block")
    return False
