"""Draws a laid-out document once, then writes it for any paper size, with its pages centred."""

import zlib
from collections.abc import Iterator
from copy import copy
from io import BytesIO
from typing import Any, NamedTuple

from pydyf import PDF, Array, Dictionary, Object, Stream, String

from hanoi_pages.pdf.adapter.accessibility import TagTree
from hanoi_pages.pdf.adapter.library import DEFAULT_OPTIONS, generate_pdf
from hanoi_pages.pdf.papers import POINTS_PER_PIXEL, Size

# pydyf's level 9 takes over three times as long, and saves 7% of the bytes.
COMPRESSION_LEVEL = 4


class Point(NamedTuple):
    """Coordinates on a page: x is `array[start]`, and y is `array[start + 1]`."""

    page: bytes
    array: list[Any]
    start: int


class SerializedObject(Object):  # type: ignore[misc]
    """An object that is the same for every paper size, so is serialized only once."""

    data, compressible = b"", False

    def __init__(self, original: Object) -> None:
        super().__init__()
        self.number, self.compressible = original.number, original.compressible
        _compress_stream(original)
        self.data = original.data


class PdfCopy(PDF):  # type: ignore[misc]
    """Has its own list of objects, since writing adds streams to that list."""

    def __init__(self, original: PDF) -> None:
        self.__dict__.update(vars(original), objects=list(original.objects))

    def add_object(self, item: Object) -> None:
        _compress_stream(item)
        super().add_object(item)


class PdfWriter:
    def __init__(self, document: Any, page_sizes: list[Size]) -> None:
        self._pdf = pdf = generate_pdf(document, None, 1, **DEFAULT_OPTIONS | {"pdf_tags": True})
        has_description = document.metadata.title and document.metadata.lang
        if has_description and TagTree(pdf).conforms_to_pdf_ua():
            document.metadata.include_in_pdf(pdf, "ua", 1, conformance=None, compress=False)
        self._sizes = dict(zip(pdf.page_references, page_sizes, strict=True))
        dictionaries = [entry for entry in pdf.objects if isinstance(entry, Dictionary)]
        # Ask viewers to print at true size.
        pdf.catalog["ViewerPreferences"]["PrintScaling"] = "/None"
        _renumber_table_headers(dictionaries)
        points = [
            *self._iter_page_points(),
            *self._iter_destination_points(dictionaries),
            *self._iter_figure_points(dictionaries),
        ]
        self._points = [(point, point.array[point.start :][:2]) for point in points]
        pdf.objects = [
            SerializedObject(item) if _is_paper_independent(item) else item for item in pdf.objects
        ]

    def write_pdf(self, paper: Size) -> bytes:
        pdf = PdfCopy(self._pdf)
        offsets = {}
        for reference, size in self._sizes.items():
            width, height = paper.match_orientation(size)
            x, y = offsets[reference] = (width - size.width) / 2, (height - size.height) / 2
            translation = Stream()
            translation.set_matrix(1, 0, 0, 1, x, y)
            pdf.add_object(translation)
            original = self._resolve_reference(reference)
            page = pdf.objects[original.number] = copy(original)
            page["Contents"] = Array([translation.reference, original["Contents"]])
            page["MediaBox"] = page["TrimBox"] = page["BleedBox"] = Array([0, 0, width, height])
        for (reference, array, start), (x, y) in self._points:
            array[start : start + 2] = x + offsets[reference][0], y + offsets[reference][1]
        output = BytesIO()
        pdf.write(output, compress=True)
        return output.getvalue()

    def _resolve_reference(self, reference: bytes) -> Any:
        return self._pdf.objects[int(reference.split()[0])]

    def _iter_page_points(self) -> Iterator[Point]:
        """Yield the points of links and patterns, which a content stream's matrix does not move."""
        for reference in self._sizes:
            page = self._resolve_reference(reference)
            for link in map(self._resolve_reference, page.get("Annots", [])):
                yield from (Point(reference, link["Rect"], start) for start in (0, 2))
            for name, pattern in self._resolve_reference(page["Resources"])["Pattern"].items():
                operators = self._resolve_reference(page["Contents"]).stream
                if any(f"/{name} {operator}".encode() in operators for operator in ("scn", "SCN")):
                    yield Point(reference, self._resolve_reference(pattern).extra["Matrix"], 4)

    def _iter_destination_points(self, dictionaries: list[Dictionary]) -> Iterator[Point]:
        """Yield the targets of bookmarks and links. Each is [page /XYZ x y zoom]."""
        bookmarks = [
            entry["Dest"] for entry in dictionaries if "Title" in entry and "Dest" in entry
        ]
        anchors = self._pdf.catalog.get("Names", {}).get("Dests", {}).get("Names", [])[1::2]
        return (Point(destination[0], destination, 2) for destination in bookmarks + anchors)

    def _iter_figure_points(self, dictionaries: list[Dictionary]) -> Iterator[Point]:
        """Convert each figure's BBox from pixels, y down, to points, y up. Yield its corners."""
        for figure in (entry for entry in dictionaries if entry.get("S") == "/Figure"):
            box, height = figure["A"]["BBox"], self._sizes[figure["Pg"]].height
            left, top, right, bottom = (side * POINTS_PER_PIXEL for side in box)
            box[:] = left, height - bottom, right, height - top
            yield from (Point(figure["Pg"], box, start) for start in (0, 2))


def _compress_stream(item: Object) -> None:
    if isinstance(item, Stream) and item.compress:
        # pydyf serializes a stream's items only together with its dictionary.
        content = Stream(item.stream).data.partition(b"stream\n")[2].removesuffix(b"\nendstream")
        item.stream, item.compress = [zlib.compress(content, COMPRESSION_LEVEL)], False
        item.extra["Filter"] = "/FlateDecode"


def _is_paper_independent(item: Object) -> bool:
    """Streams and tags are most of a PDF. Only patterns and figures have page coordinates."""
    if isinstance(item, Stream):
        return "PatternType" not in item.extra
    return isinstance(item, Dictionary) and item.get("S", "/Figure") != "/Figure"


def _renumber_table_headers(dictionaries: list[Dictionary]) -> None:
    """WeasyPrint names each table header by its memory address, which differs from run to run."""
    headers = [entry["ID"] for entry in dictionaries if entry.get("S") == "/TH"]
    names = {header.string: f"h{index}" for index, header in enumerate(headers)}
    cells = [entry["A"] for entry in dictionaries if entry.get("S") == "/TD" and "A" in entry]
    for cell in cells:
        cell["Headers"] = Array(String(names[old.string]) for old in cell["Headers"])
    for header in headers:
        header.string = names[header.string]
