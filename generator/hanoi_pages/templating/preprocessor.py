"""Prepares a Markdown file for Jinja: removes its comments, escapes its code, marks its formulas.

Every line keeps its number, so that Jinja's errors point to the right one.
"""

import re
from collections import deque
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from jinja2 import TemplateSyntaxError

from hanoi_pages.markup.math.syntax import (
    FORMULA,
    JINJA_STRING,
    JINJA_VALUE,
    UNCLOSED_FORMULA,
    strip_delimiters,
)
from hanoi_pages.markup.tokenizer import tokenize_blocks
from hanoi_pages.sources.front_matter import HTML_COMMENT
from hanoi_pages.templating.code_escaping import (
    RAW_BLOCK,
    SINGLE_BRACE_ANSWER,
    SINGLE_BRACE_ERROR,
    VALUE,
    CodeEscaper,
)
from hanoi_pages.templating.formula_source import create_formula_block, escape_backslashes

CODE_SPAN = r"(?<!`)(?P<ticks>`++)(?:(?!\n[ >]*\n).)+?(?<!`)(?P=ticks)(?!`)"
# `{#id}`, and TeX's `\frac{#1}{#2}` and `\text{# of moves}`, close with a bare brace.
NOT_A_COMMENT = r"\{#(?![#\s])[^{}\n]*(?<!#)\}|(?<=[\w}^\]])\{#[^{}\n]*(?<!#)\}"
# Google Docs exports each # with a backslash.
JINJA_COMMENT = rf"(?!{NOT_A_COMMENT})\{{#.*?#\}}|\{{\\#\s[^{{}}]*?\\#\}}"
# Obsidian's. A percentage may be typed as "50%%".
PERCENT_COMMENT_START = r"(?!(?<=\d)%%(?!\w))%%"
COMMENT = rf"{HTML_COMMENT}|{JINJA_COMMENT}|{PERCENT_COMMENT_START}.*?%%"
# A dollar sign in these is never TeX: verbatim elements, tags, alternative text and URLs.
NO_FORMULAS = (
    r"<(?P<verbatim>script|style|pre|code|kbd|svg|math|textarea)\b.*?</(?P=verbatim)>"
    r"|<[a-zA-Z][\w-]*\s+[\w-]+=[^<>]*>|!\[[^\]\n]*\]|\]\([^)\n]*\)|(?:https?://|www\.)\S+"
)
TOKEN = re.compile(
    "|".join(
        [
            r"(?P<tex>\\[a-zA-Z]+\{\{(?! )|\{\{-?[\d.]+\}\})",
            rf"\\[`<\\%$]|{RAW_BLOCK}",
            rf"(?P<jinja_tag>\{{%.*?%\}}|{JINJA_VALUE}|{VALUE})",
            rf"(?P<formula>{FORMULA})|(?P<unclosed_formula>{UNCLOSED_FORMULA})",
            rf"(?P<no_formulas>{NO_FORMULAS})",
            rf"(?P<code_span>{CODE_SPAN})",
            rf"(?P<comment>{COMMENT})",
            rf"(?P<unclosed_comment><![–—]|<!--|(?!{NOT_A_COMMENT})\{{#|{PERCENT_COMMENT_START})",
            rf"(?P<single_brace>{SINGLE_BRACE_ANSWER})",
        ]
    ),
    re.DOTALL,
)
COMMENT_ENDS = {"<": "-->", "{": "#}", "%": "%%"}
STATEMENT_BESIDE_FENCE = re.compile(r"^\{%.*?%\}(?=```|~~~)|(?<=```|~~~)\{%.*%\}$", re.MULTILINE)
MARKDOWN_ESCAPE = re.compile(rf"{JINJA_STRING}|\\(?P<sign>[-+*=_~|<>!.()\[\]])")
STRING_ESCAPE = re.compile(r"\\\\|\\(?P<sign>[-+*=_~<>!])")
TEX = re.compile(r"\$|\\[(\[a-zA-Z]")
POSSIBLE_CODE_BLOCK = re.compile(r"```|~~~|    |\t")
END_OF_LINE = re.compile(r"[ \t]*$", re.MULTILINE)


class CodeBlock(NamedTuple):
    start: int
    end: int
    is_fenced: bool
    is_math: bool


