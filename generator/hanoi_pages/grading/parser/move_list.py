"""Parses a whole move list.

Peg names and disk numbers depend on every record, so the moves are spooled to a file until replay.
"""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import IO

from hanoi_pages.grading.errors import ParseError
from hanoi_pages.grading.parser.annotations import Annotation, parse_json_fields
from hanoi_pages.grading.parser.classifier import LineClassifier
from hanoi_pages.grading.parser.columns import MAX_PEG_NAMES
from hanoi_pages.grading.parser.keywords import ROLES, RawMove
from hanoi_pages.grading.parser.move_format import infer_format
from hanoi_pages.grading.parser.peg_names import map_peg_names, normalize_name
from hanoi_pages.grading.parser.records import (
    MAX_RECORD_LENGTH,
    is_source_code,
    split_records,
    strip_decoration,
)
from hanoi_pages.puzzle.rules import MAX_DISKS, Peg, Rules

# A line number, and a move whose disk may go unnamed.
type Entry = tuple[int, tuple[int | None, Peg, Peg]]

MAX_ANNOTATIONS = 100


class MoveList:
    """`spool` is an empty temporary file, and `peg_names` is --pegs."""

    def __init__(
        self, chunks: Iterator[str], spool: IO[bytes], peg_names: Sequence[str] = ()
    ) -> None:
        chunks = strip_decoration(chunks)
        prefix = next(chunks, "")
        if is_source_code(prefix):
            raise ParseError("source-code")
        delimiter, self.format = infer_format(prefix, peg_names)
        if not self.format.has_known_direction:
            line = prefix.partition(self.format.example or "\n")[0].count("\n") + 1
            raise ParseError("no-direction", line, self.format.example)
        self.length = 0
        self.annotations: list[Annotation] = []
        self.numbering_error: ParseError | None = None
        self._peg_names, self._spool, self._batch_count = peg_names, spool, 0
        self._parse = lru_cache(4096)(self.format.parse)
        self._classify = lru_cache(4096)(LineClassifier(self.format).classify)
        # A list has few different moves, so each is stored once and spooled as its index.
        self._codes: dict[tuple[str, ...], int] = {}
        self._moves: list[tuple[str, ...]] = []
        self._first_uses: dict[str, tuple[int, str]] = {}
        self._disk_names: dict[str, str] = {}
        self._first_number: int | None = None
        for batch in split_records(chain([prefix], chunks), delimiter):
            pickle.dump(self._parse_batch(batch), spool)
            self._batch_count += 1
        if not self.length:
            raise ParseError("no-moves")
        for annotation in self.annotations:
            if 0 < annotation.preceding_move_count < self.length:
                raise ParseError("interrupted", annotation.line, annotation.text)

    @property
    def disk_numbers(self) -> list[int]:
        return sorted({int(disk) for disk, _, _ in self._moves if disk})

    @property
    def fields(self) -> dict[str, str]:
        return dict(item for a in self.annotations for item in parse_json_fields(a.text).items())

    def map_pegs(self, rules: Rules) -> dict[str, Peg]:
        return map_peg_names(self._first_uses, self._peg_names, rules, self._last_move[-1])

    def iter_entries(self, pegs: dict[str, Peg], disks: Sequence[int] = ()) -> Iterator[Entry]:
        """`disks` are the list's numbers for the disks, smallest first, if it has its own."""
        disks = disks or range(0 if 0 in self.disk_numbers else 1, MAX_DISKS + 1)
        moves = [
            (
                disks.index(int(disk)) + 1 if disk else None,
                pegs[normalize_name(source)],
                pegs[normalize_name(target)],
            )
            for disk, source, target in self._moves
        ]
        self._spool.seek(0)
        batches = (pickle.load(self._spool) for _ in range(self._batch_count))
        return chain.from_iterable(
            zip(lines, map(moves.__getitem__, codes), strict=True) for lines, codes in batches
        )

    def _parse_batch(self, batch: Iterable[tuple[int, str]]) -> tuple[list[int], list[int]]:
        lines, codes = [], []
        fields: tuple[str, ...] | None
        patterns = self.format.patterns
        match_numbered = patterns[0].regex.fullmatch if self.format.is_numbered else None
        for line, text in batch:
            # Numbered records all differ, so the cache would be of no use.
            if match_numbered and self.length and (match := match_numbered(text)):
                fields = match.group(*ROLES)
            elif not (fields := self._parse(text)):
                line, fields = self._classify_lines(line, text)
                if not fields:
                    continue
            if fields[0] and int(fields[0]) - self.length != self._first_number:
                self._check_number(line, int(fields[0]))
            self._last_move = move = fields[1:]
            if (code := self._codes.get(move)) is None:
                code = self._register_move(line, text, move)
            lines.append(line)
            codes.append(code)
            self.length += 1
        return lines, codes

    def _check_number(self, line: int, number: int) -> None:
        if self._first_number is not None and not self.numbering_error:
            last = self._first_number + self.length - 1
            self.numbering_error = ParseError("numbering", line, number=number, last=last)
        self._first_number = number - self.length

    def _register_move(self, line: int, text: str, move: tuple[str, ...]) -> int:
        if not self.length:
            self.first_record = line, text
        disk, *pegs = move
        if disk and not disk.isdecimal():
            # From a whole tower, the disks first move in order of size.
            disk = self._disk_names.setdefault(normalize_name(disk), str(len(self._disk_names) + 1))
        if disk and int(disk) > MAX_DISKS:
            raise ParseError("no-disk", line, disk=int(disk), limit=MAX_DISKS)
        for peg in pegs:
            self._first_uses.setdefault(normalize_name(peg), (line, peg))
            if len(self._first_uses) > MAX_PEG_NAMES:
                raise ParseError("extra-peg", line, peg, limit=MAX_PEG_NAMES)
        self._moves.append((disk, *pegs))
        return self._codes.setdefault(move, len(self._codes))

    def _classify_lines(self, line: int, text: str) -> tuple[int, RawMove | None]:
        """Text between brackets may have several lines, which are classified separately."""
        lines = [text] if parse_json_fields(text[:MAX_RECORD_LENGTH]) else text.split("\n")
        moves = {n: self._classify_line(n, part) for n, part in enumerate(lines, line) if part}
        return next(((n, move) for n, move in moves.items() if move), (line, None))

    def _classify_line(self, line: int, text: str) -> RawMove | None:
        """Store or reject a non-move record. Return the first move if it follows a prompt."""
        if len(text) > MAX_RECORD_LENGTH:
            raise ParseError("long-line", line, text)
        if self.length < 2 and (move := self.format.parse_after_prompt(text)):
            if self.length:  # Only the first move can follow a prompt.
                raise ParseError("malformed", line, text)
            return move
        category, pegs = self._classify(text)
        if category == "malformed" or (category == "title" and self.length):
            raise ParseError("malformed", line, text)
        if category != "recurring":
            self.annotations.append(Annotation(line, text, self.length, pegs))
        if len(self.annotations) > MAX_ANNOTATIONS:
            raise ParseError("too-much-text", line, limit=MAX_ANNOTATIONS)
        return None
