"""Chooses the reading pages that are chapters of the booklet."""

from hanoi_pages.errors import HanoiError
from hanoi_pages.site.pages import CHAPTER_FILES
from hanoi_pages.sources.overlay import Sources


def is_booklet_chapter(file: str, sources: Sources) -> bool:
    is_requested = sources.get_metadata(f"content/{file}").get("booklet", False)
    if not isinstance(is_requested, bool):
        raise HanoiError(
            f"content/{file}, in its front matter: booklet must be true or false, "
            f"not {is_requested!r}."
        )
    return is_requested or file in CHAPTER_FILES
