"""The record of the files that a build wrote. It has no timestamps and no absolute paths."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path, PureWindowsPath
from typing import BinaryIO, NamedTuple

import msgspec

from hanoi_pages.errors import HanoiError
from hanoi_pages.links.extract import LinkIndex
from hanoi_pages.sources.overlay import read_content

FORMAT = 1


class CacheKey(msgspec.Struct, frozen=True):
    """A digest of a step's recipe and of the source files that the step read."""

    key: str
    sources: list[str]
    # A short digest of each input, for --verbose to name the one that changed.
    input_digests: list[str] = []


class ManifestEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    sha256: str
    cache_key: CacheKey = msgspec.field(name="made")
    # A PDF takes two steps: its template is rendered, and the HTML is laid out.
    layout_cache_key: CacheKey | None = msgspec.field(name="printed", default=None)
    # A short digest of each message in it that has no translation.
    untranslated: list[str] = []
    # Stored so that the link check need not parse an unchanged page or style sheet again.
    link_index: LinkIndex | None = None


class Manifest(msgspec.Struct, omit_defaults=True):
    format: int
    files: dict[str, ManifestEntry]
    # Files that left the site but were not removed, because the user had edited them.
    orphaned: list[str] = []
    # The old entries, while files are being replaced: a killed build owns both versions.
    replacing: dict[str, ManifestEntry] = {}

    @classmethod
    def read(cls, path: Path) -> Manifest:
        if not path.exists():
            return cls(FORMAT, {})
        with suppress(msgspec.DecodeError):
            manifest = msgspec.json.decode(path.read_bytes(), type=cls)
            if manifest.format == FORMAT and all(map(_is_safe_relative_path, manifest.paths)):
                return manifest
        raise HanoiError(f"{path} is damaged or from a later release. Build into an empty folder.")

    @property
    def paths(self) -> list[str]:
        return list(self.files | self.replacing)

    def find_entry(self, path: str, sha256: str) -> ManifestEntry | None:
        entries = self.files.get(path), self.replacing.get(path)
        return next((entry for entry in entries if entry and entry.sha256 == sha256), None)

    def encode(self) -> bytes:
        return msgspec.json.encode(self, order="sorted")


class BuiltFile(NamedTuple):
    # A Path for content that may be large, such as a video or the zip.
    content: bytes | Path
    entry: ManifestEntry

    def open(self) -> BinaryIO:
        return BytesIO(self.content) if isinstance(self.content, bytes) else self.content.open("rb")

    def read(self) -> bytes:
        return read_content(self.content)


def _is_safe_relative_path(path: str) -> bool:
    parsed = PureWindowsPath(path)  # accepts both kinds of slash
    return not parsed.anchor and ".." not in parsed.parts
