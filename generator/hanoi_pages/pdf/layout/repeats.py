"""Lays out only the first of the identical `data-repeated` blocks. The others become its image."""

from collections import defaultdict
from collections.abc import Callable
from xml.etree.ElementTree import Element, tostring

from hanoi_pages.pdf.adapter.boxes import Box
from hanoi_pages.pdf.adapter.document import HtmlDocument, PagedDocument

REPEATED = ".//*[@data-repeated]"


def replace_repeated_blocks(source: HtmlDocument, paginate: Callable[[], PagedDocument]) -> None:
    """Such blocks must all have the same width and style, and no vertical margin to collapse."""
    body = next(source.root.iter("body"))
    if not (groups := _group_identical_blocks(body)):
        return
    sample = _paginate_sample(body, {first for first, *_ in groups}, paginate)
    for first, *repeats in groups:
        boxes = [box for page in sample.pages for box in _find_boxes(page, first)]
        if len(boxes) == 1:  # Otherwise it is hidden, or split across pages.
            url, text = source.add_box_image(boxes[0]), " ".join(_get_text(first).split())
            for block in repeats:
                block[:], block.text, block.tag = [], None, "img"
                block.attrib = {"src": url, "alt": text, "style": "display:block"}


def _group_identical_blocks(body: Element) -> list[list[Element]]:
    groups = defaultdict(list)
    for block in body.iterfind(REPEATED):
        if block.find(".//a") is None:  # The links of an image could not be followed.
            groups[tostring(block).strip()].append(block)
    return [group for group in groups.values() if len(group) > 1]


def _paginate_sample(
    body: Element, blocks: set[Element], paginate: Callable[[], PagedDocument]
) -> PagedDocument:
    """Omit the children of `body` that come after all of `blocks`."""
    children = list(body)
    last_index = max(i for i, child in enumerate(children) if not blocks.isdisjoint(child.iter()))
    del body[last_index + 1 :]
    document = paginate()
    body[:] = children
    return document


def _find_boxes(box: Box, element: Element) -> list[Box]:
    """The outermost only, since an anonymous box has the element of its parent."""
    if box.element is element:
        return [box]
    return [match for child in box.children for match in _find_boxes(child, element)]


def _get_text(element: Element) -> str:
    children = "".join(_get_text(child) + (child.tail or "") for child in element)
    return element.get("alt", "") + (element.text or "") + children
