"""Reads PDFs with PDFium. Coordinates are in points from the top left corner of the page."""

from ctypes import addressof, c_float, c_int, c_uint, c_ushort, create_string_buffer
from math import hypot
from typing import NamedTuple

import pikepdf
from PIL import ImageOps
from pypdfium2 import PdfDest, PdfDocument, raw

MM = 72 / 25.4
A4, LETTER = (210, 297), (215.9, 279.4)
ITALIC_OVERHANG_EM = 0.1
BOARD_BASE_COLOR = [0x22] * 3


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self):
        return self.right - self.left

    @property
    def height(self):
        return self.bottom - self.top


class TextStyle(NamedTuple):
    font_name: str
    font_size: float
    color: tuple


class Word(NamedTuple):
    """Adjacent characters of one style. `rect` is one em high, up from the font's descent."""

    text: str
    rect: Rect
    style: TextStyle


def read_page_sizes(path):
    """Return each page's width and height in millimetres."""
    with PdfDocument(path) as pdf:
        boxes = [page.get_mediabox() for page in pdf]
    assert {box[:2] for box in boxes} == {(0, 0)}
    return [(round(width / MM, 1), round(height / MM, 1)) for _, _, width, height in boxes]


def read_page_lines(path):
    with PdfDocument(path) as pdf:
        pages = [page.get_textpage().get_text_range() for page in pdf]
    return [[" ".join(line.split()) for line in page.splitlines()] for page in pages]


def read_page_texts(path):
    return [" ".join(lines) for lines in read_page_lines(path)]


def read_text(path):
    return " ".join(read_page_texts(path))


def read_words(path, page_index=0):
    with PdfDocument(path) as pdf:
        return extract_words(pdf[page_index])


def extract_words(page):
    text_page, page_height = page.get_textpage(), page.get_height()
    handle, box, styles = text_page.raw, raw.FS_RECTF(), {}
    words, is_in_word = [], False
    for index in range(text_page.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(handle, index))
        if character.isspace():
            is_in_word = False
            continue
        text_object = raw.FPDFText_GetTextObject(handle, index)
        if (address := addressof(text_object.contents)) not in styles:
            styles[address] = _read_style(handle, index)
        style = styles[address]
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        left, right, bottom = box.left, box.right, page_height - box.bottom
        if "Italic" in style.font_name:  # The loose box includes a glyph's overhang.
            right -= ITALIC_OVERHANG_EM * style.font_size
        if is_in_word and (word := words[-1])[4] == style and _is_adjacent(word, left, bottom):
            word[:3] = word[0] + character, word[1], right
        else:
            words.append([character, left, right, bottom, style])
        is_in_word = True
    return [
        Word(text, Rect(left, bottom - style.font_size, right, bottom), style)
        for text, left, right, bottom, style in words
    ]


def _is_adjacent(word, left, bottom):
    _, word_left, word_right, word_bottom, _ = word
    return word_left <= left < word_right + 5 and abs(bottom - word_bottom) < 3


def _read_style(text_page, index):
    name, matrix, rgba = create_string_buffer(128), raw.FS_MATRIX(), [c_uint() for _ in "rgba"]
    raw.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
    raw.FPDFText_GetMatrix(text_page, index, matrix)
    raw.FPDFText_GetFillColor(text_page, index, *rgba)
    size = raw.FPDFText_GetFontSize(text_page, index) * hypot(matrix.c, matrix.d)
    return TextStyle(name.value.decode(), size, tuple(channel.value for channel in rgba[:3]))


def read_shapes(path):
    """Return the bounds of each path on the first page, without its stroke width."""
    with PdfDocument(path) as pdf:
        page = pdf[0]
        paths = page.get_objects([raw.FPDF_PAGEOBJ_PATH])
        return [_get_path_bounds(item, page.get_height()) for item in paths]


def read_boards_and_shapes(page):
    """Return the bounds of each board's base, with its arrow, and those of the other paths."""
    boards, shapes = [], []
    for item in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        rgba = [c_uint() for _ in "rgba"]
        raw.FPDFPageObj_GetFillColor(item, *rgba)
        is_board = [channel.value for channel in rgba[:3]] == BOARD_BASE_COLOR
        (boards if is_board else shapes).append(_get_path_bounds(item, page.get_height()))
    return boards, shapes


def _get_path_bounds(item, page_height):
    x, y, points = c_float(), c_float(), []
    for index in range(raw.FPDFPath_CountSegments(item)):
        raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(item, index), x, y)
        points.append((x.value, y.value))
    while item:
        matrix, item = item.get_matrix(), item.container
        points = [matrix.on_point(*point) for point in points]
    xs, ys = zip(*points, strict=True)
    return Rect(min(xs), page_height - max(ys), max(xs), page_height - min(ys))


def render_negative(page, scale):
    """Return an image of `page` on black, so that getbbox() gives the painted bounds."""
    return ImageOps.invert(page.render(scale=scale, grayscale=True).to_pil().convert("L"))


def read_bookmarks(path):
    """Return the page number of each top-level bookmark, by title."""
    with PdfDocument(path) as pdf:
        bookmarks = [bookmark for bookmark in pdf.get_toc() if bookmark.level == 0]
        return {item.get_title(): item.get_dest().get_index() + 1 for item in bookmarks}


def iter_internal_links(pdf):
    """Yield the text and the destination of each internal link of an open document."""
    for page in pdf:
        position, link, box = c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
        while raw.FPDFLink_Enumerate(page, position, link):
            if destination := raw.FPDFLink_GetDest(pdf, link):
                raw.FPDFLink_GetAnnotRect(link, box)
                bottom, top = sorted([box.bottom, box.top])
                text = page.get_textpage().get_text_bounded(box.left, bottom, box.right, top)
                yield text, PdfDest(destination, pdf)


def get_language(pdf):
    return _read_utf16(raw.FPDFCatalog_GetLanguage, pdf)


def _read_utf16(function, handle):
    buffer = (c_ushort * (function(handle, None, 0) // 2))()
    function(handle, buffer, 2 * len(buffer))
    return bytes(buffer).decode("utf-16-le").rstrip("\0")


def read_alt_texts(path):
    texts = []
    with PdfDocument(path) as pdf:
        for page in pdf:
            tree = raw.FPDF_StructTree_GetForPage(page)
            for index in range(raw.FPDF_StructTree_CountChildren(tree)):
                texts += _iter_alt_texts(raw.FPDF_StructTree_GetChildAtIndex(tree, index))
            raw.FPDF_StructTree_Close(tree)
    return texts


def _iter_alt_texts(element):
    if text := _read_utf16(raw.FPDF_StructElement_GetAltText, element):
        yield text
    for index in range(raw.FPDF_StructElement_CountChildren(element)):
        if child := raw.FPDF_StructElement_GetChildAtIndex(element, index):
            yield from _iter_alt_texts(child)


def dump_objects(path):
    """Return every object, decompressed and decoded, as one text. PDFium has no API for this."""
    with pikepdf.open(path) as pdf:
        objects = [item for item in pdf.objects if isinstance(item, pikepdf.Object)]
        texts = [item.to_json(dereference=True).decode() for item in objects]
        for stream in (item for item in objects if isinstance(item, pikepdf.Stream)):
            data = stream.read_bytes(pikepdf.StreamDecodeLevel.all)
            texts += stream.stream_dict.to_json().decode(), data.decode("latin-1")
    return "\n".join(texts)
