"""Finds the translatable messages in a Markdown template: paragraphs, headings, items and cells."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from markdown_it.common.html_blocks import block_names

from hanoi_pages.i18n.messages import TAG, WORDLESS, Placeholders
from hanoi_pages.markup.extensions.attributes import ATTRIBUTE_LIST
from hanoi_pages.markup.math.syntax import FORMULA, JINJA_VALUE
from hanoi_pages.markup.tokenizer import tokenize_blocks
from hanoi_pages.templating.preprocessor import CODE_SPAN, COMMENT

VALUE = r"\{\{.*?\}\}"
DESTINATION = rf"\](?:\((?:{VALUE}|[^()\n]|\([^()\n]*\))*\)|\[[^\]\n]*\])"
# All that is not text. No message crosses a `boundary`. The rest become placeholders, whose names
# are part of the messages in users' PO files.
MARKUP_PATTERNS = {
    "formula": r"\{%\W*raw\W*?%\}(?:(?!\n\n).)*?\{%\W*endraw\W*?%\}|\{\w+\}"
    rf"|{FORMULA}",
    "boundary": r"^[ >]*(?P<fence>```+|~~~+)[^`\n]*\n.*?^[ >]*(?P=fence)"
    r"|\{%\W*if in_english\W*?%\}.*?\{%\W*(?:else|endif)\W*?%\}|\{%\W*raw\b.*?endraw\W*?%\}"
    rf"|\{{%.*?%\}}|{COMMENT}|(?<=\s){ATTRIBUTE_LIST.pattern}|^ {{0,3}}\[[^^\]\n]+\]:[^\n]*"
    r"|<(?P<verbatim>pre|script|style|svg|textarea)\b.*?</(?P=verbatim)>"
    rf"|(?=</?(?:{'|'.join(block_names)})\b){TAG}",
    "value": f"{JINJA_VALUE}|{VALUE}",
    "code": CODE_SPAN,
    "address": rf"\[[\w.-]+\.\w+/[^\]\s]*{DESTINATION}|<\w+:[^\s<>]+>"
    r"|\b(?:https?://|www\.)[^\s<]*[\w/]|(?<![\w.+-])[\w.+-]++@[\w.-]+\w",
    "tag": f"{WORDLESS}|{TAG}",
    "note": r"\[\^[^\]\s]+\](?!:)",
    "link": r"!?\[(?=(?:[^\[\]]|\[[^\[\]]*\])*+\][(\[])",
    "end_link": DESTINATION,
    "br": r"(?:(?<! ) {2,}|\\)\n(?=[ >]*[^\s>#*+\d-])",
    "gap": r"_{3,}",
    "sign": rf"\\[^\w\s]|&#?\w+;|{ATTRIBUTE_LIST.pattern}",
}
MARKUP = re.compile(
    "|".join(f"(?P<{name}>{pattern})" for name, pattern in MARKUP_PATTERNS.items()),
    re.DOTALL | re.MULTILINE,
)
# In the masked source, these replace each character of a boundary, and of any other markup.
BOUNDARY_MASK, MARKUP_MASK = "\x01", "\x02"
BLOCK_MARKERS = re.compile(
    rf"(?:[\s>{BOUNDARY_MASK}]|[-+*]\s|\d+[.)]\s|#+\s|\[\^[^\]\s]+\]:|\[[ xX]\]\s|\[![a-zA-Z]+\])*"
)
# A run of text in each type of block, without surrounding spaces or a heading's closing hashes.
TEXT_RUNS = {
    block_type: re.compile(rf"(?=[^\s>])[^{BOUNDARY_MASK}{separators}]*{last_character}")
    for block_type, separators, last_character in [
        ("paragraph_open", "", rf"[^\s{BOUNDARY_MASK}]"),
        ("heading_open", r"\n", rf"(?:[^\s#{BOUNDARY_MASK}]|(?<=\w)#)"),
        ("table_open", r"|\n", rf"[^\s|{BOUNDARY_MASK}]"),
    ]
}
WORD = re.compile(r"[^\W\d_⁰-ₜᵏ¹²³]{2}")


class Paragraph(NamedTuple):
    start: int
    end: int
    text: str
    # The source that each placeholder in `text` stands for.
    placeholders: dict[str, str]
    is_heading: bool


def find_paragraphs(source: str) -> Iterator[Paragraph]:
    masked = MARKUP.sub(_mask_markup, source)
    line_offsets = [0, *accumulate(len(line) + 1 for line in masked.split("\n"))]
    # A heading or a list item may follow a Jinja statement on its line.
    for token in tokenize_blocks(re.sub(f"(?m)^{BOUNDARY_MASK}++(?=.)", "", masked)):
        if token.type in TEXT_RUNS and token.map:
            start, end = line_offsets[token.map[0]], line_offsets[token.map[1]] - 1
            markers = BLOCK_MARKERS.match(masked, start, end)
            for run in TEXT_RUNS[token.type].finditer(masked, markers.end() if markers else 0, end):
                if WORD.search(run[0]):
                    text, placeholders = _replace_markup(source[run.start() : run.end()])
                    yield Paragraph(*run.span(), text, placeholders, token.type == "heading_open")


def _mask_markup(markup: re.Match[str]) -> str:
    return (BOUNDARY_MASK if markup["boundary"] else MARKUP_MASK) * len(markup[0])


def _replace_markup(raw_text: str) -> tuple[str, dict[str, str]]:
    placeholders = Placeholders()

    def add_placeholder(markup: re.Match[str]) -> str:
        match markup.lastgroup:
            case "tag":
                return placeholders.add_tag(markup[0])
            case "link":
                return placeholders.add_start("link", markup[0])
            case "end_link":
                return placeholders.add_end("link", markup[0])
            case "value":
                return placeholders.add_single(_derive_placeholder_name(markup[0]), markup[0])
        return placeholders.add_single(markup.lastgroup or "", markup[0])

    return re.sub(
        r" *\n[ >]*| +", " ", MARKUP.sub(add_placeholder, raw_text)
    ), placeholders.source_by_name


def _derive_placeholder_name(value: str) -> str:
    """`count` for {{ solved.count | number }}, and `blank` for {{ blank(7) }}."""
    expression, removed_count = re.sub(r"\"[^\"]*\"|'[^']*'", "", value), 1
    while removed_count:
        expression, removed_count = re.subn(r"(?<=\w)(\([^()]*\)|\[[^\[\]]*\])", "", expression)
    path = re.search(r"\b(?!if\b)[a-zA-Z]\w*(\.\w+)*", expression)
    return path[0].rpartition(".")[2] if path else "words"
