"""Derives the pattern of a table's rows from its header."""

import re

from hanoi_pages.grading.parser.columns import Column, find_disk_column, is_counter
from hanoi_pages.grading.parser.direction import SOURCE_MARKER, TARGET_MARKER, find_direction
from hanoi_pages.grading.parser.keywords import (
    COUNT,
    DISK,
    LABELS,
    LETTERS,
    NOUNS,
    SOURCE,
    TARGET,
    extract_words,
)
from hanoi_pages.grading.parser.patterns import Pattern, compile_pattern
from hanoi_pages.grading.parser.peg_names import GOAL_NAMES, START_NAMES

HEADINGS = {**dict.fromkeys(START_NAMES, SOURCE), **dict.fromkeys(GOAL_NAMES, TARGET), **LABELS}
SEPARATOR = re.compile(r"[,;\t|]|\s\s")
MOVE_ROLES = DISK, SOURCE, TARGET


def parse_header(header: str, sample: list[str]) -> Pattern | None:
    """Rows in `sample` that state their own direction, as in "A -> C", outrank any header."""
    if not (roles := find_column_roles(header)):
        return None
    records = [text for text in sample if text != header]
    pattern = _infer_row_pattern(roles, header, records)
    rows = list(filter(None, map(pattern.regex.fullmatch, records)))
    if any(map(_has_direction, rows)):
        return None
    ambiguities = [*pattern.ambiguities]
    if roles.index(TARGET) < roles.index(SOURCE):
        ambiguities.append("header-order")
    if is_counter([row[DISK] for row in rows]):
        ambiguities.append("disk-column")
    return pattern._replace(ambiguities=ambiguities)


def find_column_roles(text: str) -> list[str | None]:
    """Return the role of each heading in `text`, or an empty list if it is not a header."""
    separator = _find_separator(text)
    headings = text.split(separator)
    roles = [
        _find_role(h) for h in headings if separator.strip(" ") or h.lower() not in {"", *NOUNS}
    ]
    if not roles.count(SOURCE) == roles.count(TARGET) == 1 or re.search(r"\d", text):
        return []
    is_sentence = separator == " " and abs(roles.index(SOURCE) - roles.index(TARGET)) > 1
    return [] if is_sentence else roles


def _has_direction(row: re.Match[str]) -> bool:
    (_, start), (end, _) = sorted([row.span(SOURCE), row.span(TARGET)])
    return find_direction("", row.string[start:end]) in ("forward", "backward")


def _find_separator(header: str) -> str:
    return match[0] if (match := SEPARATOR.search(header)) else " "


def _infer_row_pattern(roles: list[str | None], header: str, records: list[str]) -> Pattern:
    """With no disk heading, the disk is an unknown column of `records` that can be disks."""
    separator = _find_separator(header)
    for index in (index for index, role in enumerate(roles) if not role and DISK not in roles):
        regex = _compile_row([*roles[:index], DISK, *roles[index + 1 :]], separator, r"\w")
        rows = list(filter(None, map(regex.fullmatch, records)))
        disk, *pegs = (Column(0, "", [r[role] for r in rows] or ["?"], " ") for role in MOVE_ROLES)
        if 2 * len(rows) > len(records) and find_disk_column([disk], pegs):
            return Pattern(regex, infix=separator, ambiguities=["disk-column"], header=header)
    return Pattern(_compile_row(roles, separator, r"\d"), infix=separator, header=header)


def _find_role(heading: str) -> str | None:
    words = extract_words(heading) - NOUNS
    roles = {HEADINGS[word] for word in words & HEADINGS.keys()}
    if len(roles) == 1 and words <= HEADINGS.keys() | {"moved"}:
        return roles.pop()
    markers = {SOURCE: SOURCE_MARKER, TARGET: TARGET_MARKER, COUNT: re.compile("move")}
    text = " ".join(words - LETTERS)
    return next((role for role, marker in markers.items() if marker.fullmatch(text)), None)


def _compile_row(roles: list[str | None], separator: str, disk_class: str) -> re.Pattern[str]:
    if separator.strip(" "):
        gap, any_cell = rf" *+{re.escape(separator)} *+", rf'(?:"(?:[^"]|"")*+"|[^{separator}]*+)'
    else:
        gap, any_cell = r"\s++", r"\S++"
    classes = {COUNT: r"\d", DISK: disk_class, SOURCE: r"\w", TARGET: r"\w"}
    last_index = max(roles.index(role) for role in roles if role)
    cells = [
        rf'"?(?:[A-Za-z]{{3,}}+ )?(?P<{role}>{classes[role]}{{1,20}}+)\.?"?'
        if role and roles.index(role) == index
        else any_cell
        for index, role in enumerate(roles[: last_index + 1])
    ]
    tail = f"(?:{gap}.*)?" if last_index + 1 < len(roles) else f"(?:{gap})*+"
    # In a table copied from a web page, the move number may be on a line of its own.
    head = f"(?:{cells[0]}{gap})?" if roles[0] == COUNT and separator == "\t" else cells[0] + gap
    return compile_pattern(head + gap.join(cells[1:]) + tail)
