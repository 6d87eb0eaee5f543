"""Evaluates the mathematics that a sheet prints."""

import re
from fractions import Fraction
from itertools import pairwise
from math import sqrt
from operator import eq, ge

# A formula is known by its values when n and k are each of these.
SAMPLES = (3, 5, 8)
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵏ⁺⁻"
FROM_SUPERSCRIPTS = str.maketrans(SUPERSCRIPTS, "0123456789nk+-")
SCALES = {"million": 10**6, "billion": 10**9, "quintillion": 10**18}
NUMBER = rf"\d+(?:,\d{{3}})*(?:\.\d+)?(?: (?:{'|'.join(SCALES)}))?"
VARIABLE = "[nkx](?![a-z])"
GROUP_START = r"(?:\b\d+)?[TDQRSU√]?\("
TERM = rf"(?:{GROUP_START})*√?(?:\b{NUMBER}(?:{VARIABLE})?|\b{VARIABLE}|…)[){SUPERSCRIPTS}]*"
EXPRESSION = rf"(?!…){TERM}(?: [-+−×÷=≥] {TERM})*"
RELATIONS = {"=": eq, "≥": ge}
TO_PYTHON = str.maketrans({"−": "-", "×": "*", "÷": "* Fraction(1) /", "√": "sqrt"})


def sample_function(function):
    return tuple(function(n) for n in SAMPLES)


def evaluate_chain(text, sequences):
    """The value of an expression, or of a chain of them, every link of which must be true."""
    values = []
    for n in SAMPLES:
        first, *rest = re.split(" ([=≥]) ", text)
        sides = [
            evaluate_expression(side, sequences | {"n": n, "k": n}) for side in [first, *rest[1::2]]
        ]
        for relation, (left, right) in zip(rest[::2], pairwise(sides), strict=True):
            assert RELATIONS[relation](left, right), f"{text} is false for {n}"
        values.append(sides[-1])
    return values[0] if len(set(values)) == 1 else tuple(values)


def evaluate_expression(text, names):
    if " + … + " in text:
        return evaluate_doubling_sum(text, names)
    python = re.sub(r"(?<=\d)(?=[A-Znkx(√])", " × ", text)
    python = re.sub(r"√(\d+)", r"√(\1)", python)
    python = re.sub(NUMBER, lambda number: repr(parse_number(number[0])), python)
    python = re.sub(
        f"[{SUPERSCRIPTS}]+", lambda power: f"**({power[0].translate(FROM_SUPERSCRIPTS)})", python
    )
    python = python.translate(TO_PYTHON)
    # The sentence around it may have brackets of its own.
    unclosed = python.count("(") - python.count(")")
    python = python.removeprefix("(" * unclosed).removesuffix(")" * -unclosed)
    value = eval(python, names | {"Fraction": Fraction, "sqrt": sqrt})
    # Only square roots give floats, and those are compared to nine decimals.
    return round(value, 9) if isinstance(value, float) else value


def parse_number(number):
    digits, _, scale = number.replace(",", "").partition(" ")
    exact = Fraction(digits) * SCALES.get(scale, 1)
    return int(exact) if exact.denominator == 1 else exact


def evaluate_doubling_sum(text, names):
    *shown, last = (evaluate_expression(term, names) for term in text.split(" + ") if term != "…")
    assert shown == [shown[0] << index for index in range(len(shown))], text
    terms = [shown[0]]
    while terms[-1] < last:
        terms.append(2 * terms[-1])
    assert terms[-1] == last, text
    return sum(terms)
