"""Lists the reading pages for the navigation, each with the source of its title."""

from typing import NamedTuple

from hanoi_pages.site.pages import find_reading_pages
from hanoi_pages.sources.overlay import Sources, get_source_name
from hanoi_pages.templating.exported_fields import build_template_source
from hanoi_pages.templating.titles import extract_title_source


class NavigationEntry(NamedTuple):
    path: str
    template_name: str
    title_source: str
    # The fields that affect other files, so that changing one rebuilds those.
    shared_fields: list[object]


def list_navigation_entries(sources: Sources) -> list[NavigationEntry]:
    def read_source(template_name: str) -> str | None:
        name = get_source_name(template_name)
        return build_template_source(sources, name) if name in sources else None

    return [
        NavigationEntry(
            path,
            name,
            extract_title_source(read_source, name),
            [sources.get_metadata(f"content/{name}").get(key) for key in ("lang", "booklet")],
        )
        for path, name in find_reading_pages(sources).items()
    ]
