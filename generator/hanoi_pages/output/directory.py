"""The output directory: it is locked during a build, and each file is replaced atomically."""

import shutil
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from hanoi_pages.errors import HanoiError, InputError
from hanoi_pages.output import filesystem
from hanoi_pages.output.changes import (
    Changes,
    Leftovers,
    OutputState,
    find_symlink_conflict,
    raise_on_conflicts,
)
from hanoi_pages.output.filesystem import report_write_errors
from hanoi_pages.output.manifest import FORMAT, BuiltFile, Manifest

STATE_DIRECTORY = ".hanoi-pages"
MANIFEST_PATH = f"{STATE_DIRECTORY}/record.json"
LOCK_PATH = f"{STATE_DIRECTORY}/lock"
STAGING_PATH = f"{STATE_DIRECTORY}/staging"
# Only recordings and zips are larger.
MAX_SNAPSHOT_FILE_BYTES = 2**23


class OutputDirectory(ExitStack):
    """Holds its lock from first use until closed. The system releases a killed build's lock."""

    def __init__(self, path: Path, source_directories: Iterable[Path]) -> None:
        super().__init__()
        self.path, resolved = path, path.resolve()
        self._is_locked = False
        for root in (directory.resolve() for directory in source_directories):
            if resolved.is_relative_to(root) or (root.is_relative_to(resolved) and root.exists()):
                raise InputError(f"--output {path} overlaps the sources in {root}. Choose another.")
        if resolved.exists() and not resolved.is_dir():
            raise InputError(f"--output {path} is a file, not a folder.")

    def load_unmodified_files(self) -> dict[str, BuiltFile]:
        return self._load_state().owned_files if self._has_state() else {}

    def read_snapshot(self) -> dict[str, BuiltFile]:
        """The unmodified files, without the lock: in memory, so no other build can change them."""
        state = OutputState(self.path, Manifest.read(self.path / MANIFEST_PATH))
        return {
            path: file._replace(content=file.read())
            if (self.path / path).stat().st_size <= MAX_SNAPSHOT_FILE_BYTES
            else file
            for path, file in state.owned_files.items()
        }

    def publish(
        self,
        files: Mapping[str, BuiltFile],
        is_complete: bool,
        check_leftovers: Callable[[Leftovers], None] | None = None,
    ) -> Changes:
        """Write `files`. If `is_complete`, also remove the owned files that are not among them."""
        self._check_unmanaged_directory(files)
        state = self._load_state()  # Reloaded, since the user may have edited a file meanwhile.
        changes = state.compute_changes(files, is_complete)
        if check_leftovers:
            check_leftovers(state.find_leftovers({*files, *changes.removed}, not is_complete))
        old = state.manifest.files | {path: file.entry for path, file in state.owned_files.items()}
        retained = {} if is_complete else {p: old[p] for p in old if p not in changes.removed}
        entries = retained | {path: file.entry for path, file in files.items()}
        orphaned = {*state.manifest.orphaned, *changes.orphaned} - files.keys()
        manifest = Manifest(
            FORMAT, entries, sorted(p for p in orphaned if (self.path / p).exists())
        )
        if changes.written or manifest != state.manifest:
            self._apply_changes(changes, files, replace(manifest, replacing=old))
        return changes

    def _has_state(self) -> bool:
        return (self.path / STATE_DIRECTORY).exists()

    def _check_unmanaged_directory(self, files: Mapping[str, BuiltFile]) -> None:
        """Report conflicts before a lock file is created in a directory that no build has used."""
        try:
            if not self._has_state():
                OutputState(self.path, Manifest(FORMAT, {})).compute_changes(files, True)
        except HanoiError:
            if not self._has_state():  # Otherwise a concurrent build has just written the files.
                raise

    def _load_state(self) -> OutputState:
        if not self._is_locked:
            state_paths = MANIFEST_PATH, LOCK_PATH, STAGING_PATH
            raise_on_conflicts([find_symlink_conflict(self.path, path) for path in state_paths])
            (self.path / STATE_DIRECTORY).mkdir(parents=True, exist_ok=True)
            lock_file = self.enter_context((self.path / LOCK_PATH).open("ab"))
            filesystem.acquire_lock(lock_file, self.path)
            self._is_locked = True
            shutil.rmtree(self.path / STAGING_PATH, ignore_errors=True)  # left by a killed build
        return OutputState(self.path, Manifest.read(self.path / MANIFEST_PATH))

    def _apply_changes(
        self, changes: Changes, files: Mapping[str, BuiltFile], manifest: Manifest
    ) -> None:
        """The steps that are likely to fail come first; only removals and renames follow."""
        staging = self.path / STAGING_PATH
        staging.mkdir()
        self.callback(shutil.rmtree, staging, ignore_errors=True)
        self._stage_files(changes.written, files)
        for target in (self.path / path for path in changes.written + changes.removed):
            if target.is_file():
                with report_write_errors(target):
                    target.replace(target)  # Fails on Windows while the file is open.
        with report_write_errors(self.path / MANIFEST_PATH):
            filesystem.write_durably([manifest.encode()], staging / "interim")
            filesystem.write_durably([replace(manifest, replacing={}).encode()], staging / "final")
            (staging / "interim").replace(self.path / MANIFEST_PATH)
            filesystem.fsync_directory(self.path / STATE_DIRECTORY)
        for path in changes.removed:
            self._remove_file(path)
        for index, target in enumerate(self.path / path for path in changes.written):
            with report_write_errors(target):
                target.parent.mkdir(parents=True, exist_ok=True)
                (staging / str(index)).replace(target)
        for directory in {(self.path / path).parent for path in changes.written}:
            filesystem.fsync_directory(directory)
        (staging / "final").replace(self.path / MANIFEST_PATH)

    def _stage_files(self, paths: list[str], files: Mapping[str, BuiltFile]) -> None:
        def stage_file(index: int, path: str) -> None:
            chunks = filesystem.read_verified_chunks(files[path], path)
            with report_write_errors(self.path / path):
                filesystem.write_durably(chunks, self.path / STAGING_PATH / str(index))

        # fsync blocks, and the disk can batch concurrent calls.
        with ThreadPoolExecutor(16) as executor:
            list(executor.map(stage_file, range(len(paths)), paths))

    def _remove_file(self, path: str) -> None:
        with report_write_errors(self.path / path):
            (self.path / path).unlink()
        with suppress(OSError):  # rmdir fails at the first parent that is not empty.
            for parent in PurePosixPath(path).parents[:-1]:
                (self.path / parent).rmdir()
