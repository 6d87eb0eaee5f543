"""Tokenizes attribute lists: our `{: .aim }`, and the `{#id}` that word processors export."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

# Without the colon each item must be an attribute, so that "the set {1, 2, 3}" stays text.
ITEM = r"""(?:#[^\s{}]+|\.[a-zA-Z][\w-]*|[\w-]+="[^"]*"|(?:width|height)=[\w.%]+)"""
ATTRIBUTE_LIST = re.compile(rf"\{{(?:: *[^}}\n ][^}}\n]*| *{ITEM}(?:\s+{ITEM})* *)\}}")


def add_attribute_lists(parser: MarkdownIt) -> None:
    parser.inline.ruler.push("attribute_list", _parse_attribute_list)


def _parse_attribute_list(state: StateInline, silent: bool) -> bool:
    if not (match := ATTRIBUTE_LIST.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("attribute_list", "", 0).content = match[0]
    state.pos = match.end()
    return True
