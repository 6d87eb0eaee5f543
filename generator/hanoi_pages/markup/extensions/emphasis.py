"""Keeps blanks, as in "(___) and (___)", and products, as in 2*3*4, from becoming emphasis."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis

# As in ___bold italics___.
MAX_EMPHASIS_LENGTH = 3
# Neither matches the asterisks of 2*n*, *n*th or *T*(n), which are italics.
NON_OPENING_OPERATOR = re.compile(r"(?a)(?<=[\w)])\*\*?[\d(]")
NON_CLOSING_OPERATOR = re.compile(r"(?a)(?<=[\w)])\*\d|(?<=\d)\*(?:[a-zA-Z(]|\*\d)|(?<=\))\*\(")


def add_emphasis_exceptions(parser: MarkdownIt) -> None:
    parser.inline.ruler.at("emphasis", _tokenize_emphasis)


def _tokenize_emphasis(state: StateInline, silent: bool) -> bool:
    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    length = state.pos - start
    if state.src[start] == "_" and length >= MAX_EMPHASIS_LENGTH:
        precedes_word = state.src[state.pos : state.pos + 1].isalnum()
        for delimiter in state.delimiters[-length:]:
            delimiter.close &= length == MAX_EMPHASIS_LENGTH
            delimiter.open &= length == MAX_EMPHASIS_LENGTH and precedes_word
    elif state.src[start] == "*":
        for delimiter in state.delimiters[-length:]:
            delimiter.open &= not NON_OPENING_OPERATOR.match(state.src, start)
            delimiter.close &= not NON_CLOSING_OPERATOR.match(state.src, start)
    return True
