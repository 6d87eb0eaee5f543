"""Reads a key's web page, and extracts the facts that each question states."""

import re

from tests.support import oracle
from tests.support.mathematics import EXPRESSION, evaluate_chain
from tests.support.mathml import get_linear_text, linearize_node
from tests.support.running import get_cell_texts, get_text

# Words that an answer turns on. Any other may be reworded freely.
NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
FACTORS = {"twice": "×2", "doubl": "×2", "trebl": "×3", "tripl": "×3", "half": "÷2", "halv": "÷2"}
WORDS = "yes|no|odd|even|low|high|source|target|spare|big|biggest|small|smallest|add|top|time"
UNITS = "second|minute|hour|day|year"
FACT = re.compile(
    rf"(?P<mathematics>{EXPRESSION})|\b(?P<peg>[ABCD])\b|(?i:\b(?P<factor>{'|'.join(FACTORS)})"
    rf"|\b(?P<word>{WORDS}|{'|'.join(NUMBER_WORDS)})\b)|\b(?P<unit>{UNITS})s?\b"
)


def iter_text_facts(text, sequences):
    for fact in FACT.finditer(text):
        word = fact[0].lower()
        match fact.lastgroup:
            case "mathematics":
                yield evaluate_chain(fact[0], sequences)
            case "peg":
                yield fact[0]
            case "factor":
                yield FACTORS[word]
            case _:
                yield NUMBER_WORDS.get(word, fact["unit"] or word)


def read_moves(node):
    rows = [row for body in node.css("tbody") for row in get_cell_texts(body)]
    return {int(m): (int(disk), source, target) for m, disk, source, target in rows if disk}


def extract_facts(node, sequences):
    """In reading order: every answer, and the whole of every board and table."""
    classes = (node.attributes.get("class") or "").split()
    if "move-tables" in classes:
        return [read_moves(node)]
    if node.tag == "table":
        rows = ("; ".join(map(get_linear_text, row.css("td"))) for row in node.css("tr:has(td)"))
        return [list(iter_text_facts(row, sequences)) for row in rows]
    if "board" in classes:
        return (
            [oracle.parse_position_description(node.attrs["aria-label"])]
            if node.css(".disk")
            else []
        )
    if node.tag == "svg" and "speaker" not in classes:
        return list(iter_text_facts(node.attrs["aria-label"], sequences))
    if "choice" in classes:
        return [get_text(node).removeprefix("✓").lower()] if node.css(".answer") else []
    if "model" in classes:
        return list(iter_text_facts(get_answer_text(node.child), sequences))
    if "answer" in classes and node.tag == "span":
        return list(iter_text_facts(get_answer_text(node), sequences))
    children = [] if "marks" in classes else node.iter()
    return [fact for child in children for fact in extract_facts(child, sequences)]


def get_answer_text(node):
    """A displayed formula does not run on into the words beside it."""
    parts = node.iter(include_text=True)
    parts = [
        part for part in parts if part.tag != "span" or part.attributes.get("class") != "starter"
    ]
    texts = (f" ; {linearize_node(p)} ; " if p.tag == "span" else linearize_node(p) for p in parts)
    return " ".join("".join(texts).split())
