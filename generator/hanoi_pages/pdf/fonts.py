"""Loads the fonts that style sheets declare, then the rest of FONT_DIRECTORY as fallbacks."""

from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO

from fontTools.pens.boundsPen import ControlBoundsPen
from fontTools.ttLib import TTCollection, TTFont

from hanoi_pages.errors import HanoiError
from hanoi_pages.pdf.adapter.document import FontFace, FontSet
from hanoi_pages.pdf.adapter.log_capture import EMOJI_FONT_HINT, EMOJI_RANGE, raise_on_warnings
from hanoi_pages.pdf.fetcher import SourceFetcher, list_candidate_sources
from hanoi_pages.sources.overlay import FONT_DIRECTORY, Sources

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")


def load_fonts(faces: list[FontFace], sources: Sources) -> tuple[FontSet, set[str]]:
    """Return the fonts, and the names of their source files."""
    fonts, fetcher = FontSet(), SourceFetcher(sources)
    for face in faces:
        files = [name for url in face.urls for name in list_candidate_sources(url)]
        with raise_on_warnings(files[0] if files else "@font-face"):
            fonts.add_face(face, fetcher)
    names = {*fetcher.dependencies, *sources.list_names(FONT_DIRECTORY)}
    files = [name for name in sorted(names) if name in sources and name.lower().endswith(SUFFIXES)]
    valid = [
        (name, data) for name in files for data in _extract_fonts(name, sources.read_bytes(name))
    ]
    fallbacks = [(name, data) for name, data in valid if name not in fetcher.dependencies]
    for number, (name, data) in enumerate(fallbacks, 1):
        # WeasyPrint treats two fonts of one family and style as one font, and mixes their glyphs.
        with raise_on_warnings(name):
            fonts.add_file("Fallback" if number == 1 else f"Fallback{number}", name, data)
    return fonts, {*fetcher.dependencies, *files}


def _extract_fonts(name: str, data: bytes) -> list[bytes]:
    """Validate a font file, which may be a collection, and return its fonts."""
    try:
        fonts = list(_unpack_collection(data)) if data.startswith(b"ttcf") else [data]
        has_color = any(_is_color_font(TTFont(BytesIO(font), lazy=True)) for font in fonts)
    except Exception:  # fontTools raises many exception types for a damaged file.
        raise HanoiError(f"{name}: this is not a font, or is damaged. Copy it in again.") from None
    if has_color:
        raise HanoiError(
            f"{name}: a colour font cannot be printed. Replace it with {EMOJI_FONT_HINT}."
        )
    return fonts


def _unpack_collection(collection: bytes) -> Iterator[bytes]:
    """Yield each font that adds a character for its style. Many are large, and add none."""
    covered: dict[int, set[int]] = defaultdict(set)
    for font in TTCollection(BytesIO(collection), lazy=True, recalcTimestamp=False):
        characters = covered[font["head"].macStyle]
        if new := (font.getBestCmap() or {}).keys() - characters:
            characters |= new
            file = BytesIO()
            font.save(file)
            yield file.getvalue()


def _is_color_font(font: TTFont) -> bool:
    """WeasyPrint misplaces bitmap and SVG glyphs, and draws only the outline of COLR glyphs."""
    if any(table in font for table in ("CBDT", "sbix", "SVG ")):
        return True
    if "COLR" not in font:
        return False
    cmap, glyphs = font.getBestCmap(), font.getGlyphSet()
    pen = ControlBoundsPen(glyphs)
    for code in [code for code in cmap if code in EMOJI_RANGE] or cmap:
        glyphs[cmap[code]].draw(pen)
    return pen.bounds is None