def preprocess_markdown(source: str, name: str, escaper: CodeEscaper) -> str:
    blocks = deque(_find_code_blocks(source))
    pieces, offset, formulas_start = [], 0, 0
    while True:
        token = TOKEN.search(source, offset)
        # A comment or a Jinja tag may extend into a code block, but a code span may not.
        limit = len(source) if not token else token.end() if token["code_span"] else token.start()
        if blocks and blocks[0].start <= limit:
            block = blocks.popleft()
            block = block._replace(start=max(block.start, offset), end=max(block.end, offset))
            pieces += [source[offset : block.start], _escape_block(source, block, escaper)]
            offset = block.end
        elif token and _is_plain_text(token, formulas_start):
            # What follows its first character may still hold values and comments.
            formulas_start = max(formulas_start, token.end("no_formulas"))
            pieces.append(source[offset : token.start() + 1])
            offset = token.start() + 1
        elif token:
            pieces += [source[offset : token.start()], _rewrite_token(token, name, escaper)]
            offset = token.end()
        else:
            return "".join([*pieces, source[offset:]])


def create_line_padding(line_count: int) -> str:
    """A Jinja comment that spans lines, in place of text that was removed."""
    return "{##" + "\n" * line_count + "#}"


def _find_code_blocks(source: str) -> Iterator[CodeBlock]:
    if not POSSIBLE_CODE_BLOCK.search(source):
        return
    line_offsets = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
    for token in tokenize_blocks(STATEMENT_BESIDE_FENCE.sub("", source)):
        if token.type in ("fence", "code_block") and token.map:
            start, end = line_offsets[token.map[0]], line_offsets[token.map[1]] - 1
            if token.type == "fence":
                start = source.index(token.markup, start)
                closing_tag = STATEMENT_BESIDE_FENCE.search(source, start, end)
                end = closing_tag.start() if closing_tag else end
            yield CodeBlock(start, end, token.type == "fence", token.info.strip() == "math")


def _is_plain_text(token: re.Match[str], formulas_start: int) -> bool:
    is_formula = token["formula"] or token["unclosed_formula"]
    return bool(token["no_formulas"] or (is_formula and token.start() < formulas_start))


def _escape_block(source: str, block: CodeBlock, escaper: CodeEscaper) -> str:
    code = source[block.start : block.end]
    if not (block.is_math and code.startswith(("```", "~~~"))):
        return escaper.escape_block(code, block.is_fenced)
    tex = re.sub(r"\A.*|[`~]{3,}\s*\Z", "", code)
    return _escape_formula(tex, True, _get_line_start(source, block.start), escaper)


def _escape_formula(tex: str, is_display: bool, line_start: str, escaper: CodeEscaper) -> str:
    tex = re.sub(COMMENT, lambda comment: "\n" * comment[0].count("\n"), tex, flags=re.DOTALL)
    return create_formula_block(tex, is_display, line_start, escaper)


def _rewrite_token(token: re.Match[str], name: str, escaper: CodeEscaper) -> str:
    text = token[0]
    if token["jinja_tag"]:
        return escape_backslashes(_remove_markdown_escapes(text))
    if token["formula"]:
        line_start = _get_line_start(token.string, token.start())
        return _escape_formula(*strip_delimiters(text), line_start, escaper)
    if token["code_span"]:
        return escaper.escape_span(text)
    if token["comment"]:
        # Alone on its lines, an HTML comment still separates the blocks above and below it.
        separator = "<!---->" if text[0] == "<" and _is_alone_on_lines(token) else ""
        return separator + create_line_padding(text.count("\n"))
    if token["single_brace"] and escaper.on_sheet:
        return SINGLE_BRACE_ERROR
    if token["tex"]:
        reason = f"the braces in {text} would be lost"
    elif token["unclosed_formula"]:
        reason = f"the formula that starts with {text} has no end. Close it in the same paragraph"
    elif token["unclosed_comment"]:
        reason = f"this comment has no end. Close it with {COMMENT_ENDS[text[0]]}"
    else:
        return text
    raise TemplateSyntaxError(reason, token.string.count("\n", 0, token.start()) + 1, name, name)


def _remove_markdown_escapes(tag: str) -> str:
    r"""Editors export f([3], "A -> C") as f(\[3\], "A \-\> C"). A string with TeX is unchanged."""

    def unescape_match(match: re.Match[str]) -> str:
        if match["sign"] or TEX.search(match[0]):
            return match["sign"] or match[0]
        return STRING_ESCAPE.sub(lambda escape: escape["sign"] or escape[0], match[0])

    return MARKDOWN_ESCAPE.sub(unescape_match, tag)


def _get_line_start(source: str, offset: int) -> str:
    return source[source.rfind("\n", 0, offset) + 1 : offset]


def _is_alone_on_lines(token: re.Match[str]) -> bool:
    source = token.string
    text_before = _get_line_start(source, token.start())
    return not text_before.strip(" \t>") and bool(END_OF_LINE.match(source, token.end()))
