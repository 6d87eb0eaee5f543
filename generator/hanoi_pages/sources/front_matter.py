"""Splits a Markdown file into its front matter and its body.

Each field is parsed as YAML on its own, and as plain text where it is not YAML, so that a
description can contain a colon or `{{ a value }}` with no quotes.
"""

import re
from textwrap import dedent
from typing import NamedTuple

from hanoi_pages.errors import HanoiError

type Metadata = dict[str, object]

# These stay strings, even where they look like a number or a list.
TEXT_FIELDS = ("title", "description", "label", "shelf")
PUBLICATION_FIELDS = ("draft", "published", "staff_only")
LAYOUT_FIELDS = ("lang", "age", "order", "versions", "rules", "for_towers", "booklet", "cutouts")
FIELDS = (*TEXT_FIELDS, *PUBLICATION_FIELDS, *LAYOUT_FIELDS)
BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

# A word processor may have turned the two hyphens into a dash.
HTML_COMMENT = r"<!---?>|<!(?:--|[–—]).*?(?:--|[–—])>"
ZERO_WIDTH = "\u200b\u200c\u200d\u2060\ufeff"
PADDING = rf"(?:[^\S\n]|[{ZERO_WIDTH}])*"
PREAMBLE = (
    rf"[\s{ZERO_WIDTH}]|\{{%\W*macro\b.*?endmacro\W*?%\}}|\{{%(?!\W*raw).*?%\}}|\{{#[#\s].*?#\}}"
    rf"|%%.*?%%|{HTML_COMMENT}"
)
FENCE = r"(?:-{3,}|-*[–—][-–—]*)"
BLOCK = re.compile(
    rf"(?:{PREAMBLE})*+(?P<block>{FENCE}{PADDING}\n(?P<lines>.*?)"
    rf"(?:(?P<closing_fence>^{PADDING}(?:{FENCE}|\.{{3}}){PADDING}$)|\Z))",
    re.DOTALL | re.MULTILINE,
)
INVISIBLE_CHARACTERS = str.maketrans("\xa0", " ", "\u200b\u2060\ufeff")
FIELD = re.compile(r"""["']?(\w[\w .-]*?)["']?[ \t]*:(.*)""")
KNOWN_FIELD = re.compile(
    rf"""^[ \t{{"']*({"|".join(FIELDS)}|tags)["' \t]*[:=]""", re.IGNORECASE | re.MULTILINE
)
CONTINUATION_LINE = re.compile(r"$|[\s#\]}]|- ")
PUBLICATION_FIELD = re.compile(rf"\s*({'|'.join(PUBLICATION_FIELDS)}) *:", re.IGNORECASE)
YAML_VALUE = re.compile(r"""\s*(["'\[|>]|\{(?![{%#]))|[ \t]*(#.*)?\n""")
# In "Puzzle # 3", the number ends the text.
YAML_COMMENT = re.compile(r"(^|\s)#(?! \d+$)(\s.*|$)|^#.*", re.MULTILINE)


class Field(NamedTuple):
    key: str
    value: object
    line_number: int


class MarkdownSource(NamedTuple):
    fields: list[Field]
    # The text before the front matter, which prints nothing, and the text after it. The latter
    # starts with as many line breaks as the front matter had, so that line numbers still hold.
    preamble: str
    body: str

    @property
    def metadata(self) -> Metadata:
        return {field.key: field.value for field in self.fields}


def parse_front_matter(text: str, name: str) -> MarkdownSource:
    if text.lstrip().startswith("+++\n"):
        raise HanoiError(f"{name}: put front matter between --- lines, as `name: value`.")
    match = BLOCK.match(text)
    if not match or (fields := _parse_block(match, name)) is None:
        return MarkdownSource([], "", text)
    body = "\n" * match["block"].count("\n") + text[match.end() :]
    return MarkdownSource(fields, text[: match.start("block")], body)


def _parse_block(block: re.Match[str], name: str) -> list[Field] | None:
    """None if the fences are horizontal rules, with the page's own text between them."""
    fence_line_number = block.string.count("\n", 0, block.start("lines"))
    lines = dedent(block["lines"].translate(INVISIBLE_CHARACTERS))
    if not block["closing_fence"]:
        if KNOWN_FIELD.search(lines.strip().partition("\n\n")[0]):
            raise HanoiError(
                f"{name}, line {fence_line_number}: this front matter has no end. "
                "Close it with ---."
            )
        return None
    if KNOWN_FIELD.search(lines):
        return _parse_fields(lines, name, fence_line_number + 1)
    try:
        # Text between two rules, such as "Name: ____", has a blank line above it.
        return None if lines.startswith("\n") else _parse_fields(lines, name, fence_line_number + 1)
    except HanoiError:
        return None


def _parse_fields(lines: str, name: str, first_line_number: int) -> list[Field]:
    entries: list[tuple[str, list[str], int]] = []
    for line_number, line in enumerate(lines.split("\n"), first_line_number):
        # Indented by mistake, `draft` must not become part of the field above.
        if field := FIELD.match(line.lstrip() if PUBLICATION_FIELD.match(line) else line):
            entries.append((field[1].lower(), [field[2]], line_number))
        elif entries and CONTINUATION_LINE.match(line):
            entries[-1][1].append(line)
        elif line.strip() and not line.lstrip().startswith("#"):
            raise HanoiError(
                f"{name}, line {line_number}: in front matter, write each line as `name: value`."
            )
    return [
        Field(key, _parse_value(key, "\n".join(value_lines).rstrip()), line_number)
        for key, value_lines, line_number in entries
    ]


def _parse_value(key: str, raw_text: str) -> object:
    value = _parse_yaml(raw_text) if YAML_VALUE.match(raw_text) else None
    if value is None or (key in TEXT_FIELDS and not isinstance(value, str)):
        value = " ".join(YAML_COMMENT.sub("", raw_text).split())
    return value if key in TEXT_FIELDS else _convert_scalars(value)


def _parse_yaml(raw_text: str) -> object:
    import yaml  # slow to import, and most front matter is plain text

    try:
        # This loader leaves every scalar a string: the others read 3:10 as 190.
        return yaml.load(f"field: {raw_text}".expandtabs(4), yaml.BaseLoader)["field"]
    except yaml.YAMLError:
        return None


def _convert_scalars(value: object) -> object:
    if isinstance(value, list):
        return [_convert_scalars(item) for item in value]
    if not isinstance(value, str):
        return value
    text = value.partition(" #")[0].strip().lower()
    if re.fullmatch(r"-?\d{1,18}(\.\d+)?", text):
        return float(text) if "." in text else int(text)
    return BOOLEANS.get(text, value)
