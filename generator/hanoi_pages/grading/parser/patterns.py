"""Infers the format string from which a program printed its moves, as a regular expression.

Records with the same structure are aligned into columns. Constant columns are literal text, and
varying columns are the pegs, the disk and the move number.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hanoi_pages.grading.parser.columns import (
    Column,
    find_disk_column,
    find_peg_columns,
    is_counter,
)
from hanoi_pages.grading.parser.direction import Direction, find_direction
from hanoi_pages.grading.parser.keywords import CONNECTOR, COUNT, DISK, ROLES, SOURCE, TARGET
from hanoi_pages.grading.parser.peg_names import ROLE_NAMES

NUMBER = r"\d{1,20}+(?:[-.:/]\d\d+)*+"
WORD = rf"({NUMBER}|[A-Za-zÀ-ž]+|[一-鿿]|[^\W\d_A-Za-zÀ-ž一-鿿]+)"
SEVERAL_DISKS = re.compile(r"\b(?!1 )\d+ (?:dis[kc]|ring)s\b", re.IGNORECASE)
TERMINATORS = ",;.])} "  # which the last move may lack
# One or two moves are too few to align. They may still be a disk and two lettered pegs.
SHORT_LIST_MOVE = re.compile(
    r"(?P<count>)\D*+(?P<disk>\d\d?+)(?! ?dis[kc])(?P<prefix>[^A-D\d]*+)"
    r"(?P<source>[A-D])(?P<infix>[^A-D\d]*+)(?P<target>[A-D])[^A-D\d]*+"
)


class Pattern(NamedTuple):
    regex: re.Pattern[str]  # with a group for each of ROLES
    prefix: str = ""  # the text before the first value
    infix: str = ""  # the text before the second peg
    is_bare: bool = False  # The pegs are numbers with no word or arrow between them.
    ambiguities: Sequence[str] = ()  # ParseError codes
    pegs: frozenset[str] = frozenset()
    header: str = ""
    direction: Direction = "unmarked"
    has_named_disks: bool = False


def infer_patterns(sample: list[str], peg_names: Sequence[str]) -> Iterator[list[Pattern]]:
    """Yield the patterns in `sample` for each tokenization, most frequent first."""
    # Known names and capitals are found even inside words. Other names must be whole words.
    known_value = rf"((?i:{_join_alternatives(peg_names or ROLE_NAMES)})|{NUMBER}|[A-Za-d])"
    patterns = _infer_with_tokenization(sample, known_value)
    if patterns and sum(bool(patterns[0].regex.match(text)) for text in sample) > 0.8 * len(sample):
        yield patterns
        patterns = []
    word_patterns = _infer_with_tokenization(sample, WORD)
    # "Move the red disk" and "Move the blue disk" are one pattern, whose disk is a word.
    has_named_disks = any(pattern.has_named_disks for pattern in word_patterns)
    yield from filter(None, [word_patterns] if has_named_disks else [patterns, word_patterns])


def _infer_with_tokenization(sample: list[str], value_regex: str) -> list[Pattern]:
    groups = _group_by_structure([re.split(value_regex, text) for text in sample])
    candidates = filter(None, map(_infer_pattern, sorted(groups, key=len, reverse=True)))
    patterns = sorted(candidates, key=lambda pattern: pattern.is_bare)
    # A program may print its smallest disk's moves with a second format string.
    return patterns[:1] + [p for p in patterns[1:] if p.pegs & patterns[0].pegs and not p.is_bare]


def compile_pattern(regex: str) -> re.Pattern[str]:
    """Add an empty group for each of ROLES that `regex` lacks."""
    missing = (role for role in ROLES if f"(?P<{role}>" not in regex)
    return re.compile(regex + "".join(f"(?P<{role}>)" for role in missing))


def _group_by_structure(rows: list[list[str]]) -> list[list[list[str]]]:
    """In each row, literal text and candidate values alternate."""
    by_length, varying = defaultdict(list), set[str]()
    for row in rows:
        by_length[len(row)].append(row[1::2])
    for group in by_length.values():
        for column in map(Counter, zip(*group, strict=True)):
            if max(column.values()) < 0.8 * len(group):
                varying.update(column)
    groups = defaultdict(list)
    for row in rows:
        masks = [_mask_value(value, varying) for value in row[1::2]]
        groups[*masks, *("".join(literal.split()) for literal in row[::2])].append(row)
    return [group for group in groups.values() if len(group) > 1]


def _mask_value(value: str, varying: set[str]) -> str:
    if value[0].isdecimal():
        return "<number>" if value.isdecimal() else "<time>"
    return "<word>" if value in varying else value


def _split_columns(rows: list[list[str]]) -> list[Column]:
    """A constant word is literal text, but a constant number may be a disk."""
    literals, slots = [""], []
    for index, values in enumerate(zip(*rows, strict=True)):
        if index % 2 and (len(set(values)) > 1 or values[0][0].isdecimal()):
            slots.append(values)
            literals.append("")
        else:
            literals[-1] += values[0]
    literals[-1] += " "
    return [Column(i, literals[i], values, literals[i + 1]) for i, values in enumerate(slots)]


def _infer_pattern(rows: list[list[str]]) -> Pattern | None:
    columns = _split_columns(rows)
    pegs = find_peg_columns(columns)
    if not pegs or any(SEVERAL_DISKS.search("".join(row)) for row in rows):
        return None
    first, second = pegs
    count = next(
        (c for c in columns if c not in pegs and c.label != DISK and is_counter(c.values)), None
    )
    disk = find_disk_column(columns, pegs)
    has_words = any(map(str.isalpha, "".join(c.prefix + c.suffix for c in columns)))
    # Two rows of bare values align by chance, and four bare numbers may be two moves.
    if not has_words and (len(rows) < 3 or (first.is_numeric and len(columns) > 3 and not count)):
        return None
    between = " ".join(column.prefix for column in columns[first.index + 1 : second.index + 1])
    direction = find_direction(first.prefix, between)
    source, target = (second, first) if direction == "backward" else pegs
    ambiguities = ["direction"] if has_words and second.label not in (SOURCE, TARGET) else []
    if disk and not (disk.label == DISK and disk.numbers):
        is_typical = disk.has_disk_frequencies or (disk.numbers and not has_words)
        if disk.index > second.index or not is_typical or len(rows) < 3:
            ambiguities.append("disk-column")
    elif disk and not disk.suffix and is_counter(disk.values):  # as in "1AC 2AB 3CB 4AC"
        ambiguities.append("disk-column")
    names, infix = frozenset(first.names | second.names), second.prefix.strip()
    regex = _build_regex(columns, {count: COUNT, disk: DISK, source: SOURCE, target: TARGET}, names)
    is_bare = first.is_numeric and not CONNECTOR.search(infix)
    pattern = Pattern(regex, columns[0].prefix, infix, is_bare, ambiguities, names)
    has_named_disks = bool(disk and not disk.numbers and len(disk.names) > 2)
    return pattern._replace(direction=direction, has_named_disks=has_named_disks)


def _build_regex(
    columns: list[Column], roles: dict[Column | None, str], pegs: Iterable[str]
) -> re.Pattern[str]:
    regex = ""
    for column in columns:
        role = roles.get(column)
        if role in (SOURCE, TARGET):
            value = f"(?:{_join_alternatives(pegs)})" + r"(?!\d)" * column.is_numeric
        elif role:
            value = r"\d{1,20}+" if column.numbers else r"[^\W\d]{1,20}"
        else:
            is_variable = column.is_numeric and len(column.names) > 1
            value = NUMBER if is_variable else _join_alternatives(column.names)
        regex += r"\s++" if regex and column.prefix.isspace() else _escape_literal(column.prefix)
        regex += f"(?P<{role}>{value})" if role else f"(?:{value})"
    suffix = _escape_literal(columns[-1].suffix.rstrip(TERMINATORS))
    return compile_pattern(f"{regex}{suffix}[{re.escape(TERMINATORS)}]*+")


def _join_alternatives(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(sorted(words), key=len, reverse=True)))


def _escape_literal(literal: str) -> str:
    """Whitespace in `literal`, and next to its outer punctuation, is optional."""
    return r"\s*+".join(map(re.escape, re.split(r"\s+|(?<=[^\w\s])$|^(?=[^\w\s])", literal)))
