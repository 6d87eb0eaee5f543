"""Makes a document safe to print double-sided.

Each <article data-version> is a part: it is laid out alone, so it has its own page numbers, and
it starts on an odd page. In a document with a `data-one-sided` element, every page does.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from hanoi_pages.pdf.adapter.document import PagedDocument

# For a custom print/base.html that has no `data-blank`.
DEFAULT_BLANK_TEXT = "This page is blank on purpose."


class Part(NamedTuple):
    # Empty for a part that is not a version, such as a key's table of answers.
    version: str
    document: PagedDocument
    # The blank page that precedes the next part, if one is needed.
    padding: list[PagedDocument]


def count_versions(root: Element) -> int:
    return sum(bool(article.get("data-version")) for article in root.iter("article"))


def paginate_parts(root: Element, paginate: Callable[[], PagedDocument]) -> Iterator[Part]:
    """`paginate` lays out the current content of `root`."""
    body = next(root.iter("body"))
    for version, is_last in _attach_each_part(body):
        document = paginate()
        if body.find(".//*[@data-one-sided]") is not None and len(document.pages) > 1:
            document = document.interleave_pages(_paginate_blank_page(body, paginate))
        needs_padding = len(document.pages) % 2 and not is_last
        yield Part(
            version, document, [_paginate_blank_page(body, paginate)] if needs_padding else []
        )


def _attach_each_part(body: Element) -> Iterator[tuple[str, bool]]:
    """Leave one part at a time in `body`, and yield its version and whether it is the last."""
    slots = [
        (parent, index, child)
        for parent in body.iter()
        for index, child in enumerate(parent)
        if child.tag == "article" and "data-version" in child.attrib
    ]
    if not slots:
        yield "", True
    for parent, index, _ in slots:
        parent[index] = Element("template")
    for number, (parent, index, article) in enumerate(slots, 1):
        version = article.attrib["data-version"]
        body.set("data-footer", f" · {article.get('data-footer', version)}" if version else "")
        parent[index] = article
        yield version, number == len(slots)
        parent[index] = Element("template")


def _paginate_blank_page(body: Element, paginate: Callable[[], PagedDocument]) -> PagedDocument:
    """The page keeps the document's header and footer. defaults.css styles it."""
    original = list(body), body.text
    page = Element("div", {"class": "blank-page"})
    page.extend(body.findall(".//*[@class='running']"))
    SubElement(page, "p").text = body.get("data-blank", DEFAULT_BLANK_TEXT)
    body[:], body.text = [page], None
    document = paginate()
    body[:], body.text = original
    return document
