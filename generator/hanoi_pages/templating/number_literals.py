"""Rejects a number with thousands commas, which Jinja would read as several values."""

import re
from collections.abc import Iterator

from jinja2 import Environment, TemplateSyntaxError

# Not part of a longer run of values without spaces, such as 31,63,127.
GROUPED_NUMBER = re.compile(r"(?<![\w.])(?<!\d,)[1-9]\d{0,2}(,\d{3})+(?!\w|,\d)")
# These calls take one number, so digits that fill their brackets cannot be a list of arguments.
SINGLE_VALUE_CALL = re.compile(r"\b(blank|answer|formula|limit)\s*\($")


def reject_grouped_numbers(source: str, name: str, environment: Environment) -> None:
    """`range(1,100)` and `[100,200,300]` are accepted, since several values are expected there."""
    for line, code in _iter_tags(source, name, environment):
        for number in GROUPED_NUMBER.finditer(code):
            before, after = code[: number.start()].rstrip(), code[number.end() :].lstrip()
            fills_brackets = before.endswith(("(", "[")) and after.startswith((")", "]"))
            if not fills_brackets or ",0" in number[0] or SINGLE_VALUE_CALL.search(before):
                reason = (
                    f"a comma separates values here, so {number[0]} is not one number. Write it "
                    f'with no commas, or as "{number[0]}" in quotes to print them. '
                    "For separate values, put a space after each comma"
                )
                line += code.count("\n", 0, number.start())
                raise TemplateSyntaxError(reason, line, name, name)


def _iter_tags(source: str, name: str, environment: Environment) -> Iterator[tuple[int, str]]:
    """Yield the first line and the code of each Jinja tag, with its strings emptied."""
    first_line = 1
    parts: list[str] = []
    for line, kind, text in environment.lex(source, name, name):
        if kind in ("variable_begin", "block_begin"):
            first_line, parts = line, []
        elif kind in ("variable_end", "block_end"):
            yield first_line, "".join(parts)
        else:
            parts.append('""' + "\n" * text.count("\n") if kind == "string" else text)
