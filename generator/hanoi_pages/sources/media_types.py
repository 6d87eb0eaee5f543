"""Classifies a file by its content and its name: a download may have any suffix, or none."""

import re
from enum import Enum, auto
from pathlib import PurePath

HEADER_SIZE = 4096


class Kind(Enum):
    IMAGE = auto()
    UNSUPPORTED_IMAGE = auto()
    SVG = auto()
    RECORDING = auto()  # video or audio
    SUBTITLES = auto()
    TEXT = auto()  # may contain data URLs


SUFFIXES = {
    Kind.IMAGE: "apng avif bmp gif ico jfif jpe jpeg jpg mpo png tif tiff webp heic heif",
    Kind.UNSUPPORTED_IMAGE: "3fr arw cr2 cr3 crw dng erf exr iiq jp2 jxl jxr kra mrw nef nrw ora "
    "orf pef psb psd raf rw2 rwl sr2 srw tga x3f xcf",
    Kind.SVG: "svg svgz",
    Kind.RECORDING: "3g2 3gp aac aif aiff amr asf avi caf dv flac flv m2ts m4a m4b m4v mka mkv mov "
    "mp3 mp4 mpeg mpg mxf oga ogg ogv opus vob wav weba webm wma wmv",
    Kind.SUBTITLES: "ass srt vtt",
    Kind.TEXT: "css htm html ipynb js json mjs webmanifest xhtml xml",
}
KIND_BY_SUFFIX = {f".{suffix}": kind for kind in SUFFIXES for suffix in SUFFIXES[kind].split()}
KIND_BY_TYPE = {"image": Kind.IMAGE, "video": Kind.RECORDING, "audio": Kind.RECORDING}
KIND_BY_MIME_TYPE = {"image/svg+xml": Kind.SVG, "text/html": Kind.TEXT, "text/css": Kind.TEXT}
# Without a control character a file is text, even if it starts with "BM" as a bitmap does.
CONTROL_CHARACTER = re.compile(rb"[\0-\x08\x0e-\x1a]")
SVG_START = re.compile(
    rb"(?:\xef\xbb\xbf)?(?>\s|<!--.*?-->|<[?!][^>]*>|\]>)*+<(?:svg:)?svg\b", re.S
)
# Signatures that the filetype library lacks: AVIF sequences, JPEG XL, BigTIFF and camera RAW;
# then any other ISO media file, and MPEG transport streams.
IMAGE_START = re.compile(
    rb"....ftyp(?:avi[fs]|hei|hev|m[is]f1|crx)|\xff\x0a|\0\0\0\x0c(?:JXL|jP)"
    rb"|II(?:\+\0|R[OS]|U\0)|MM\0\+|FUJIFILM",
    re.S,
)
RECORDING_START = re.compile(
    rb"....(?:ftyp|moov|mdat|wide)|\x1a\x45\xdf\xa3|(?:G.{187}){4}|(?:....G.{187}){4}", re.S
)


def detect_kind(header: bytes, name: str = "", media_type: str = "") -> Kind | None:
    """Return None for a file that is not media. `header` is its first HEADER_SIZE bytes."""
    declared = KIND_BY_SUFFIX.get(PurePath(name).suffix.lower()) or _lookup_kind(media_type)
    if declared is Kind.UNSUPPORTED_IMAGE:  # Most RAW files would pass for a small TIFF.
        return declared
    if CONTROL_CHARACTER.search(header):
        return _detect_binary_kind(header) or declared
    return Kind.SVG if declared is not Kind.TEXT and SVG_START.match(header) else declared


def _detect_binary_kind(header: bytes) -> Kind | None:
    if header.startswith(b"wOF"):  # Every build copies web fonts: spare it the import.
        return None
    import filetype

    if IMAGE_START.match(header):
        return Kind.IMAGE
    if RECORDING_START.match(header):
        return Kind.RECORDING
    return _lookup_kind(filetype.guess_mime(header) or "")


def _lookup_kind(media_type: str) -> Kind | None:
    if media_type == "audio/midi":  # a score, with no recorded sound
        return None
    return KIND_BY_MIME_TYPE.get(media_type) or KIND_BY_TYPE.get(media_type.partition("/")[0])
