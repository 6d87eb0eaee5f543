"""Tells HTML from text in angle brackets, such as "Write <your name> here" or "List<Disk>"."""

import re

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import getLine
from markdown_it.rules_inline import StateInline

TAG = re.compile(
    r"""</?(?P<name>[a-zA-Z][\w:-]*)(?P<attributes>\s(?:"[^"<]*"|'[^'<]*'|[^<>])*+)?/?>"""
)
CLOSING_TAG = re.compile(r"</([a-zA-Z][\w:-]*)\s*>")
VALUED_ATTRIBUTE = re.compile(r"""(?:\s+[\w-]+)*?\s+[\w:.-]+\s*=\s*["'\S]""")
BOOLEAN_ATTRIBUTES = re.compile(
    r"(?:\s+(?:allowfullscreen|async|autoplay|checked|controls|defer|disabled|download|hidden|loop"
    r"|markdown|muted|open|playsinline|readonly|required|reversed|selected|data-[\w-]+))*\s*",
    re.IGNORECASE,
)
ALWAYS_ELEMENTS = {
    *("br", "hr", "wbr", "p", "div", "details", "li", "dd", "dt"),
    *("thead", "tbody", "tr", "td", "th"),
}
VERBATIM_START = re.compile(r"<(?:[!?]|(?:pre|script|style|textarea)\b)", re.IGNORECASE)
ATX_HEADING = re.compile(r"#{1,6}\s")
# Browsers do not display the children of these, so an unclosed one would hide the rest of the page.
EMBED = re.compile(
    r"<(audio|canvas|iframe|object|select|textarea|video)\b[^<>]*>(?:\s*<(?:source|track)\b[^<>]*>)*",
    re.IGNORECASE,
)


def add_raw_html_rules(parser: MarkdownIt) -> None:
    parser.block.ruler.before("code", "indented_html", _parse_indented_html)
    interrupted_rules = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.at("html_block", _parse_html_block, {"alt": interrupted_rules})
    parser.inline.ruler.at("html_inline", _parse_inline_html)


def find_element_names(source: str) -> set[str]:
    """The tag names that count as HTML in `source` even with no attribute."""
    return ALWAYS_ELEMENTS | {name.lower() for name in CLOSING_TAG.findall(source)}


def close_embeds(html: str) -> str:
    def close_embed(tag: re.Match[str]) -> str:
        next_tag = re.compile(rf"<(/?){tag[1]}\b", re.IGNORECASE).search(html, tag.end())
        return tag[0] if next_tag and next_tag[1] else f"{tag[0]}</{tag[1]}>"

    return EMBED.sub(close_embed, html)


def _is_text(tag: re.Match[str] | None, element_names: set[str]) -> bool:
    if not tag or tag[0].endswith("/>") or VALUED_ATTRIBUTE.match(tag["attributes"] or ""):
        return False
    is_element = tag["name"].lower() in element_names
    return not (is_element and BOOLEAN_ATTRIBUTES.fullmatch(tag["attributes"] or ""))


def _parse_inline_html(state: StateInline, silent: bool) -> bool:
    is_text = _is_text(TAG.match(state.src, state.pos), state.env["element_names"])
    return not is_text and rules_inline.html_inline(state, silent)


def _parse_html_block(state: StateBlock, start_line: int, end_line: int, silent: bool) -> bool:
    line, names = getLine(state, start_line), state.env["element_names"]
    if not line.startswith("<") or _is_text(TAG.match(line), names):
        return False
    if silent or VERBATIM_START.match(line):
        return rules_block.html_block(state, start_line, end_line, silent)
    if not rules_block.html_block(state, start_line, _find_end(state, start_line, end_line), False):
        return False
    token = state.tokens[-1]
    token.content = TAG.sub(
        lambda tag: f"&lt;{tag[0][1:]}" if _is_text(tag, names) else tag[0], token.content
    )
    return True


def _find_end(state: StateBlock, start_line: int, end_line: int) -> int:
    """A heading ends the block too, or a question directly under a tag would be lost."""
    lines = range(start_line + 1, end_line)
    ends = (line for line in lines if state.isEmpty(line) or _is_heading(state, line))
    return next(ends, end_line)


def _is_heading(state: StateBlock, line: int) -> bool:
    return not state.is_code_block(line) and bool(ATX_HEADING.match(getLine(state, line)))


def _parse_indented_html(state: StateBlock, start_line: int, end_line: int, silent: bool) -> bool:
    """A Jinja loop leaves blank lines between indented tags, and a comment may hold an answer."""
    if not state.is_code_block(start_line):
        return False
    follows_html = state.tokens and state.tokens[-1].type == "html_block"
    if not getLine(state, start_line).startswith("<" if follows_html else "<!--"):
        return False
    state.line = _find_end(state, start_line, end_line) if follows_html else start_line + 1
    token = state.push("html_block", "", 0)
    token.content = state.getLines(start_line, state.line, state.blkIndent, True)
    return True
