"""The web pages that are not handouts, and the Markdown files that they come from."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from hanoi_pages.config import Settings
from hanoi_pages.errors import HanoiError
from hanoi_pages.site.artifacts import Page
from hanoi_pages.site.attachments import find_published_files
from hanoi_pages.site.printables import get_solution_context
from hanoi_pages.site.sheets import SHEET_DIRECTORIES
from hanoi_pages.site.variants import VARIANTS
from hanoi_pages.sources.overlay import Sources, is_markdown

VARIANT_FILES = tuple(variant.source_file for variant in VARIANTS.values())
# The built-in reading pages, in the booklet's order. A school's own pages follow them on screen.
CHAPTER_FILES = (
    *("recursion.md", "without-recursion.md", "programs.md", "history.md", "questions.md"),
    *VARIANT_FILES,
)
# Markdown that has a template of its own, and is not a reading page.
PAGE_TEMPLATES = {
    "index.md": "screen/index.html",
    "64-disks.md": "screen/legend.html",
    "play.md": "screen/play.html",
    "check.md": "screen/check.html",
}
TEACHERS_FILE = "teachers.md"
# The Markdown in these is rendered, and never published as it is.
MARKDOWN_DIRECTORIES = ("parts", *SHEET_DIRECTORIES)


def find_reading_pages(sources: Sources) -> dict[str, str]:
    """The Markdown file in content/ of each reading page, by the page's path."""
    files = [name.removeprefix("content/") for name in sources.list_names("content/")]
    downloads = {copy.path for copy in find_published_files(sources, MARKDOWN_DIRECTORIES)}
    other_files = {*PAGE_TEMPLATES, TEACHERS_FILE, *downloads}
    pages: dict[str, str] = {}
    for file in sorted(filter(is_markdown, files), key=_get_sort_key):
        if file in other_files or file.partition("/")[0].lower() in MARKDOWN_DIRECTORIES:
            continue
        if "/" in file:
            raise HanoiError(
                f"content/{file}: a page must be at the top of content/. Move it up, "
                "or keep it out of the site with `draft: true`."
            )
        if (path := f"{PurePosixPath(file).stem}.html") in pages:
            raise HanoiError(f"content/{file} and content/{pages[path]} are both {path}.")
        pages[path] = file
    return pages


def plan_pages(
    settings: Settings, sources: Sources, reading_pages: dict[str, str]
) -> Iterator[Page]:
    for file, template in PAGE_TEMPLATES.items():
        if f"content/{file}" in sources:
            yield Page(file.replace(".md", ".html"), template, {}, source=f"content/{file}")
    for disks in settings.disks:
        yield Page(f"{disks}-disks.html", "screen/solution.html", get_solution_context(disks))
    for path, file in reading_pages.items():
        template = "screen/variant.html" if file in VARIANT_FILES else "screen/reading.html"
        yield Page(path, template, {"wording": file}, source=f"content/{file}")


def _get_sort_key(file: str) -> tuple[int, str]:
    """The chapters first, and then Week 2 before Week 10."""
    padded_name = re.sub(r"\d+", lambda digits: digits[0].zfill(20), file.casefold())
    return CHAPTER_FILES.index(file) if file in CHAPTER_FILES else len(CHAPTER_FILES), padded_name
