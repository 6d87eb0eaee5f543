"""Highlights the syntax of code blocks."""

import re

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.lexers.special import TextLexer
from pygments.token import STANDARD_TYPES
from pygments.util import ClassNotFound
from selectolax.lexbor import LexborNode

LANGUAGE_NAME = re.compile(r"[\w+#-]+")
TOKEN_CLASSES = set(STANDARD_TYPES.values())


def highlight_code(code: str, fence_info: str) -> str:
    language = LANGUAGE_NAME.search(fence_info)
    try:
        lexer = get_lexer_by_name(language[0] if language else "text", stripnl=False)
    except ClassNotFound:
        lexer = TextLexer(stripnl=False)
    return highlight(code, lexer, HtmlFormatter(cssclass="code", wrapcode=True))


def remove_highlighting(root: LexborNode) -> None:
    """Paper has no colours, and WeasyPrint would lay out each token as a box."""
    for code in root.css("div.code > pre > code"):
        for span in code.css("span[class]"):
            if span.attrs["class"] in TOKEN_CLASSES:
                span.unwrap(delete_empty=True)
