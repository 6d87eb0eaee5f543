"""Parses Obsidian's folded callout, `> [!answer]- Title`, as the <details> that it stands for."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

FOLDED_CALLOUT = re.compile(r"\[!(?P<kind>[\w-]+)\]- *(?P<title>.*)\n?")


def add_folded_callouts(parser: MarkdownIt) -> None:
    parser.core.ruler.after("block", "folded_callout", _convert_callouts)


def _convert_callouts(state: StateCore) -> None:
    for index in reversed(range(len(state.tokens) - 2)):
        quote, _, first_text = state.tokens[index : index + 3]
        if quote.type == "blockquote_open" and (match := FOLDED_CALLOUT.match(first_text.content)):
            quote.tag, first_text.content = "details", first_text.content[match.end() :]
            title = Token("inline", "", 0, content=match["title"] or match["kind"].capitalize())
            summary = Token("summary_open", "summary", 1), title, Token("summary_close", "", -1)
            state.tokens[index + 1 : index + 1] = summary
