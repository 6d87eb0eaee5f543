"""Converts a page's MathML to the linear notation that tests/support/mathematics.py evaluates."""

import re

from tests.support.mathematics import FROM_SUPERSCRIPTS

TO_SUPERSCRIPTS = {plain: raised for raised, plain in FROM_SUPERSCRIPTS.items()}
RELATION = "[=≈≥≤<>]"


def get_linear_text(node):
    """Return the node's text, with each formula written as in "2T(n − 1) + 2ⁿ"."""
    return " ".join(linearize_node(node).split())


def linearize_node(node):
    if node.is_text_node:
        return node.text()
    if node.tag == "math":
        formula = " ".join(linearize_mathml(node).split())
        # A row that begins with a relation continues the chain of the row above.
        formula = re.sub(f"; (?={RELATION})", "", formula).removeprefix("; ")
        return f" ; {formula} ; " if node.attributes.get("display") == "block" else formula
    return "".join(map(linearize_node, node.iter(include_text=True)))


def linearize_mathml(node):
    parts = [linearize_mathml(child) for child in node.iter() if not child.is_text_node]
    match node.tag:
        case "mi" | "mn" | "mo":
            symbol = node.text().translate(str.maketrans("⋯·⋅-", "…××−"))
            return f" {symbol} " if re.fullmatch(f"[+−×÷]|{RELATION}", symbol) else symbol
        case "mtext":
            return node.text()
        case "msup":
            exponent = "".join(parts[1].split()).replace("−", "-")
            return parts[0] + exponent.translate(TO_SUPERSCRIPTS)
        case "mfrac":
            return f"(({parts[0]}) ÷ ({parts[1]}))"
        case "msqrt":
            return f"√({''.join(parts)})"
        case "mtr":
            return f" ; {''.join(parts)}"
        case "annotation":
            return ""
        case _:
            return "".join(parts)
