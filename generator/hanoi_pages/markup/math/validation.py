"""Rejects the mistakes in TeX that latex2mathml would accept, and typeset wrongly."""

import re
from xml.etree.ElementTree import Element

from latex2mathml.commands import LOCAL_FONTS, MATH_NON_FONT_COMMANDS, MATRICES

COMMAND_OR_BRACE = re.compile(r"\\(?:begin|end)\s*\{[^{}]*\}|\\[a-zA-Z]+|\\.|[{}]")
# These add links or styles to the page, or define commands that may expand without limit.
UNSUPPORTED_COMMANDS = {r"\href", r"\class", r"\style", r"\def", r"\newcommand", r"\newenvironment"}
CHILD_COUNTS = {
    **dict.fromkeys(["mfrac", "mroot", "msub", "msup", "munder", "mover"], 2),
    **dict.fromkeys(["msubsup", "munderover"], 3),
}
MAX_NESTING = 10


class TexError(ValueError):
    def __init__(self, reason: str, token: str = "") -> None:
        """`token` is the part of the formula that locates the error, if there is one."""
        super().__init__(reason)
        self.token = token


def create_command_error(command: str) -> TexError:
    return TexError(f"{command} is not a known TeX command. Check its spelling", command)


def validate_source(tex: str) -> None:
    depth = 0
    for token in COMMAND_OR_BRACE.findall(tex):
        depth += (token == "{") - (token == "}")
        if depth < 0:
            raise TexError("a } has no { before it")
        if depth > MAX_NESTING:
            raise TexError(f"braces can be nested at most {MAX_NESTING} deep")
        if not _is_supported(token):
            raise create_command_error(token)
    if depth:
        raise TexError("a { has no } after it")


def validate_element(element: Element) -> None:
    text = element.text or ""
    if text.startswith("\\"):
        raise create_command_error(text)
    if text == "&":
        raise TexError(r"& only separates columns, as in \begin{aligned}. For the sign, type \&")
    if text in ("{", "}") or len(element) != CHILD_COUNTS.get(element.tag, len(element)):
        raise TexError(r"a command, ^ or _ lacks an argument. Give each in braces: \frac{1}{2}")


def _is_supported(token: str) -> bool:
    if token.startswith((r"\begin", r"\end")):
        return "\\" + token.partition("{")[2][:-1] in MATRICES
    if token.startswith(r"\math"):
        return token in LOCAL_FONTS or token in MATH_NON_FONT_COMMANDS
    return token not in UNSUPPORTED_COMMANDS
