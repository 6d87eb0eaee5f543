"""Decides whether a Markdown file is a draft. Any doubt is an error, so that none is published."""

import re
from difflib import get_close_matches
from unicodedata import normalize

from hanoi_pages.errors import HanoiError
from hanoi_pages.sources.front_matter import ZERO_WIDTH, Field, MarkdownSource

# The value of each field that makes a file a draft.
DRAFT_VALUES = {"draft": True, "published": False}
# Other tools' fields, with the value that keeps a file out of their sites.
FOREIGN_DRAFT_VALUES = {"private": True, "hidden": True, "unpublished": True, "public": False}
# Other tools write a date in `published`, or leave it empty.
PUBLICATION_DATE = re.compile(r"$|.*\b\d{4}\b")
# A line that is nothing but such a field, whatever punctuation an editor has put round it,
# or front matter that an editor has joined into one line.
STRAY_FIELD = re.compile(
    r"""^(?:[^\w\n`]*|\W?[-–—]+ ?\w+: [^\n`]* )(?P<field>draft[^\w\n]*[:=][^\w\n]*(?:true|yes|on)"""
    r"|staff[\W_]*only[^\w\n]*[:=][^\w\n]*(?:true|yes|on)"
    r"|publish(?:ed)?[^\w\n]*[:=][^\w\n]*(?:false|no|off))[^\w\n`]*(?:#.*|\w+: .*)?$",
    re.IGNORECASE | re.MULTILINE,
)
JOINED_FIELD = re.compile(r"(?i)\s((?:draft|staff_only): *true|published: *false)(?:$| \w+:)")
# As in `staff-only`, `staf_only` and `teachers_only`.
STAFF_FIELD = re.compile(r"(st[af]{2,4}|teacher)s?\W*[only]{3,5}")
CODE_FENCE = re.compile(r"^[ >]*(```+|~~~+).*?^[ >]*\1", re.DOTALL | re.MULTILINE)


def is_draft(source: MarkdownSource, name: str) -> bool:
    for field in source.fields:
        _validate_field(field, source, name)
    if any(source.metadata.get(key) is value for key, value in DRAFT_VALUES.items()):
        return True
    _reject_stray_field(source.preamble + source.body, name)
    return False


def _validate_field(field: Field, source: MarkdownSource, name: str) -> None:
    key, value, line_number = field
    location = f"{name}, line {line_number}"
    if key in (*DRAFT_VALUES, "staff_only"):
        first_value = next(other.value for other in source.fields if other.key == key)
        is_date = key == "published" and PUBLICATION_DATE.match(str(value))
        if not (isinstance(value, bool) or is_date) or value != first_value:
            raise HanoiError(f"{location}: write either `{key}: true` or `{key}: false`.")
    elif value is not False and STAFF_FIELD.fullmatch(key.replace("_", " ")):
        raise HanoiError(f"{location}: write `staff_only: true`, and not `{key}`.")
    elif isinstance(value, str) and (joined := JOINED_FIELD.search(value)):
        raise HanoiError(f"{location}: put `{joined[1]}` on a line of its own.")
    elif _resembles_draft_field(key, value):
        raise HanoiError(
            f"{location}: `{key}` does not keep a file out of the site. "
            "Write `draft: true`, or remove this line."
        )


def _resembles_draft_field(key: str, value: object) -> bool:
    """As do `darft: true`, `publish: flase`, `private: true` and `status: draft`."""
    if key in ("status", "state", "tag", "tags"):
        return "draft" in re.findall(r"[\w-]+", str(value).lower())
    draft_values = DRAFT_VALUES | FOREIGN_DRAFT_VALUES
    return any(
        get_close_matches(str(value).lower(), [str(draft_values[name]).lower()], cutoff=0.75)
        for name in get_close_matches(key.removeprefix("dg-"), draft_values, n=1, cutoff=0.75)
    )


def _reject_stray_field(text: str, name: str) -> None:
    text = normalize("NFKC", re.sub(f"[{ZERO_WIDTH}]", "", text))
    text = CODE_FENCE.sub(lambda code: "\n" * code[0].count("\n"), text)
    if stray := STRAY_FIELD.search(text):
        line_number = text.count("\n", 0, stray.start()) + 1
        raise HanoiError(
            f"{name}, line {line_number}: `{stray['field']}` counts only in front matter. "
            "Put it between two --- lines at the very top of the file."
        )
