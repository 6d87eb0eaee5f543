"""Turns a formula in a Markdown file into a Jinja filter block, so Markdown never parses TeX."""

import re

from jinja2 import nodes

from hanoi_pages.markup.math.syntax import JINJA_STRING, JINJA_VALUE, POSSIBLE_FORMULA
from hanoi_pages.templating.code_escaping import (
    RAW_BLOCK,
    SINGLE_BRACE_ANSWER,
    SINGLE_BRACE_ERROR,
    STATEMENT,
    CodeEscaper,
    escape_delimiters,
)

FORMULA_FILTER = "_typeset_formula"
JINJA_IN_TEX = re.compile(
    rf"(?P<statement>{RAW_BLOCK}|\{{%[^\n]*?%\}})|(?P<value>{JINJA_VALUE})"
    rf"|(?P<single_brace>{SINGLE_BRACE_ANSWER})|\{{(?=[{{%#])",
    re.DOTALL,
)
ARGUMENT_START = re.compile(r"(?:[\^_}\]]|\\[a-zA-Z]+)\Z")
# Even if it is misspelt, because printing it as typed might give an answer away.
FUNCTION_CALL = re.compile(r"\{\{-?\s*[a-zA-Z_][\w.]{3,}\s*\(")


def create_formula_block(tex: str, is_display: bool, line_start: str, escaper: CodeEscaper) -> str:
    """`line_start` is the source before the formula on its first line."""
    quote_depth = re.split(r"[^-+*>\s\d.)]", re.sub(STATEMENT, "", line_start))[0].count(">")
    tex = re.sub(rf"\n(?:[ \t]*>){{0,{quote_depth}}}", "\n", tex)
    if line_start.lstrip(" >").startswith("|"):
        tex = tex.replace(r"\|", "|")
    body = JINJA_IN_TEX.sub(lambda match: _escape_match(match, escaper), tex)
    body += " "  # A last { must not join the tag that follows it.
    return f"{{% filter {FORMULA_FILTER}({is_display}) %}}{body}{{% endfilter %}}"


def escape_backslashes(tag: str) -> str:
    r"""In the strings of a Jinja tag with TeX, \frac must not start with a form feed."""
    has_tex = POSSIBLE_FORMULA.search(tag) or re.search(r"\\[a-z]{2,}\{", tag)
    if not has_tex or not re.search(r"(?<!\\)\\(?!u[\da-f]{4}|n\b)[a-zA-Z(\[]", tag):
        return tag
    return re.sub(JINJA_STRING, lambda text: re.sub(r"""\\(?!["'])""", r"\\\\", text[0]), tag)


def _escape_match(match: re.Match[str], escaper: CodeEscaper) -> str:
    text = match[0]
    if match["statement"]:
        return text
    if match["single_brace"]:
        return SINGLE_BRACE_ERROR
    if not match["value"]:
        return "{% raw %}{{% endraw %}"
    is_padded, code = text[2] in " -" and text[-3] in " -", re.sub(JINJA_STRING, "", text[2:-2])
    if FUNCTION_CALL.match(text) or (is_padded and not re.search(r"[\\^{}]", code)):
        return escape_backslashes(text)
    # In \frac{{n+1}}{2}, n is TeX's even if the file has a variable of that name.
    tree = escaper.parse_template(text)
    has_long_name = tree and any(len(name.name) > 1 for name in tree.find_all(nodes.Name))
    if not has_long_name and ARGUMENT_START.search(match.string[: match.start()]):
        return escape_delimiters(text)
    return escaper.guard_value(text) if tree else escape_delimiters(text)
