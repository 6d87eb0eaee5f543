"""Finds the files of templates/ and content/, and rejects those that cannot be sources."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import translate
from glob import glob
from pathlib import Path

from hanoi_pages.errors import HanoiError

# What editors, file managers and Python leave behind.
IGNORED_NAMES = (".*", "*~", "~$*", "~*.tmp", "#*#", "__pycache__", "thumbs.db", "desktop.ini")
IGNORED_NAME = re.compile("|".join(map(translate, IGNORED_NAMES)))
IMAGE_SUFFIX = re.compile(r"\.(png|jpe?g|gif|webp|avif|svg)$", re.IGNORECASE)


def scan_directories(root: Path, directory_names: Iterable[str]) -> Iterator[tuple[str, Path]]:
    """Yields names such as "content/index.md" with their paths. Symlinks are not followed."""
    for directory_name in directory_names:
        for directory, subdirectories, file_names in (root / directory_name).walk():
            subdirectories[:] = filter(_is_visible, subdirectories)
            prefix = directory.relative_to(root).as_posix()
            for name in filter(_is_visible, file_names):
                yield f"{prefix}/{name}", directory / name


def find_matching_files(root: Path, pattern: str) -> Iterator[tuple[str, Path]]:
    """As in a shell, only a pattern that spells out the dot matches a hidden file."""
    for match in glob(pattern, root_dir=root / "content", recursive=True):  # noqa: PTH207
        path = root / "content" / match
        name = path.relative_to(root).as_posix()
        if path.is_dir() and not path.is_symlink():
            yield from scan_directories(root, [name])
        elif path.name.startswith(".") or _is_visible(path.name):
            yield name, path


def find_hidden_images(root: Path) -> Iterator[tuple[str, Path]]:
    """Editors such as Typora keep a page's images in a hidden directory beside it."""
    for pattern in "content/.*/**/*", "content/*/.*/**/*":
        for path in root.glob(pattern):
            if IMAGE_SUFFIX.search(path.name) and path.is_file() and path.resolve() == path:
                yield unhide_path(path.relative_to(root).as_posix()), path


def unhide_path(path: str) -> str:
    """Hosts refuse hidden directories, so .assets/a.png is published as dot-assets/a.png."""
    return re.sub(r"(?<![^/])\.(?=[^./][^/]*/)", "dot-", path)


def get_exclusion_reason(name: str, path: Path, root: Path) -> str | None:
    if any("\ud800" <= character <= "\udfff" for character in name):
        return "has a name that is not UTF-8"
    if path.is_symlink():
        target = path.resolve()
        if not target.is_relative_to(root):
            raise HanoiError(f"{name} is a link to something outside this folder. Copy it in.")
        if any(part.startswith(".") for part in target.relative_to(root).parts):
            return "is a link to a hidden file"
        if target.is_dir():
            return "is a link to a folder"
    return None if path.is_file() else "is not an ordinary file"


def _is_visible(name: str) -> bool:
    return not IGNORED_NAME.match(name.lower())
