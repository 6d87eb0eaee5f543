"""Stops a build without keys that would leave a key in the output directory."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from hanoi_pages.build.warnings import format_truncated_list
from hanoi_pages.config import Settings
from hanoi_pages.errors import HanoiError
from hanoi_pages.output.changes import Leftovers
from hanoi_pages.pdf.papers import PAPERS
from hanoi_pages.site.attachments import ANSWERS_DIRECTORY, find_attachments
from hanoi_pages.site.plan import ARCHIVE, plan_site
from hanoi_pages.site.selection import KEY_PATH
from hanoi_pages.sources.overlay import Sources

MAX_LISTED_PATHS = 3


def check_leftover_keys(
    settings: Settings, sources: Sources, site_paths: set[str], leftovers: Leftovers
) -> None:
    """Raise if `leftovers` has a key, a plan, the assignment's answers, or a zip with any."""
    withheld_paths = plan_site(replace(settings, paper=tuple(PAPERS)), sources).withheld_paths
    withheld_names = set(map(_normalize_name, withheld_paths))
    attachments = find_attachments(sources)

    def is_key(path: str, is_generated: bool) -> bool:
        if path in site_paths:
            return False
        if ANSWERS_DIRECTORY in path or _normalize_name(path) in withheld_names:
            return True
        # The key of a sheet that has since been renamed or deleted.
        return is_generated and path not in attachments and bool(KEY_PATH.search(path))

    key_paths = [
        str(leftovers.directory / path)
        for path in leftovers.paths
        if is_key(path, path in leftovers.recorded_paths)
        or _is_archive_with_key(leftovers.directory / path, is_key)
    ]
    if key_paths:
        raise HanoiError(_format_error(key_paths, leftovers.is_partial_build))


def _normalize_name(path: str) -> str:
    """A key's file name, whatever its language, paper and disk count."""
    return re.sub(r"\d+-disks", "N-disks", PurePosixPath(path).name)


def _is_archive_with_key(path: Path, is_key: Callable[[str, bool], bool]) -> bool:
    if path.match(ARCHIVE.replace(".", "*.")):
        with suppress(BadZipFile), ZipFile(path) as archive:
            return any(is_key(name.partition("/")[2], True) for name in archive.namelist())
    return False


def _format_error(key_paths: Collection[str], is_partial_build: bool) -> str:
    listed = format_truncated_list(sorted(key_paths), MAX_LISTED_PATHS)
    advice = (
        "Build without --only to remove them"
        if is_partial_build
        else "The build removes only files that it wrote and that are unedited. Move these away"
    )
    return (
        f"This site has no keys, but answers would remain in {listed}.\n"
        f"Nothing was written. {advice}, or choose another --output."
    )
