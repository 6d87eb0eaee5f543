"""Sanitizes files before they are published. Media that no library can sanitize is refused.

The sanitizers are imported on demand, because Pillow and PyAV are slow to import.
"""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from hanoi_pages.errors import HanoiError
from hanoi_pages.sources.data_urls import replace_data_urls
from hanoi_pages.sources.media_types import HEADER_SIZE, Kind, detect_kind

# A shorter payload is a placeholder pixel or an abbreviated example, with no room for metadata.
MIN_PAYLOAD_SIZE = 80
COORDINATES = re.compile(rb"(?i)\b(?:latitude\s*[:=]|gps\s*[:(])\s*[-+NSEW]?\d+\.\d{3}")


def sanitize_file(path: Path, name: str, temporary_directory: Path) -> bytes | Path:
    """Return the content to publish for the source `name`, or the path of a file that has it."""
    with path.open("rb") as file:
        kind = detect_kind(file.read(HEADER_SIZE), name)
    if kind is Kind.RECORDING:
        from hanoi_pages.sources.recordings import remux_recording

        return remux_recording(path, temporary_directory / name, name)
    return _sanitize_bytes(path.read_bytes(), kind, name) if kind else path


def read_sanitized(path: Path, name: str) -> bytes:
    """Return the content of the source `name` without its metadata, to embed in a PDF."""
    data = path.read_bytes()
    return _sanitize_bytes(data, detect_kind(data[:HEADER_SIZE], name), name)


def sanitize_data_urls(text: str, name: str) -> str:
    """Sanitize the media in the data URLs of `text`: HTML or CSS from the source `name`."""
    return replace_data_urls(text, partial(_sanitize_payload, name=name))


def _sanitize_payload(data: bytes, media_type: str, name: str) -> bytes:
    kind = detect_kind(data[:HEADER_SIZE], media_type=media_type)
    if kind is not Kind.SVG and len(data) < MIN_PAYLOAD_SIZE:
        return data
    return _sanitize_bytes(data, kind, f"A data URL in {name}")


def _sanitize_bytes(data: bytes, kind: Kind | None, name: str) -> bytes:
    match kind:
        case Kind.IMAGE:
            from hanoi_pages.sources.images import sanitize_image

            return sanitize_image(data, name)
        case Kind.RECORDING:
            from hanoi_pages.sources.recordings import remux_recording

            with TemporaryDirectory() as directory:
                (source := Path(directory, "source")).write_bytes(data)
                return remux_recording(source, Path(directory, "target"), name).read_bytes()
        case Kind.SVG:
            from hanoi_pages.sources.svg import sanitize_svg

            return sanitize_svg(data, name, partial(sanitize_data_urls, name=name))
        case Kind.TEXT:
            return _sanitize_text(data, name)
        case Kind.SUBTITLES if COORDINATES.search(data):
            raise HanoiError(f"{name} contains GPS coordinates. Remove them, or leave it out.")
        case Kind.UNSUPPORTED_IMAGE:
            raise HanoiError(
                f"{name} is in a picture format whose location data cannot be removed. "
                "Save it as a JPEG or a PNG."
            )
    return data


def _sanitize_text(data: bytes, name: str) -> bytes:
    # Latin-1 round-trips every byte, so it serves for all ASCII-compatible encodings.
    encoding = "utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "latin-1"
    text = data.decode(encoding, errors="replace")
    sanitized = sanitize_data_urls(text, name)
    return data if sanitized == text else sanitized.encode(encoding)
