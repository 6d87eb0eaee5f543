"""Selects the delimiter and the move format that best fit the start of a list."""

import re
from collections.abc import Iterator, Sequence

from hanoi_pages.grading.errors import ParseError
from hanoi_pages.grading.parser.annotations import (
    DISK_COUNT_CLAIM,
    find_peg_names,
    parse_json_fields,
)
from hanoi_pages.grading.parser.columns import is_counter
from hanoi_pages.grading.parser.direction import find_direction
from hanoi_pages.grading.parser.headers import parse_header
from hanoi_pages.grading.parser.keywords import (
    CONNECTOR,
    DISK,
    LETTERS,
    ROLES,
    SOURCE,
    STANDARD_NAME_SETS,
    RawMove,
    extract_words,
    has_direction_marker,
    has_labelled_disk,
    parse_by_keywords,
    tokenize,
)
from hanoi_pages.grading.parser.patterns import SHORT_LIST_MOVE, Pattern, infer_patterns
from hanoi_pages.grading.parser.peg_names import normalize_name
from hanoi_pages.grading.parser.records import DELIMITERS, MAX_RECORD_LENGTH

SAMPLE_SIZE = 300  # records
MAX_SAMPLE_LENGTH = 400  # characters
SHORT_LIST_LENGTH = 4  # moves, which could fit a wrong pattern by chance
WORD_CHARACTER = re.compile(r"\w")
COMPACT_MOVE = re.compile(r"\d[A-Da-d]{2}\b")
LINE_END = re.compile(r"[^,\s]\s*\n")  # Only a comma continues a move, as in JSON.
PROMPT_END = re.compile(r"(?:[:?>=.!)\]]|dis[kc]s?|[^ -~])\s*+\d*+\s*+$", re.IGNORECASE)


class MoveFormat:
    def __init__(self, sample: list[str], patterns: list[Pattern], names: set[str]) -> None:
        """With no patterns, moves between the pegs `names` are parsed by keywords alone."""
        self.patterns, self.header = patterns, patterns[0].header if patterns else ""
        matches = {text: move for text in sample if (move := self.parse_by_pattern(text))}
        self.spellings = {peg for move in matches.values() for peg in move[2:]} or names
        names = set(map(normalize_name, self.spellings))
        self.names = LETTERS if names and names <= LETTERS else names
        self.has_numbered_pegs = all(map(str.isdecimal, names))
        self.is_numbered = any(move.number for move in matches.values())
        # Keyword parsing assumes that unknown words leave the source first.
        is_backward = any(pattern.direction == "backward" for pattern in patterns)
        self._words = set() if self.header or is_backward else extract_words(" ".join(matches))
        has_only_counter = self.is_numbered and not any(move.disk for move in matches.values())
        has_only_counter |= not patterns and _has_counter(sample, names)
        self._roles = [role for role in ROLES if not (has_only_counter and role == DISK)]
        # Among moves such as "1 -> 3", bare numbers are something else.
        marked = (
            text for text in sample if has_direction_marker(text) and parse_by_keywords(text, names)
        )
        self._requires_marker = self.has_numbered_pegs and bool(patterns or any(marked))
        self.move_records = [text for text in sample if self.parse(text)]
        self.other_records = [text for text in sample if text not in self.move_records]
        self.example = self.move_records[0] if self.move_records else ""
        is_bare = self.has_numbered_pegs and not self._requires_marker
        self.is_bare = patterns[0].is_bare if patterns else is_bare

    @property
    def is_conclusive(self) -> bool:
        """Whether the format fits so well that no other need be tried."""
        if self.header:
            return len(self.move_records) > 1
        others = len(self.other_records) * (5 if self.is_bare else 1)
        return len(self.move_records) > max(SHORT_LIST_LENGTH, others) and len(self.spellings) > 2

    @property
    def score(self) -> tuple[bool, float]:
        """Higher for many moves and few other records. Bare numbers may be a diagram."""
        moves, others = len(self.move_records), len(self.other_records)
        return moves > 2 and not self.is_bare, moves * (moves / (moves + others + 1)) ** 2

    @property
    def may_be_header(self) -> bool:
        """Whether the moves are only a line or two such as "source, target", among other text."""
        if len(self.move_records) > min(2, len(self.other_records)):
            return False
        other_words = set(tokenize(" ".join(self.other_records).casefold()))
        if not (move := self.parse(self.example)):
            return not {"to", "→"} & other_words
        return not move.disk or "to" in other_words

    @property
    def skips_disks(self) -> bool:
        """Whether the delimiter separates a disk from its move, as in "disk 1, A -> C"."""
        move = self.parse(self.example)
        return not (move and move.disk) and has_labelled_disk(" ".join(self.other_records))

    @property
    def has_known_direction(self) -> bool:
        """False if the words between the pegs, or a table's headings, are not understood."""
        if any(pattern.direction == "unknown" for pattern in self.patterns):
            return False
        separator = re.search(r"[,;\t|]", self.example)
        if self.header or not separator or has_direction_marker(self.example):
            return True
        counts = {t.count(separator[0]) for t in self.other_records if not re.search(r"\d", t)}
        is_marked = any(pattern.direction != "unmarked" for pattern in self.patterns)
        return is_marked or self.example.count(separator[0]) not in counts

    def parse(self, text: str) -> RawMove | None:
        """Parse a move with an optional trailing comment."""
        if text == self.header or len(text) > MAX_RECORD_LENGTH or LINE_END.search(text):
            return None
        if (move := self.parse_by_pattern(text)) or parse_json_fields(text):
            return move
        for pattern in self.patterns:
            if (match := pattern.regex.match(text)) and self._is_comment(match, pattern):
                return RawMove(*match.group(*ROLES))
        if self._requires_marker and not has_direction_marker(text):
            return None
        return parse_by_keywords(text, self.names, self._words, self._roles)

    def parse_after_prompt(self, text: str) -> RawMove | None:
        """Where input is redirected, the first move is printed on the prompt's line."""
        for pattern in self.patterns:
            if (match := pattern.regex.search(text)) and self._is_comment(match, pattern):
                is_prompt = PROMPT_END.search(text[: match.start()]) or extract_words(
                    pattern.prefix
                )
                if is_prompt and not self.header:
                    return RawMove(*match.group(*ROLES))
        move = self.parse(_remove_prompt(text))
        return move if move and (move.disk or not self.patterns) else None

    def parse_by_pattern(self, text: str) -> RawMove | None:
        for pattern in self.patterns:
            if text != pattern.header and (match := pattern.regex.fullmatch(text)):
                return RawMove(*match.group(*ROLES))
        return None

    def _is_comment(self, move: re.Match[str], pattern: Pattern) -> bool:
        """Whether the text after `move` cannot change its meaning."""
        suffix = move.string[move.end() :]
        is_adjacent = move[0][-1].isalnum() and (suffix[:1].islower() or suffix[:1].isdecimal())
        if is_adjacent or (re.search(r"\d", suffix) and not CONNECTOR.search(move[0])):
            return False
        is_summary = DISK_COUNT_CLAIM.search(suffix) or re.search(r"\d (?:moves|steps)", suffix)
        if is_summary and not extract_words(pattern.prefix):
            return False
        return len(find_peg_names(suffix, self.names, self.spellings)) <= self.has_numbered_pegs


