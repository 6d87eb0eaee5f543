"""Parses text that is not a move (titles, totals, JSON fields) for claims about the list."""

import re
from collections.abc import Collection
from typing import NamedTuple

from hanoi_pages.grading.parser.keywords import tokenize
from hanoi_pages.grading.parser.peg_names import normalize_name
from hanoi_pages.grading.parser.records import THOUSANDS_SEPARATOR

DISK_COUNT_CLAIM = re.compile(
    r"\b(\d{1,2})[ -]?(?:dis[kc]o?|ring)s?\b(?! ?\d)|\b(?:dis[kc]s|rings|n)\s*[:=]\s*(\d{1,2})\b",
    re.IGNORECASE,
)
MOVE_COUNT_CLAIMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"^(?:\W*+total\W*+)?(\d{1,20})[\s.!()]*+$",
        r"\b(\d{1,20}) (?:moves?|steps?)\b",
        r"\b(?:moves|steps|count)\b\D{0,80}?[\s:=](\d{1,20})\W*+$",
    )
]
HYPOTHETICAL = re.compile(
    r"minim|fewest|optim|best|expected|would|max|up to|at most|at least|e\.g\.|\d\s*(?:-|to)\s*\d",
    re.IGNORECASE,
)
# 2ⁿ − 1, a date, a version, a path, a pupil's initial or class.
IRRELEVANT = re.compile(
    r"2\s*(?:(?:\^|\*\*)\s*\w+|[⁰¹²³⁴-⁹ⁿ]+)(?:\s*[-−]\s*1)?|\d++(?:[-.:/]\d++){2,}|\d\.\d+"
    r"|(?<!\S)(?:[^\s,]*\\|(?:[A-Z]:|[~.])?/)[^\s,]*"
    r"|(?<=[a-z] )[A-Z]\.(?= [A-Z][a-z]+\W)|(?i:class|year|group)\W+\w+"
)
ARTICLE = re.compile(r"\ba (?=\w{3})")
FIELD = re.compile(r"""["'](\w+)["']\s*:\s*(["'][^"']{0,80}["']|[\w.+-]{1,20})""")
# Fields that stand before or after a JSON list, and so are not a move's.
OUTER_FIELD = re.compile(rf"""["']\s*:\s*\[?$|^\]?\s*,\s*["']|^{FIELD.pattern},?$""")


class Annotation(NamedTuple):
    line: int
    text: str
    preceding_move_count: int
    # The pegs that a title or a summary names, in order.
    pegs: list[str]

    @property
    def disk_count(self) -> int | None:
        match = (
            None if HYPOTHETICAL.search(self._relevant_text) else DISK_COUNT_CLAIM.search(self.text)
        )
        return int(match[1] or match[2]) if match else None

    @property
    def move_count(self) -> int | None:
        if fields := parse_json_fields(self.text):
            return int(fields["count"]) if fields.get("count", "").isdecimal() else None
        if HYPOTHETICAL.search(self._relevant_text):
            return None
        text = THOUSANDS_SEPARATOR.sub("", DISK_COUNT_CLAIM.sub("", self._relevant_text))
        return next((int(m[1]) for claim in MOVE_COUNT_CLAIMS if (m := claim.search(text))), None)

    @property
    def _relevant_text(self) -> str:
        return IRRELEVANT.sub("", self.text)


def parse_json_fields(text: str) -> dict[str, str]:
    """Return the scalar fields that surround a JSON array of moves."""
    fields = FIELD.findall(text) if OUTER_FIELD.search(text) else []
    return {name.lower(): value.strip("\"' ") for name, value in fields}


def find_peg_names(text: str, names: Collection[str], spellings: Collection[str]) -> list[str]:
    text = DISK_COUNT_CLAIM.sub(" ", IRRELEVANT.sub(" ", text))
    exact = [word for word in tokenize(text) if word in spellings]
    normalized = [word for word in tokenize(ARTICLE.sub("", text)) if normalize_name(word) in names]
    return exact if len(exact) > 1 else normalized
