"""Plans search and offline use. Neither covers a key, a plan or a staff-only handout."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import cast

from hanoi_pages.links.extract import Link, LinkIndex
from hanoi_pages.site.artifacts import (
    Artifact,
    Copy,
    OfflineBundle,
    Page,
    Pdf,
    SearchIndex,
    ServiceWorker,
    localize_artifact,
)
from hanoi_pages.site.locales import Language
from hanoi_pages.site.pages import CHAPTER_FILES
from hanoi_pages.site.teacher_files import TEACHER_WORD, find_misnamed_teacher_files

# The worker serves this in place of any page that it has not cached.
FALLBACK_PAGE = "no-network.html"
HOSTED_PAGES = (
    Page(FALLBACK_PAGE, "screen/no-network.html", {}),
    Page("manifest.webmanifest", "screen/manifest.webmanifest", {}),
)
BUNDLE = OfflineBundle("offline-bundle.bin")
WORKER = ServiceWorker("service-worker.js", source="templates/screen/service-worker.js")
BUNDLED_SUFFIXES = (".html", ".css", ".js", ".svg", ".webmanifest")
PRECACHED_TAGS = ("link", "script", "style", "img", "image", "use")


def list_public_paths(artifacts: list[Artifact], pupil_artifacts: list[Artifact]) -> list[str]:
    """Our chapters are public wherever they are. A pack or a booklet is if all its parts are."""
    chapters = [item for item in artifacts if item.source.removeprefix("content/") in CHAPTER_FILES]
    files = {item.path: item.source.removeprefix("content/") for item in pupil_artifacts + chapters}
    markdown_files = list(filter(None, set(files.values())))
    misnamed = set(find_misnamed_teacher_files(markdown_files, markdown_files))
    public = {path: file for path, file in files.items() if file not in misnamed}
    parts = {*public, *public.values()}
    return [a.path for a in artifacts if a.path in public and parts.issuperset(_list_pdf_parts(a))]


def plan_search(public_paths: list[str]) -> list[Artifact]:
    page_paths = tuple(path for path in public_paths if path.endswith(".html"))
    return [
        Page("search.html", "screen/search.html", {}),
        SearchIndex("search-index.js", dependencies=page_paths),
    ]


def plan_offline_use(
    public_paths: list[str], shared: list[Artifact], language: Language
) -> list[Artifact]:
    """The files that only a hosted site uses. The zip has none of them."""
    pages = [localize_artifact(page, language) for page in HOSTED_PAGES]
    paths = [
        *(artifact.path for artifact in [*pages, *shared]),
        *(language.directory + path for path in public_paths),
    ]
    bundle = replace(localize_artifact(BUNDLE, language), dependencies=tuple(paths))
    worker = replace(localize_artifact(WORKER, language), dependencies=(bundle.path, *paths))
    return [*pages, bundle, worker]


def select_linked_files(
    artifact: OfflineBundle | ServiceWorker,
    plan: Mapping[str, Artifact],
    indexes: Mapping[str, LinkIndex],
    attachment_paths: Collection[str],
) -> Artifact:
    """Narrow `dependencies` to the public pages and the public files that they link to."""
    pages = [path for path in artifact.dependencies if isinstance(plan[path], Page)]
    allowed = {*artifact.dependencies, *attachment_paths}
    links = [
        link
        for link in _follow_links(pages, allowed, indexes)
        if not _is_teacher_download(link, plan)
    ]
    assets = {str(link.target) for link in links if link.loading_tag in PRECACHED_TAGS}
    # An asset with dependencies is a thumbnail, which is optional, or the search index.
    derived = {path for path in assets if path in plan and plan[path].dependencies}
    if isinstance(artifact, OfflineBundle):
        pages.sort(key=lambda path: _is_reading_page(plan[path]))
        paths = [*sorted(assets - derived), *pages, *sorted(derived)]
        return replace(
            artifact, dependencies=tuple(p for p in paths if p.endswith(BUNDLED_SUFFIXES))
        )
    bundle_path = artifact.dependencies[0]
    return replace(
        artifact,
        dependencies=(bundle_path, *sorted({*pages, *(str(link.target) for link in links)})),
        precached_paths=tuple(p for p in assets - derived if not p.endswith(BUNDLED_SUFFIXES)),
    )


def _follow_links(
    page_paths: list[str], allowed_paths: set[str], indexes: Mapping[str, LinkIndex]
) -> Iterator[Link]:
    visited, pending = set(page_paths), list(page_paths)
    file_paths = allowed_paths - visited
    while pending:
        for link in indexes.get(pending.pop(), LinkIndex([])).links:
            if (target := link.target) in file_paths:
                yield link
                if target not in visited:
                    visited.add(target)
                    pending.append(target)


def _is_teacher_download(link: Link, plan: Mapping[str, Artifact]) -> bool:
    """A download has no front matter, so only its path can show that it is a key or a plan."""
    path = str(link.target)
    is_download = not link.loading_tag and (path not in plan or isinstance(plan[path], Copy))
    return is_download and bool(TEACHER_WORD.search("".join(filter(str.isalnum, path.lower()))))


def _is_reading_page(page: Artifact) -> bool:
    return isinstance(page, Page) and page.template == "screen/reading.html"


def _list_pdf_parts(artifact: Artifact) -> list[str]:
    if not isinstance(artifact, Pdf):
        return []
    return [*artifact.dependencies, *cast(list[str], artifact.context.get("chapters", []))]
