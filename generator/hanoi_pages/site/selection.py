"""Selects the reading pages and handouts of a site, by `exclude`, `keys` and `staff_only`."""

import re
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import NamedTuple

from hanoi_pages.config import MAX_TOWER_DISKS, Settings
from hanoi_pages.errors import HanoiError, InputError
from hanoi_pages.site.attachments import find_attachments
from hanoi_pages.site.booklet import is_booklet_chapter
from hanoi_pages.site.handouts import Handout
from hanoi_pages.site.names import format_suggestions, get_stem
from hanoi_pages.site.packs import list_packs
from hanoi_pages.site.pages import find_reading_pages
from hanoi_pages.site.printables import list_printables
from hanoi_pages.site.sheets import PLAN, find_sheet_files, load_sheets_and_plans
from hanoi_pages.site.shelves import group_by_shelf
from hanoi_pages.site.teacher_files import reject_misnamed_teacher_files
from hanoi_pages.sources.overlay import Sources, is_markdown

KEY_PATH = re.compile(r"-(key|plan)\.(html|pdf|png)$")


class Selection(NamedTuple):
    # The Markdown file in content/ of each reading page, by the page's path.
    reading_pages: dict[str, str]
    handouts: list[Handout]

    def list_names(self) -> set[str]:
        """Every name that `exclude` can match."""
        packs = (pack.name for pack in list_packs(self.handouts, 1) if pack.kind != "keys")
        return {*packs, *map(get_stem, self.reading_pages)}.union(
            *map(_list_handout_names, self.handouts)
        )


def select_contents(settings: Settings, sources: Sources) -> Selection:
    def is_selected(names: set[str], file: str) -> bool:
        is_withheld = not settings.keys and file and _is_staff_only(f"content/{file}", sources)
        return not is_withheld and not is_excluded(names, settings)

    pages = {
        path: file
        for path, file in find_reading_pages(sources).items()
        if is_selected({get_stem(path)}, file)
    }
    chapters = [file for file in pages.values() if is_booklet_chapter(file, sources)]
    handouts = [
        handout
        for handout in [
            *load_sheets_and_plans(settings, sources),
            *list_printables(settings, chapters),
        ]
        if is_selected(_list_handout_names(handout), handout.source_file)
    ]
    # A plan goes with its sheet. The plan of a `for_towers` file is for all of its sheets.
    files, selected_files = find_sheet_files(sources), {h.source_file for h in handouts}
    handouts = [
        handout if settings.keys else replace(handout, key_template="")
        for handout in handouts
        if handout.kind != "plan"
        or (settings.keys and files[handout.name.removesuffix(PLAN)] in selected_files)
    ]
    return Selection(pages, handouts)


def is_excluded(names: set[str], settings: Settings) -> bool:
    return any(_matches_any(pattern, names) for pattern in settings.exclude)


def check_exclusions(settings: Settings, sources: Sources, names: set[str]) -> None:
    """Raise if a pattern matches none of `names`, and would not with other towers either."""
    for pattern in (pattern for pattern in settings.exclude if not _matches_any(pattern, names)):
        all_towers = tuple(range(1, MAX_TOWER_DISKS + 1))
        widest = replace(settings, keys=True, exclude=(), disks=all_towers)
        if not _matches_any(pattern, select_contents(widest, sources).list_names()):
            raise InputError(
                f"exclude: {pattern!r} matches no shelf, handout or reading page. "
                f"{format_suggestions(get_stem(pattern), names)}`hanoi-pages copy` lists the names."
            )


def check_staff_files(sources: Sources) -> None:
    """Raise if a site without keys would publish a file that is meant for teachers."""
    files = [*find_reading_pages(sources).values(), *find_sheet_files(sources).values()]
    staff_names = _find_staff_sources(sources)
    if unsupported := staff_names - {f"content/{file}" for file in files}:
        raise HanoiError(
            f"{min(unsupported)}: only a reading page, a sheet or a plan can be staff_only. "
            "Put text for teachers within {% if site.keys %} … {% endif %}."
        )
    public_files = [file for file in files if f"content/{file}" not in staff_names]
    reject_misnamed_teacher_files(public_files, files)


def find_staff_attachments(sources: Sources) -> set[str]:
    """The paths of the attachments that no source names except a `staff_only` one."""
    staff_names = _find_staff_sources(sources)
    names = {n for n in sources.names if is_markdown(n) or n.endswith((".html", ".css"))}
    staff_text, other_text = (
        b"\n".join(map(sources.read_bytes, group)) for group in (staff_names, names - staff_names)
    )
    file_names = {path: PurePosixPath(path).name.encode() for path in find_attachments(sources)}
    return {path for path, n in file_names.items() if n in staff_text and n not in other_text}


def _find_staff_sources(sources: Sources) -> set[str]:
    names = filter(is_markdown, sources.list_names("content/"))
    return {name for name in names if _is_staff_only(name, sources)}


def _is_staff_only(name: str, sources: Sources) -> bool:
    return sources.get_metadata(name).get("staff_only") is True


def _list_handout_names(handout: Handout) -> set[str]:
    (shelf_id,) = group_by_shelf([handout])
    names = handout.name, handout.name.removesuffix("-folded"), handout.main
    return {name.casefold() for name in (*names, shelf_id, handout.shelf)}


def _matches_any(pattern: str, names: set[str]) -> bool:
    """A name such as "Year 7/8" is taken as typed, and also as a path or URL."""
    return pattern.casefold() in names or any(fnmatchcase(n, get_stem(pattern)) for n in names)
