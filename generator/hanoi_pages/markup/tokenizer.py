"""Configures markdown-it, which turns GitHub Flavored Markdown into tokens."""

from functools import cache

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.footnote import footnote_plugin

from hanoi_pages.markup.extensions.attributes import add_attribute_lists
from hanoi_pages.markup.extensions.callouts import add_folded_callouts
from hanoi_pages.markup.extensions.emphasis import add_emphasis_exceptions
from hanoi_pages.markup.extensions.links import add_link_rules
from hanoi_pages.markup.extensions.raw_html import add_raw_html_rules, find_element_names
from hanoi_pages.markup.extensions.tables import add_lossless_tables

MAX_NESTING = 40


class Tokenizer(MarkdownIt):
    """Leaves URLs as typed: they may hold placeholders, and links/ validates them later."""

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url.replace("\\_", "_")

    def normalizeLinkText(self, link: str) -> str:  # noqa: N802
        return self.normalizeLink(link)

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True


def tokenize_markdown(source: str) -> list[Token]:
    return _create_tokenizer().parse(source, {"element_names": find_element_names(source)})


def tokenize_blocks(source: str) -> list[Token]:
    """Skips inline parsing, for callers that need only each block's type and line range."""
    tokenizer = _create_tokenizer()
    tokens: list[Token] = []
    tokenizer.block.parse(source, tokenizer, {"element_names": find_element_names(source)}, tokens)
    return tokens


@cache
def _create_tokenizer() -> MarkdownIt:
    options = {"linkify": False, "typographer": True, "maxNesting": 2 * MAX_NESTING}
    tokenizer = Tokenizer("gfm-like2", options).enable("smartquotes")
    # A {% call %} body is parsed on its own, but may cite a footnote that its page defines.
    tokenizer.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    tokenizer.use(attrs_plugin, after=(), spans=True)
    tokenizer.use(add_attribute_lists).use(add_link_rules).use(add_raw_html_rules)
    tokenizer.use(add_lossless_tables).use(add_emphasis_exceptions).use(add_folded_callouts)
    tokenizer.block.ruler.before("table", "max_nesting", _parse_deep_block)
    return tokenizer


def _parse_deep_block(state: StateBlock, start_line: int, end_line: int, silent: bool) -> bool:
    """markdown-it silently drops blocks past its nesting limit, so they become text first."""
    return state.level > MAX_NESTING and rules_block.paragraph(state, start_line, end_line, silent)
