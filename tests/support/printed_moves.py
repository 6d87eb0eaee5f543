"""Reads moves and boards from a PDF."""

import re

from tests.support import oracle, pdfs

MOVE = re.compile(r"(?<![\d,])(\d+)(?:\. Disk)? (\d+):? ([A-D])(?: →)? ([A-D])\b")


def extract_moves(pages):
    text = "\n".join(line for lines in pages for line in lines)
    return [(int(number), int(disk), *pegs) for number, disk, *pegs in MOVE.findall(text)]


def read_boards(path):
    texts = pdfs.read_alt_texts(path)
    return [oracle.parse_position_description(text) for text in texts if text.startswith("Disks")]
