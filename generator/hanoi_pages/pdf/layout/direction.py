"""Right-to-left text. WeasyPrint supports dir="rtl", but neither dir="auto" nor <bdi>."""

import re
from unicodedata import bidirectional
from xml.etree.ElementTree import Element

from hanoi_pages.pdf.adapter.html_tree import append_text

# The Unicode blocks reserved for scripts such as Hebrew and Arabic.
RTL_CHARACTER = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
BLOCK_TAGS = {
    *("h1", "h2", "h3", "h4", "h5", "h6", "p", "ol", "ul", "li", "dt", "dd"),
    *("th", "td", "caption", "figcaption"),
}
# The attributes that hold the header and footer in print/base.html, and the header's separator.
MARGIN_ATTRIBUTES, SEPARATOR = ("data-header", "data-title"), " · "
ISOLATE, END_ISOLATE, RTL_MARK = "\u2067", "\u2069", "\u200f"


def set_directions(element: Element, inherited: str = "ltr") -> None:
    """Set each block's direction from its first strong character, like dir="auto"."""
    direction = element.get("dir", "").lower()
    if direction == "auto" or (not direction and element.tag in BLOCK_TAGS):
        direction = _detect_direction("".join(element.itertext())) or inherited
        if "rtl" in (direction, inherited):
            element.set("dir", direction)
    for name in MARGIN_ATTRIBUTES:
        if text := element.get(name):
            element.set(name, SEPARATOR.join(map(_isolate_rtl, text.split(SEPARATOR))))
    for child in element:
        set_directions(child, direction or inherited)
    if element.tag == "h1" and direction == "rtl":
        # A chapter's title is copied to the footer, which is left-to-right.
        append_text(element, RTL_MARK)


def _detect_direction(text: str) -> str | None:
    strong_types = {"L": "ltr", "R": "rtl", "AL": "rtl"}
    return next(
        filter(None, (strong_types.get(bidirectional(character)) for character in text)), None
    )


def _isolate_rtl(text: str) -> str:
    """RTL_MARK keeps trailing punctuation on the left even if the text wraps."""
    return f"{ISOLATE}{text}{RTL_MARK}{END_ISOLATE}" if _detect_direction(text) == "rtl" else text
