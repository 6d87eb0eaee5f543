"""Keeps the values that Jinja prints from being parsed as Markdown.

Jinja wraps each value in delimiters. Before parsing, each is replaced by a one-character
placeholder, and afterwards it is restored, so a figure or a user's text stays as it is.
"""

import re
from typing import NamedTuple

from markupsafe import Markup, escape

from hanoi_pages.errors import HanoiError

# Unicode reserves these noncharacters for a program's internal use.
VALUE_START, VALUE_END = "\ufdd0", "\ufdd1"
DELIMITED_VALUE = re.compile(f"{VALUE_START}(.*?){VALUE_END}", re.DOTALL)
FIRST_PLACEHOLDER = 0x100000
PLACEHOLDER = re.compile(f"[{chr(FIRST_PLACEHOLDER)}-\U0010fffd]")
MAX_VALUE_COUNT = 65_000


class ProtectedText(NamedTuple):
    text: str
    # The HTML that each placeholder in `text` stands for.
    values: dict[str, str]

    def restore_values(self, html: str) -> str:
        return PLACEHOLDER.sub(lambda match: self.values.get(match[0], match[0]), html)


def delimit_value(value: object) -> Markup:
    """A value may be built from delimited values, and delimiters must not nest."""
    html = str(escape(value)).replace(VALUE_START, "").replace(VALUE_END, "")
    return Markup(VALUE_START + html + VALUE_END)


def delimit_html(output: str) -> str:
    """For the output of {% call %}, which is Markdown if the macro was written in Markdown."""
    html = output.strip()
    return output.replace(html, delimit_value(Markup(html))) if html.startswith("<") else output


def extract_placeholders(rendered: str) -> ProtectedText:
    values: dict[str, str] = {}

    def extract_value(match: re.Match[str]) -> str:
        if len(values) == MAX_VALUE_COUNT:
            raise HanoiError(f"a page can print at most {MAX_VALUE_COUNT:,} values")
        values[placeholder := chr(FIRST_PLACEHOLDER + len(values))] = match[1]
        return placeholder

    return ProtectedText(DELIMITED_VALUE.sub(extract_value, rendered), values)
