"""Writes MathML as one line of text, such as (2ⁿ − 1)/3: its alternative text."""

import re

from markupsafe import Markup
from selectolax.lexbor import LexborNode

from hanoi_pages.markup import dom

SUPERSCRIPTS = dict(zip("0123456789+−=()nkimx′″", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿᵏⁱᵐˣ′″", strict=True))
SUBSCRIPTS = dict(zip("0123456789+−=()nkijmx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙₖᵢⱼₘₓ", strict=True))
UNSPACED_OPERATORS = set("()[]{}|‖⌊⌋⌈⌉⟨⟩!/.′")
INVISIBLE_OPERATORS = "\u2061\u2062\u2063\u2064"
ACCENTS = {
    "¯": "\u0304",
    "―": "\u0304",
    "\u02c6": "\u0302",
    "\u02dc": "\u0303",
    "˙": "\u0307",
    "→": "\u20d7",
}
SCRIPTS = "".join([*SUPERSCRIPTS.values(), *SUBSCRIPTS.values()])
SINGLE_TERM = re.compile(rf"(?:[\d.,\u202f]+|\w|□)[{SCRIPTS}]*|\([^()]*\)")
SCRIPT_TAGS = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
LAYOUT_TAGS = ("mfrac", "msqrt", "mroot", "mfenced", "mtable", "mtr")
BLANK = "□"


class MathMarkup(Markup):
    """HTML whose formulas survive `striptags`, as their alternative text."""

    def striptags(self) -> str:
        if "<math" not in self:
            return super().striptags()
        root = dom.parse_html(self)
        replace_formulas_with_text(root)
        return Markup(root.inner_html).striptags()


def replace_formulas_with_text(root: LexborNode) -> None:
    for formula in root.css("math:not(math *)"):
        formula.replace_with(format_linear_text(formula))


def add_alternative_text(root: LexborNode) -> None:
    """It omits the answers in a formula's blanks, since a key's web page can hide them."""
    for formula in root.css("math:not([alttext])"):
        question = formula.clone()
        dom.remove_elements(question, ".answer")
        formula.attrs["alttext"] = format_linear_text(question)


def is_blank(node: LexborNode) -> bool:
    return bool({"blank", "underscores"} & set((node.attributes.get("class") or "").split()))


def format_linear_text(node: LexborNode) -> str:
    return re.sub(
        r"(?<=[(\[{]) | (?=[)\]},;])", "", re.sub("[ \n\xa0]+", " ", _format_node(node))
    ).strip()


def _format_node(node: LexborNode) -> str:
    match node.tag:
        case "-text":
            return node.text() if node.text().strip(" \n\t") else ""
        case "annotation" | "annotation-xml" | "mphantom":
            return ""
        case "mspace":
            return " "
        case "mo":
            return _format_operator(node)
        case "mi" | "mn":
            return node.text().strip()
    if node.tag in SCRIPT_TAGS:
        return _format_scripts(node)
    if node.tag in LAYOUT_TAGS:
        return _format_layout(node)
    text = "".join(map(_format_node, node.iter(include_text=True)))
    return (text.strip(" _\xa0") or BLANK) if is_blank(node) else text


def _format_layout(node: LexborNode) -> str:
    parts = [format_linear_text(child) for child in node.iter()]
    match node.tag, parts:
        case "mfrac", [top, bottom] if node.attributes.get("linethickness") == "0":
            return f"{top} choose {bottom}"
        case "mfrac", [top, bottom]:
            return _format_fraction(node, f"{_add_parentheses(top)}/{_add_parentheses(bottom)}")
        case "msqrt", _:
            return "√" + _add_parentheses(" ".join(parts))
        case "mroot", [radicand, index]:
            return f" {_format_script(index, '^')}√{_add_parentheses(radicand)}"
        case "mfenced", _:
            open_fence, close_fence = (
                node.attributes.get("open", "("),
                node.attributes.get("close", ")"),
            )
            return f"{open_fence or ''}{', '.join(parts)}{close_fence or ''}"
        case "mtable", _:
            # A row that starts with = continues a chain of equalities.
            return re.sub("; (?=[=<>≤≥≈])", " ", "; ".join(parts))
        case "mtr", _ if not (node.parent and "columnspacing" in node.parent.attributes):
            return ", ".join(part.rstrip(",") for part in parts if part)
    return " ".join(parts)


def _format_operator(node: LexborNode) -> str:
    text = node.text().strip().strip(INVISIBLE_OPERATORS).replace("-", "−")
    siblings = list(node.parent.iter()) if node.parent else [node]
    is_prefix = node.attributes.get("form") == "prefix" or node.mem_id == siblings[0].mem_id
    if not text or text in UNSPACED_OPERATORS or (is_prefix and text in "+−±"):
        return text
    return f"{text} " if text in ",;" else f" {text} "


def _format_fraction(node: LexborNode, text: str) -> str:
    """Beside a factor it needs brackets, or half of n would read as 1/2n."""
    while node.parent and node.parent.tag in ("mrow", "mstyle") and not (node.prev or node.next):
        node = node.parent
    neighbours = [other for other in (node.prev, node.next) if other]
    has_factor = any(
        other.tag not in ("mo", "mtext", "mspace", "-text") or other.text() in "÷:"
        for other in neighbours
        if other.text()
    ) or bool(node.next and node.next.text() == "(")
    return f"({text})" if has_factor else text


def _format_scripts(node: LexborNode) -> str:
    base, lower, upper, *_ = *map(format_linear_text, node.iter()), "", "", ""
    if node.tag in ("msup", "mover"):
        lower, upper = "", lower
    if node.tag == "mover" and upper in ACCENTS:
        return _add_parentheses(base) + ACCENTS[upper]
    is_operator = next(node.iter(), node).tag == "mo" and base not in UNSPACED_OPERATORS
    if re.search("[ /]", base) and not re.fullmatch(r"[(\[].*[)\]]", base):
        base = f"({base})"
    return base + _format_script(lower, "_") + _format_script(upper, "^") + " " * is_operator


def _format_script(text: str, operator: str) -> str:
    characters, compact = SUPERSCRIPTS if operator == "^" else SUBSCRIPTS, text.replace(" ", "")
    if set(compact) <= characters.keys():
        return "".join(characters[character] for character in compact)
    return operator + (text if len(text) == 1 else f"({text})")


def _add_parentheses(text: str) -> str:
    return text if SINGLE_TERM.fullmatch(text) else f"({text})"
