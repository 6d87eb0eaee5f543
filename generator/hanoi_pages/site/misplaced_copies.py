"""Rejects a copy of a built-in sheet that is saved under the sheet's name on the site."""

import re
from pathlib import PurePosixPath

from hanoi_pages.errors import HanoiError
from hanoi_pages.site.sheets import get_sheet_name
from hanoi_pages.sources.overlay import ORIGINAL, Sources, is_markdown

EDITION_SUFFIX = re.compile(r"-(worksheet|worksheet-large|key)$")


def reject_misplaced_copies(sources: Sources) -> None:
    """Such a file replaces nothing: it would be a second sheet, beside the built-in one."""
    built_in = (name for name in sources.names if ORIGINAL + name in sources)
    sheet_names = {get_sheet_name(name.removeprefix("content/")) for name in built_in}
    for name in filter(is_markdown, sources.user_names):
        stem = PurePosixPath(name).stem.lower()
        sheet_name = EDITION_SUFFIX.sub("", stem)
        is_built_in = sheet_name in sheet_names or re.fullmatch(r"\d+-disks", sheet_name)
        # A plain word such as "assignment" may be the name of a school's own file.
        is_site_name = stem.startswith("lesson-") or stem != sheet_name
        if is_built_in and is_site_name and get_sheet_name(name.removeprefix("content/")):
            raise HanoiError(
                f"{name} would be a second sheet, beside the built-in {stem}. To replace that one, "
                f"run `hanoi-pages copy {stem}` and move your text into the copy. "
                "To keep both, rename yours."
            )
