"""Wraps formulas in the elements that math.css needs to lay them out on screen."""

import re

from markupsafe import escape
from selectolax.lexbor import LexborNode

from hanoi_pages.markup import dom

# In characters. A longer formula may be wider than a phone.
MAX_NARROW_LENGTH = 32
CLOSING_PUNCTUATION = re.compile(r"(?:\xa0?[.,;:!?)\]’”»])+")


def wrap_formulas(root: LexborNode) -> None:
    for formula in root.css("math:not(math *)"):
        html = formula.html
        # Firefox cannot scroll a <math> element itself.
        if formula.attributes.get("display") == "block":
            html = f'<span class="display-math" tabindex="0">{html}</span>'
        elif len(formula.attrs["alttext"] or "") > MAX_NARROW_LENGTH:
            html = f'<span class="wide-math" tabindex="0">{html}</span>'
        elif punctuation := _pop_punctuation(formula.next):
            html = f'<span class="punctuated-math">{html}{escape(punctuation)}</span>'
        formula.replace_with(dom.create_element(html or ""))


def _pop_punctuation(node: LexborNode | None) -> str:
    """Chromium would start a line with it."""
    if not (node and node.is_text_node and (match := CLOSING_PUNCTUATION.match(node.text()))):
        return ""
    node.replace_with(node.text()[match.end() :])
    return match[0]
