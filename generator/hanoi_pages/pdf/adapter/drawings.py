"""Draws our own SVG images from cached shapes: most of them repeat a few disks, pegs and glyphs.

Such an SVG begins `<svg data-shapes`, has a viewBox and no size, and each child is a shape.
WeasyPrint draws each distinct shape once in a process, and its operators are replayed.
"""

import re
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Hashable
from copy import copy
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring

from pydyf import Dictionary

from hanoi_pages.pdf.adapter.library import SVG
from hanoi_pages.pdf.fetcher import BASE_URL

BASE64_PREFIX = b64encode(b'<svg data-shapes="').decode()
# Text cannot match this, since its ">" would be escaped.
DRAWING_URL = re.compile(rf'(?<= src=")data:image/svg\+xml;base64,({BASE64_PREFIX}[^"]*)(?=">)')
# What makes a shape depend on another, on the viewport, or on objects of one PDF.
SHAPE_DEPENDENCY = re.compile(rb"url\(|href|<style|%|opacity")
SIMPLE_TRANSFORM = re.compile(r"translate\((-?[\d.]+) (-?[\d.]+)\)(?: scale\(([\d.]+)\))?")
IDENTITY_TRANSFORM = b"1 0 0 1 0 0 cm"


class Recording(NamedTuple):
    operators: bytes
    graphics_states: dict[str, Dictionary]
    # Each of WeasyPrint's fonts lists the glyphs that the operators use.
    fonts: dict[int, Any]

    def replay_operators(self, stream: Any) -> None:
        stream.stream.append(self.operators)
        stream._resources["ExtGState"] |= self.graphics_states
        for key, recorded_font in self.fonts.items():
            if key not in stream._fonts:
                font = stream._fonts[key] = copy(recorded_font)
                font.widths, font.to_unicode, font.missing = {}, {}, {}
            font = stream._fonts[key]
            font.widths |= recorded_font.widths
            font.to_unicode |= recorded_font.to_unicode


class ShapeCache:
    def __init__(self, font_config: Any) -> None:
        self._font_config = font_config
        self._recordings: dict[Hashable, Recording] = {}
        self._font_files: dict[bytes, bytes] = {}

    def draw_shape(self, stream: Any, shape: Element, inherited: dict[str, str]) -> None:
        key = *inherited.items(), _compute_shape_key(shape)
        if not (recording := self._recordings.get(key)):
            recording = self._record_shape(stream, shape, inherited)
            # WeasyPrint reports a missing glyph only when it draws it.
            if not any(font.missing for font in recording.fonts.values()):
                self._recordings[key] = recording
        recording.replay_operators(stream)

    def _record_shape(self, stream: Any, shape: Element, inherited: dict[str, str]) -> Recording:
        root = Element("svg", inherited)
        root.append(shape)
        fonts: dict[int, Any] = {}
        recorder = stream.clone(fonts=fonts, resources=defaultdict(dict), tags=None)
        SVG(root, BASE_URL, self._font_config).draw(recorder, 1, 1, BASE_URL, None)
        for font in fonts.values():  # Each has its own copy of the font's file.
            font.file_content = self._font_files.setdefault(font.file_content, font.file_content)
        return Recording(_flatten_groups(recorder), recorder._resources["ExtGState"], fonts)


class Drawing:
    """Has the interface of WeasyPrint's images."""

    def __init__(self, svg: bytes, cache: ShapeCache) -> None:
        root = fromstring(svg)
        self._view_box = [float(number) for number in root.attrib.pop("viewBox").split()]
        self._shapes = [(_extract_transform(shape), shape) for shape in root]
        self._inherited, self._cache = root.attrib, cache

    def get_intrinsic_size(self, *_: object) -> tuple[None, None, float]:
        width, height = self._view_box[2:]
        return None, None, width / height

    def draw(self, stream: Any, width: float, height: float, _style: object) -> None:
        left, top, view_width, view_height = self._view_box
        scale = min(width / view_width, height / view_height)
        x = width / 2 - scale * (left + view_width / 2)
        y = height / 2 - scale * (top + view_height / 2)
        stream.transform(a=scale, d=scale, e=x, f=y)
        for transform, shape in self._shapes:
            stream.stream.append(b"q" + transform)
            self._cache.draw_shape(stream, shape, self._inherited)
            stream.stream.append(b"Q")


def extract_drawings(html: str) -> tuple[str, dict[str, bytes]]:
    """Give each drawing a short URL, which is faster to parse. Also return the SVGs by URL."""
    urls: dict[bytes, str] = {}

    def replace_url(match: re.Match[str]) -> str:
        if SHAPE_DEPENDENCY.search(svg := b64decode(match[1])):
            return match[0]
        return urls.setdefault(svg, f"data:image/svg,{len(urls)}")

    return DRAWING_URL.sub(replace_url, html), {url: svg for svg, url in urls.items()}


def _flatten_groups(stream: Any) -> bytes:
    """Return the operators, with each group inlined. WeasyPrint uses a group to centre text."""
    replacements = {IDENTITY_TRANSFORM: b""}
    for name, group in stream._resources["XObject"].items():
        replacements[f"/{name} Do".encode()] = b"q " + _flatten_groups(group) + b" Q"
        stream._resources["ExtGState"] |= group._resources["ExtGState"]
    return b"\n".join(filter(None, (replacements.get(item, item) for item in stream.stream)))


def _extract_transform(shape: Element) -> bytes:
    """Replace a simple transform with its PDF operator, so that a moved shape is the same shape."""
    if not (match := SIMPLE_TRANSFORM.fullmatch(shape.get("transform", ""))):
        return b""
    del shape.attrib["transform"]
    x, y, scale = match.groups("1")
    return f" {scale} 0 0 {scale} {x} {y} cm".encode()


def _compute_shape_key(shape: Element) -> Hashable:
    children = [(_compute_shape_key(child), child.tail) for child in shape]
    return shape.tag, shape.text, *shape.items(), *children
