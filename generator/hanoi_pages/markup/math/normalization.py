"""Adjusts latex2mathml's output, so that browsers and ziamath draw it as TeX would."""

import re
from html import unescape
from unicodedata import category
from xml.etree.ElementTree import Element

from latex2mathml.symbols_parser import convert_symbol

# A noncharacter, which stands for \hline while latex2mathml converts the formula.
ROW_LINE = "\ufdd2"
# Chromium ignores `mathvariant`, so these fonts need Unicode's mathematical alphabets.
FONT_COMMANDS = {
    "bold": "mathbf",
    "bold-italic": "mathbfit",
    "double-struck": "mathbb",
    "fraktur": "mathfrak",
    "script": "mathcal",
}
OPERATOR_CATEGORIES = ("Sm", "Po", "Ps", "Pe")
ORDINARY_SYMBOLS = set("∞∅∂∇′″‴%#&…⋯△∠□/")
CLOSING_SYMBOLS = set(")]}|!⌋⌉⟩")
# In ems, before and after an operator. Each renderer's own dictionary spaces these differently.
OPERATOR_SPACES = {
    **dict.fromkeys("×÷·⋅∩\u222a", (0.2, 0.2)),
    **dict.fromkeys("|!", (0, 0)),
    **dict.fromkeys([",", ";", "mod"], (0, 0.2)),
}
ACCENTS = {"^": "\u02c6", "~": "\u02dc"}
LIMIT_OPERATORS = ("min", "max", "lim", "sup", "inf")


def normalize_mathml(root: Element) -> None:
    for element in root.iter():
        if element.text:
            element.text = unescape(element.text)
            _apply_font(element)
            _classify_token(element)
    for element in reversed(list(root.iter())):
        if element.tag in ("mrow", "mtd", "mstyle"):
            _space_row(element)
        elif element.tag == "mtable":
            _mark_table_lines(element)
        elif element.tag == "msup" and element[1].text in ("′", "″", "‴"):
            element.tag = "mrow"  # The font's primes are raised already.
        elif element.tag == "msub" and element[0].text in LIMIT_OPERATORS:
            element.tag = "munder" if root.get("display") == "block" else "msub"


def _apply_font(token: Element) -> None:
    if token.tag != "mtext" and (font := FONT_COMMANDS.get(token.get("mathvariant", ""))):
        codes = {c: convert_symbol(rf"\{font}{{{c}}}") for c in token.text or ""}
        styled = {ord(character): int(code, 16) for character, code in codes.items() if code}
        token.text = (token.text or "").translate(styled)
        del token.attrib["mathvariant"]


def _classify_token(token: Element) -> None:
    text = token.text or ""
    if text in ORDINARY_SYMBOLS and token.tag in ("mi", "mo") and "stretchy" not in token.attrib:
        token.tag = "mi"
        token.set("mathvariant", "normal")
    elif token.tag == "mi" and len(text) == 1 and category(text) in OPERATOR_CATEGORIES:
        token.tag = "mo"
        token.set("stretchy", "false")
    elif token.tag == "mo":
        token.text = ACCENTS.get(text, text)


def _space_row(row: Element) -> None:
    """TeX spaces a sign by its neighbours, and MathML only by its index in the row."""
    for previous, element, following in zip([None, *row], [*row], [*row[1:], None], strict=False):
        is_operand_expected = (
            previous is not None and previous.tag == "mo" and previous.text not in CLOSING_SYMBOLS
        )
        if element.tag == "mo" and element.text in ("−", "+", "±") and is_operand_expected:
            element.set("form", "prefix")
        elif element.tag == "mo" and element.text in OPERATOR_SPACES:
            before, after = OPERATOR_SPACES[element.text]
            before = after if element.text == "mod" and not is_operand_expected else before
            element.attrib |= {"lspace": f"{before}em", "rspace": f"{after}em"}
        elif (name := _find_function_name(element)) is not None:
            name.attrib |= {"lspace": "0em", "rspace": "0em"} if name.tag == "mo" else {}
            if following is not None and following.text != "(":
                row.insert(list(row).index(following), Element("mspace", width="0.17em"))
            if previous is not None and not is_operand_expected:
                row.insert(list(row).index(element), Element("mspace", width="0.17em"))


def _find_function_name(element: Element) -> Element | None:
    base = element[0] if element.tag in ("msub", "msup", "msubsup", "munder") else element
    is_name = base.tag in ("mi", "mo") and re.fullmatch("[a-z]{2,}", base.text or "")
    return base if is_name else None


def _mark_table_lines(table: Element) -> None:
    """Only Firefox draws `columnlines`, so math.css and drawing.py go by classes."""
    column_lines = ["none", *table.attrib.pop("columnlines", "").split()]
    column_count = max(map(len, table), default=0)
    for row in table:
        row.extend([Element("mtd") for _ in range(column_count - len(row))])
        markers = [token for token in row.iter() if token.text == ROW_LINE]
        for marker in markers:
            marker.tag, marker.text = "mspace", None
        is_empty = not "".join(row.itertext())  # as the row after a last \hline is
        if markers:
            row.set("class", "line-above")
            markers[0].attrib = {} if is_empty else {"height": "0.85em"}
        for cell, line in zip(row, column_lines, strict=False):
            cell.attrib |= {"class": "line-before"} if line == "solid" and not is_empty else {}