def _remove_prompt(text: str) -> str:
    return re.split("[:?]", text, maxsplit=1)[-1].strip()


def _has_counter(sample: list[str], names: set[str]) -> bool:
    """Whether the numbers that keywords would parse as disks count the moves."""
    moves = (
        parse_by_keywords(text, names) or parse_by_keywords(_remove_prompt(text), names)
        for text in sample
        if not COMPACT_MOVE.search(text)
    )
    return is_counter([move.disk for move in moves if move and move.disk])


def infer_format(prefix: str, peg_names: Sequence[str]) -> tuple[re.Pattern[str], MoveFormat]:
    """Return the delimiter and the format that find the most moves in `prefix`."""
    candidates = []
    for delimiter in DELIMITERS:
        texts = [text.strip() for text in delimiter.split(prefix, 4 * SAMPLE_SIZE)[::2]]
        sample = [
            text for text in texts if len(text) <= MAX_SAMPLE_LENGTH and WORD_CHARACTER.search(text)
        ]
        for move_format in _generate_formats(sample[:SAMPLE_SIZE], peg_names):
            if delimiter is not DELIMITERS[0] and move_format.skips_disks:
                continue
            if move_format.is_conclusive:
                return delimiter, move_format
            candidates.append((delimiter, move_format))
    for delimiter, best in sorted(candidates, key=lambda pair: pair[1].score, reverse=True):
        if best.move_records or (
            delimiter is DELIMITERS[0] and any(map(best.parse_after_prompt, best.other_records))
        ):
            return delimiter, best
    lines = [line.strip()[:MAX_SAMPLE_LENGTH] for line in prefix.split("\n")[:SAMPLE_SIZE]]
    matches = list(filter(None, map(SHORT_LIST_MOVE.fullmatch, lines)))
    if 0 < len(matches) <= SHORT_LIST_LENGTH and not is_counter([m["disk"] for m in matches]):
        is_forward = all(find_direction(*m.group("prefix", "infix")) == "forward" for m in matches)
        pattern = Pattern(SHORT_LIST_MOVE, ambiguities=("direction", "disk-column"))
        pattern = pattern._replace(direction="forward" if is_forward else "unknown")
        return DELIMITERS[0], MoveFormat(lines, [pattern], set())
    example = max(lines, key=len)
    raise ParseError("no-pattern" if example else "no-moves", text=example)


def _generate_formats(sample: list[str], peg_names: Sequence[str]) -> Iterator[MoveFormat]:
    for header in filter(None, (parse_header(text, sample) for text in sample[:20])):
        table = MoveFormat(sample, [header], set())
        row_count = sum(bool(table.parse_by_pattern(text)) for text in table.move_records)
        # "source,target" can be a move.
        is_move = table.names & extract_words(header.header) - LETTERS
        if 2 * row_count > len(table.move_records) and not is_move:
            yield table
    has_patterns = False
    for patterns in infer_patterns(sample, peg_names):
        has_patterns = True
        yield MoveFormat(sample, patterns, set())
    for names in [set(peg_names)] if peg_names else STANDARD_NAME_SETS:
        keyword_format = MoveFormat(sample, [], names)
        is_header = SOURCE in names and keyword_format.may_be_header
        if not (is_header or (has_patterns and keyword_format.is_bare)):
            yield keyword_format
