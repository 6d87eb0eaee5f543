"""Turns WeasyPrint's warnings, such as a missing glyph, font or image, into errors."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from sys import maxsize

from hanoi_pages.errors import HanoiError
from hanoi_pages.pdf.fetcher import BASE_URL
from hanoi_pages.sources.overlay import FONT_DIRECTORY

MISSING_GLYPH = re.compile(r'\.notdef glyph .*: ("(.)" \(U\+\w+\))', re.DOTALL)
EMOJI_RANGE = range(0x1F300, 0x1FB00)
EMOJI_FONT_HINT = "a black-and-white one, such as Noto Emoji"


@contextmanager
def raise_on_warnings(source_name: str) -> Iterator[None]:
    logger, handler = logging.getLogger("weasyprint"), BufferingHandler(maxsize)
    handler.setLevel(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
    if handler.buffer:
        raise HanoiError(f"{source_name}: {_format_warning(handler.buffer[0].getMessage())}")


def _format_warning(message: str) -> str:
    if glyph := MISSING_GLYPH.match(message):
        font_hint = (
            EMOJI_FONT_HINT
            if ord(glyph[2]) in EMOJI_RANGE
            else ".ttf, .otf or .ttc; not a colour font"
        )
        return (
            f"the fonts lack {glyph[1]}. Put a font that has it ({font_hint}) in {FONT_DIRECTORY}"
        )
    return " ".join(message.replace(BASE_URL, "").split())
