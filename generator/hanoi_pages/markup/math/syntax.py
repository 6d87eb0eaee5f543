"""Regular expressions that find formulas in Markdown, and tell them from prices and escapes."""

import re

JINJA_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+')"""
# A string in a Jinja value may contain TeX's braces.
JINJA_VALUE = rf"\{{\{{(?!\{{)(?:{JINJA_STRING}|(?!\{{\{{|\}}\}})[^$])*+\}}\}}"
TEXT_COMMAND = re.compile(
    r"\\(?P<command>text(?:bf|it|rm|sf|tt|up|normal)?|[mh]box|emph)\s*"
    r"\{(?P<text>(?:\\.|[^{}\\]|\{[^{}]*\})*+)\}"
)
DISPLAY_ENVIRONMENT = r"(?:align|alignat|eqnarray|equation|flalign|gather|multline)\*?"

_SOFT_BREAK = r"\n(?![ \t>]*(?:\n|\Z))"
# In a table, a formula stays within its cell.
_CELL_END = r" \| (?=[^\n]*\| *(?:\n|\Z))|</"
_TEXT = rf"\\(?:text|mbox)\{{(?:{JINJA_VALUE}|[^{{}}\n])*+\}}"
_TEX = rf"(?:{JINJA_VALUE}|{_TEXT}|\\[^\n]|\\(?=\n)|(?!{_CELL_END})[^$`\\\n])"
_INLINE_TEX = rf"(?:{_TEX}|(?!\n[ >]*(?:[-*#|]|\d+\.) ){_SOFT_BREAK})++"
_NOTATION = r"(?:\\[a-zA-Z]|\^|(?<![_\\])_(?!_)|=)"
_HAS_NOTATION = rf"(?=(?>{JINJA_VALUE}|[^$\n])*?{_NOTATION})"
_HAS_NO_WORDS = rf"(?=(?:{JINJA_VALUE}|(?![^\W\d]{{2}})[^$\n])++\$)"
_OPENING_DOLLAR = r"(?:(?<![\w$])\$|\$(?=[\^\\]|_(?!_)))"
# A digit or a value after it makes a price. A suffix does not, as in "the $n$th disk".
_CLOSING_DOLLAR = r"(?:\$(?![\w$]|\{\{)|(?<=[\w})])\$(?=[^\W\d_]))"
_PRICE = rf"(?!{_HAS_NOTATION})\d[\d.,]*[^\w$]* [^\W\d]{{2,}} "

FORMULA = "|".join(
    [
        r"\$`[^`\n]+`\$",
        rf"(?<!\$)\$\$(?!\s*\$)(?: *\n(?:{_TEX}|\n)++|(?:{_TEX}|{_SOFT_BREAK})++)\$\$(?!\$)",
        rf"{_OPENING_DOLLAR}(?![\s),;:?/]|\.\D|{_PRICE}){_INLINE_TEX}(?<![\s(]){_CLOSING_DOLLAR}",
        # With a space inside a dollar sign, only what cannot be prose between two prices.
        rf"(?<![\w$])(?<!\d\s)\$(?: (?:{_HAS_NOTATION}|(?=[^$\n]*[a-zA-Z]){_HAS_NO_WORDS})"
        rf"|(?=[a-zA-Z\\]|\d+[\^\\]){_HAS_NOTATION}){_TEX}++\$(?![\w$]| ?\{{\{{(?! ?blank)| \d)",
        *(
            rf"\\{start}(?=(?>{JINJA_VALUE}|(?!\\{end}|\\{start}|\n\n).)*?{_NOTATION})"
            rf"(?:(?!\\{end}|\\{start})(?:{_TEX}|{_SOFT_BREAK}))++\\{end}"
            for start, end in [(r"\(", r"\)"), (r"\[", r"\]")]
        ),
        rf"\\begin\{{(?P<environment>{DISPLAY_ENVIRONMENT})\}}.*?\\end\{{(?P=environment)\}}",
    ]
)
UNCLOSED_FORMULA = (
    r"(?:(?<![\w$])\$\$?|\\[(\[])"
    r"(?=[\s>]*(?:[a-zA-Z] ?[-+=<>] ?)?(?:\\[a-zA-Z]{2}|\(?\w+\^|[a-zA-Z]_(?:\{|\w\b)))"
    rf"|\\begin\{{{DISPLAY_ENVIRONMENT}\}}"
)
POSSIBLE_FORMULA = re.compile(r"\$|\\[(\[]")
DELIMITER_LENGTHS = {"$$": 2, "$`": 2, r"\(": 2, r"\[": 2, r"\b": 0}


def strip_delimiters(formula: str) -> tuple[str, bool]:
    """The TeX of a match of FORMULA, and whether it is displayed on a line of its own."""
    length = DELIMITER_LENGTHS.get(formula[:2], 1)
    return formula[length : len(formula) - length], formula[:2] in ("$$", r"\[", r"\b")
