"""Decides which files in the output directory a build may write or remove."""

from collections.abc import Collection, Mapping
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hanoi_pages.errors import HanoiError
from hanoi_pages.output.manifest import BuiltFile, Manifest
from hanoi_pages.sources.overlay import compute_digest

EDITED, FOREIGN = "has been edited since it was built", "was not written by this program"


class Changes(NamedTuple):
    written: list[str]
    removed: list[str]
    # No longer part of the site, but edited by the user, and so not removed.
    orphaned: list[str]


class Leftovers(NamedTuple):
    """The files that a build would neither produce nor remove."""

    directory: Path
    paths: list[str]
    # The paths that an earlier build wrote.
    recorded_paths: set[str]
    is_partial_build: bool


class OutputState:
    """The build owns a file only while its digest matches the manifest."""

    def __init__(self, directory: Path, manifest: Manifest) -> None:
        self._directory, self.manifest = directory, manifest
        # Hundreds of files share a few directories.
        self._find_symlink_conflict = cache(partial(find_symlink_conflict, directory))
        self.owned_files = {
            path: BuiltFile(directory / path, entry)
            for path in manifest.paths
            if (entry := manifest.find_entry(path, self._compute_digest(path)))
        }

    def compute_changes(self, files: Mapping[str, BuiltFile], is_complete: bool) -> Changes:
        """The changes that publish `files`. Raises if a file that is not owned is in the way."""
        dropped = sorted(set(self.manifest.paths) - files.keys())
        stale = dropped if is_complete else self._find_case_renames(dropped, files)
        removed = [path for path in stale if path in self.owned_files]
        orphaned = [p for p in stale if p not in removed and (self._directory / p).exists()]
        renamed = {path.casefold() for path in self._find_case_renames(removed, files)}
        written = [
            path
            for path, file in files.items()
            if path.casefold() in renamed or self._get_digest(path) != file.entry.sha256
        ]
        created = [p for p in written if p not in self.owned_files and p.casefold() not in renamed]
        raise_on_conflicts([self._find_conflict(path, removed) for path in created])
        return Changes(written, removed, orphaned)

    def find_leftovers(self, handled_paths: set[str], is_partial_build: bool) -> Leftovers:
        """Skips hidden directories, such as .git."""
        paths = []
        for directory, subdirectories, names in self._directory.walk():
            subdirectories[:] = [name for name in subdirectories if not name.startswith(".")]
            paths += [(directory / name).relative_to(self._directory).as_posix() for name in names]
        recorded_paths = {*self.manifest.paths, *self.manifest.orphaned}
        leftover_paths = sorted(set(paths) - handled_paths)
        return Leftovers(self._directory, leftover_paths, recorded_paths, is_partial_build)

    def _find_case_renames(self, old_paths: Collection[str], paths: Collection[str]) -> list[str]:
        """On a case-insensitive file system, Club.html and club.html are the same file."""
        by_folded_path = {path.casefold(): self._directory / path for path in paths}
        return [
            old_path
            for old_path in old_paths
            if old_path in self.owned_files
            and (new_file := by_folded_path.get(old_path.casefold()))
            and new_file.exists()
            and new_file.samefile(self._directory / old_path)
        ]

    def _get_digest(self, path: str) -> str:
        owned_file = self.owned_files.get(path)
        return owned_file.entry.sha256 if owned_file else self._compute_digest(path)

    def _compute_digest(self, path: str) -> str:
        file = self._directory / path
        parent = path.rpartition("/")[0]
        is_regular = file.is_file(follow_symlinks=False) and not (
            parent and self._find_symlink_conflict(parent)
        )
        return compute_digest(file) if is_regular else ""

    def _find_conflict(self, path: str, removed: Collection[str]) -> str | None:
        if conflict := find_symlink_conflict(self._directory, path):
            return conflict
        for parent in map(str, PurePosixPath(path).parents[:-1]):
            if (self._directory / parent).is_file() and parent not in removed:
                return f"{self._directory / parent} is a file where the site needs a folder"
        target = self._directory / path
        contents = {file for file in target.rglob("*") if not file.is_dir()}
        if not target.exists() or (contents and contents <= {self._directory / p for p in removed}):
            return None
        return f"{target} {EDITED if path in self.manifest.files else FOREIGN}"


def find_symlink_conflict(directory: Path, path: str) -> str | None:
    for part in path.split("/"):
        directory /= part
        if directory.is_symlink() or directory.is_junction():
            return f"{directory} is a link, which the build does not follow"
    return None


def raise_on_conflicts(conflicts: list[str | None]) -> None:
    if messages := list(dict.fromkeys(filter(None, conflicts))):
        remainder = f"; and {len(messages) - 3} more" if len(messages) > 3 else ""
        raise HanoiError(
            f"{'; '.join(messages[:3])}{remainder}.\n"
            "Nothing was written. Move what is in the way, or choose another --output."
        )
