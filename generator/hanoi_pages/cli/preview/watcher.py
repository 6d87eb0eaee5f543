"""Detects edits by polling, because the source directories and hanoi.toml may not exist yet."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from time import monotonic

from hanoi_pages.config import find_misnamed_config_files
from hanoi_pages.sources.discovery import scan_directories
from hanoi_pages.sources.overlay import BUILT_IN_ROOT, SOURCE_DIRECTORIES

# The interval grows with the site, so that polling takes a small, constant share of a core.
POLL_SECONDS_PER_FILE = 0.0001
# Listing the directories, which finds new files, costs far more than checking the known ones.
POLLS_PER_SCAN = 10


class SourceWatcher:
    def __init__(self, config: Path) -> None:
        self._config, self._scan_time = config, monotonic()
        self._state = _stat_files(self._list_paths())

    @property
    def poll_interval(self) -> float:
        return POLL_SECONDS_PER_FILE * len(self._state)

    def detect_change(self) -> bool:
        """Return whether the sources differ from those at the previous call."""
        is_scan_due = monotonic() > self._scan_time + POLLS_PER_SCAN * self.poll_interval
        if not is_scan_due and _stat_files(self._state) == self._state:
            return False
        previous_state, self._scan_time = self._state, monotonic()
        self._state = _stat_files(self._list_paths())
        return self._state != previous_state

    def _list_paths(self) -> list[Path]:
        roots = {BUILT_IN_ROOT, Path.cwd()}
        sources = (path for root in roots for _, path in scan_directories(root, SOURCE_DIRECTORIES))
        return [self._config, *find_misnamed_config_files(), *sources]


def _stat_files(paths: Iterable[Path]) -> dict[Path, tuple[int, int, int]]:
    state = {}
    for path in paths:
        with suppress(OSError):  # An editor may be replacing the file.
            status = path.stat()
            state[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return state
