"""Decodes a file and splits it into records: the lines, or parts of lines, that may be moves."""

import os
import re
from collections.abc import Iterator
from itertools import accumulate, repeat
from tempfile import SpooledTemporaryFile
from typing import IO

import webencodings

from hanoi_pages.grading.errors import ParseError
from hanoi_pages.grading.parser.peg_names import ROLE_NAMES

MAX_FILE_SIZE = 256 * 2**20
MAX_RECORD_LENGTH = 2000
CHUNK_SIZE = 2**16
PREFIX_LENGTH = 4000  # characters searched for diagrams and source code

# Programs separate their moves with line breaks, brackets, commas or spaces, or not at all.
DELIMITERS = [
    re.compile(r"(\n)"),
    re.compile(r"([][(){}](?:[\s,]*+[][(){}])*+(?:,(?=[ \t\r]*+\n\s*+\w))?\s*+)"),
    re.compile(r"([][(){},;\n])"),
    re.compile(r"([][(){},;\s])"),
    re.compile(r"(\n|(?=[Mm]ove )|(?<=\w) (?=\w [-=→]))"),
    re.compile(r"(\n| (?=\d+[.)] ))"),
]
# ANSI escape sequences, directional marks and byte order marks.
INVISIBLE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[\u200b\u200e\u200f\u202a-\u202e\ufeff]")
ONE_THOUSAND = re.compile(r"1,000\b(?<![\d:]1,000)")
THOUSANDS_SEPARATOR = re.compile(r",(?<=\d,)(?=\d{3}\b)")
# A diagram lists the disks on each peg, as in "A: 3 2" or "[3, 2] [] [1]".
PEG = r"(?:peg|rod|tower|pole|stack) ?[a-d\d]|(?:\w++ )?[a-d]|" + "|".join(ROLE_NAMES)
STACK = rf"\b(?=[\w ]{{1,20}}+[:=|])(?!from|to\b)(?:{PEG}) ?[:=|][][\d ,;|\t]*+"
ARRAY = r"\[[\d, ]*+\][, |]*+"
SHORT_ARRAY_AHEAD = r"(?=[][\d, |]{0,200}(?<=\[)\d?\])"  # A move has at least two elements.
DIAGRAM = re.compile(
    rf"(?:{STACK}){{3,4}}$|^[ \t]*+{STACK}$|\[?{SHORT_ARRAY_AHEAD}(?:{ARRAY}){{3,4}}\]? *$",
    re.IGNORECASE | re.MULTILINE,
)
CODE_LINE = re.compile(
    r"^[ \t]*+(?:#include|import [\w.]+|(?:def|function|func|fn|void|int) \w+ ?\(|return\b"
    r"|(?:public|static|class) .*[{:)]$|(?:if|else|for|while)\b.*(?:\{|[=<>].*[:)])$|else:"
    r"|(?:print\w*|[\w.]+\.(?:print\w*|log|WriteLine)) ?\()",
    re.MULTILINE,
)


def read_chunks(file: IO[bytes]) -> Iterator[str]:
    """Spool the text first, so that input over MAX_FILE_SIZE is rejected before any parsing."""
    with SpooledTemporaryFile(CHUNK_SIZE, "w+", encoding="utf-8") as spool:
        for text in webencodings.iter_decode(_read_bytes(file), "utf-8")[0]:
            spool.write(str(text))
        spool.seek(0)
        while chunk := spool.read(CHUNK_SIZE) + spool.readline(CHUNK_SIZE):
            yield chunk


def _read_bytes(file: IO[bytes]) -> Iterator[bytes]:
    file_size, byte_count = os.fstat(file.fileno()).st_size, 0
    while chunk := file.read(CHUNK_SIZE):
        byte_count += len(chunk)
        if max(file_size, byte_count) > MAX_FILE_SIZE:
            raise ParseError("too-large", limit=MAX_FILE_SIZE // 2**20)
        yield chunk


def is_source_code(text: str) -> bool:
    """An interactive session or a traceback quotes code, but is output."""
    prefix = text[:PREFIX_LENGTH]
    return len(CODE_LINE.findall(prefix)) > 1 and not re.search(r"(?m)^(>>>|Traceback)", prefix)


def strip_decoration(chunks: Iterator[str]) -> Iterator[str]:
    """Remove invisible characters, diagrams (if the prefix has one) and commas from 1,000 on."""
    has_diagrams, has_thousands = None, False
    for chunk in chunks:
        text = chunk if chunk.isascii() and "\x1b" not in chunk else INVISIBLE.sub("", chunk)
        if has_thousands := has_thousands or bool(ONE_THOUSAND.search(text)):
            text = THOUSANDS_SEPARATOR.sub("", text)
        if has_diagrams is None:
            has_diagrams = bool(DIAGRAM.search(text, 0, PREFIX_LENGTH))
        yield DIAGRAM.sub("", text) if has_diagrams else text


def split_records(
    chunks: Iterator[str], delimiter: re.Pattern[str]
) -> Iterator[Iterator[tuple[int, str]]]:
    """Yield batches of records, each with the number of its first line."""
    line, remainder = 1, ""
    for chunk in chunks:
        parts = delimiter.split(remainder + chunk)
        lines = list(accumulate(map(str.count, parts, repeat("\n")), initial=line))
        # The last delimiter, and the record after it, may continue in the next chunk.
        end = max(0, len(parts) - 2)
        yield zip(lines[:end:2], map(str.strip, parts[:end:2]), strict=True)
        line, remainder = lines[end], "".join(parts[end:])
        if len(remainder) > CHUNK_SIZE:
            raise ParseError("long-line", lines[-2], text=parts[-1] or remainder)
    yield iter([(lines[-2], parts[-1].strip())] if remainder else [])
