"""Repeats layout until the content fits the pages, or reports the first overflow."""

import gc
from xml.etree.ElementTree import Element

from hanoi_pages.errors import HanoiError
from hanoi_pages.pdf.adapter.boxes import Box, BoxKind
from hanoi_pages.pdf.adapter.document import FontSet, HtmlDocument, PagedDocument, Stylesheet
from hanoi_pages.pdf.layout.fitting import adjust_document
from hanoi_pages.pdf.layout.large_print import adjust_large_print, prepare_large_print
from hanoi_pages.pdf.layout.overflow import find_overflows

# A wide table is compacted, then split, and then its parts may need to break across pages.
MAX_ADJUSTMENTS = 5
SUBHEADING_TAGS = ("h2", "h3", "h4", "h5", "h6")


def paginate_to_fit(
    name: str, source: HtmlDocument, stylesheets: list[Stylesheet], fonts: FontSet
) -> PagedDocument:
    def paginate(may_adjust: bool) -> PagedDocument | None:
        """Return None if `source` was adjusted and must be laid out again."""
        document = source.paginate(stylesheets, fonts)
        overflows = [overflow for page in document.pages for overflow in find_overflows(page)]
        if may_adjust and (
            adjust_document(source.root, document.pages, overflows)
            or adjust_large_print(source.root, document.pages)
        ):
            return None
        if overflows:
            page, path, _, _, reason = overflows[0]
            raise HanoiError(
                f"{name}: on page {document.pages.index(page) + 1}, "
                f"{_describe_section(source.root, path[-1])}{_describe_box(path[-1])} {reason}. "
                "Make it smaller, or give it more room."
            )
        return document

    prepare_large_print(source.root)
    adjustment_count = 0
    while not (document := paginate(may_adjust=adjustment_count < MAX_ADJUSTMENTS)):
        adjustment_count += 1
        gc.collect(0)  # frees the discarded layout
    return document


def _describe_section(root: Element, box: Box) -> str:
    """Name the chapter (the last h1 before `box`) and its nearest subheading, if there are any."""
    chapter = subheading = ""
    for element in root.iter() if box.element is not None else ():
        if element.tag == "h1":
            chapter, subheading = _quote_excerpt("".join(element.itertext())), ""
        elif element.tag in SUBHEADING_TAGS:
            subheading = _quote_excerpt("".join(element.itertext()))
        if element is box.element:
            break
    return (f"in {chapter}, " if chapter else "") + (f"under {subheading}, " if subheading else "")


def _describe_box(box: Box) -> str:
    if box.kind is BoxKind.TEXT:
        return f"the text {_quote_excerpt(box.text)}"
    if box.element is None:
        return "a header or footer"
    text = box.element.get("alt") or " ".join(box.element.itertext())
    return f"the <{box.tag}> {_quote_excerpt(text)}".rstrip()


def _quote_excerpt(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text[:40]}{"…" * (len(text) > 40)}"' if text else ""
