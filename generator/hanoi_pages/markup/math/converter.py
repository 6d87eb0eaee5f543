"""Converts TeX to MathML, with latex2mathml."""

import re
from unicodedata import normalize
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import convert_symbol

from hanoi_pages.markup.math.normalization import ROW_LINE, normalize_mathml
from hanoi_pages.markup.math.validation import TexError, validate_element, validate_source

# Pairs of a pattern and its replacement, which leave only TeX that latex2mathml converts well.
REWRITES = [
    (r"(?<![\\\d])(?<!\d )%.*\n|\\label\{[^{}]*\}|\\(?:nonumber|notag)\b", " "),
    (r"(?<!\\)%", r"\\%"),
    (r"\\\\\[[\d.]+[a-z]{2}\]", r"\\\\"),
    (r"\\(?:begin|end)\{(?:equation|displaymath)\*?\}", ""),
    (r"(?s)&([^&]*)&(?=(?:(?!\\begin).)*\\end\{eqnarray)", r"&\1"),
    (r"(?<=\\begin)\{align(?:ed)?at\*?\}\{\d+\}", "{align*}"),
    (r"\\(begin|end)\{(?:(?:fl)?align(?:ed)?(?:at)?|eqnarray|split)\*?\}", r"\\\1{align*}"),
    (r"\\(begin|end)\{(?:gather(?:ed)?|multline)\*?\}", r"\\\1{displaylines}"),
    (r"\\(begin|end)\{dcases\}", r"\\\1{cases}"),
    (r"(?<=[\w})])(?<!kern)-(?=\d)", "- "),  # or the end of n-1cm would be a length
    (r"(?s)\A(?!.*\\(?:begin|substack))(?=.*\\\\)(.*&.*)", r"\\begin{align*}\1\\end{align*}"),
    (r"(?s)\A(?!.*\\(?:begin|substack))(.*\\\\.*)", r"\\begin{displaylines}\1\\end{displaylines}"),
    (r"\\math(rm|sf|tt)\{", r"\\math\1 {"),
    (r"\\([NZQRC])(?![a-zA-Z])", r"\\mathbb{\1}"),
    (r"\\sim(?![a-zA-Z])", "\u223c"),
    (r"\^(?:\\circ\b|\{\\circ\})|\\degree\b", "°"),
    (r"\\tag\{([^{}]*)\}", r"\\qquad\\text{(\1)}"),
    (r"\\not\s*=", r"\\ne "),
    (r"\\pmod\s*(\{[^{}]*\}|\w)", r"\\quad(\\operatorname{mod}\1)"),
    # latex2mathml would move an array's outer lines to the inside.
    (r"(\\begin\{array\}\s*\{)\|*([lcr| ]*?)\|*\}", r"\1\2}"),
    (r"\\h(?:dash)?line\b", ROW_LINE),
]
SCRIPT_RUNS = {"^": "[⁰¹²³⁴-⁾ⁿⁱᵏᵐˣ]+", "_": "[₀-₎ₐ-ₜᵢⱼᵣ]+"}


def convert_tex(tex: str, is_display: bool) -> Element:
    tex = _rewrite_tex(tex)
    validate_source(tex)
    try:
        root = convert_to_element(tex, display="block" if is_display else "inline")
    except Exception as error:  # latex2mathml's exceptions have no common base, and no message.
        words = re.findall("[A-Z][a-z]+", type(error).__name__)[:-1]
        is_specific = type(error).__module__ != "builtins" and "Tokens" not in words
        reason = f"TeX has an error: {' '.join(words).lower()}"
        raise TexError(reason if is_specific else "a command lacks an argument") from None
    del root.attrib["xmlns"]
    for element in root.iter():
        if element.tag == "mo" and (symbol := convert_symbol(element.text or "")):
            element.text = f"&#x{symbol};"  # latex2mathml leaves the delimiter of \big as typed
        validate_element(element)
    normalize_mathml(root)
    return root


def serialize_mathml(root: Element) -> str:
    return tostring(root, encoding="unicode", short_empty_elements=False)


def _rewrite_tex(tex: str) -> str:
    for operator, run in SCRIPT_RUNS.items():
        tex = re.sub(run, rf"{operator}{{\g<0>}}", tex)
        tex = re.sub(run, lambda match: normalize("NFKC", match[0]), tex)
    for pattern, replacement in REWRITES:
        tex = re.sub(pattern, replacement, tex)
    return tex
