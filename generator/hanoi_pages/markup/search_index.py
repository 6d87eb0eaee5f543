"""Extracts the text of built pages, by section, for search.js."""

import json
import re
from collections.abc import Mapping
from html import unescape
from urllib.parse import quote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from hanoi_pages.markup import dom
from hanoi_pages.markup.math.linear import replace_formulas_with_text

# A school's page may hide an answer in a closed <details>.
ANSWERS = ".answer, .watch, details:not([open]), [hidden]"
CONTROLS_AND_FIGURES = (
    "svg, script, style, template, nav, form, button, .buttons, .controls, .needs-script"
)
# These repeat other pages, which may be for staff only.
LISTS_OF_PAGES = ".cards, .variant-cards, .chapter-list"
SHEET_BOILERPLATE = ".sheet ~ .sheet, .sheet .rules, .name-and-date, .version, .question-number"
SEPARATED = "p, div, li, dt, dd, th, td, br, pre, figcaption, section, h4, h5, h6, small, .links a"
# Unlike the <h1>, it tells a chapter from its worksheet. The site's title follows the last dot.
TITLE = re.compile("<title>([^<]*) · ".encode())
SECTION_HEADINGS = "h1, h2, h3"
# Delimits the fields in a page's text. Unicode reserves this noncharacter for internal use.
DELIMITER = "\ufdd0"


def create_search_index(pages: Mapping[str, bytes]) -> bytes:
    """A script, because a page on file:// cannot fetch JSON."""
    index = {quote(path): _extract_sections(html) for path, html in pages.items()}
    text = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    return f"globalThis.SEARCH_INDEX = {text};\n".encode()


def _extract_sections(html: bytes) -> list[list[str]]:
    """The id, heading and text of each section. The first heading is the page's title."""
    # The menu lists every page, so parsing it on each page would take quadratic time.
    tree = LexborHTMLParser(html[max(html.find(b"<main"), 0) :])
    root = tree.css_first("main") or tree.css_first("body")
    for selector in ANSWERS, CONTROLS_AND_FIGURES, LISTS_OF_PAGES, SHEET_BOILERPLATE:
        dom.remove_elements(root, selector)
    replace_formulas_with_text(root)
    for node in root.css(SEPARATED):
        node.insert_before(" ")
        node.insert_after(" ")
    for heading in root.css(SECTION_HEADINGS):
        heading.insert_before(f"{DELIMITER}{_find_section_id(heading)}{DELIMITER}")
        heading.insert_after(DELIMITER)
    fields = [" ".join(field.split()) for field in root.text().split(DELIMITER)[1:]]
    if fields and (title := TITLE.search(html)):
        fields[1] = unescape(title[1].decode())
    return [fields[index : index + 3] for index in range(0, len(fields), 3)]


def _find_section_id(heading: LexborNode) -> str:
    """A layout may move a heading's id to an element around it."""
    node: LexborNode | None = heading
    while node and node.tag not in ("h1", "main"):
        if node.id:
            return node.id
        node = node.parent
    return ""
