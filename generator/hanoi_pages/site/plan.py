"""The site plan: every file of the site, as one list of artifacts."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from hanoi_pages.config import Settings
from hanoi_pages.puzzle.rules import CLASSIC
from hanoi_pages.site.artifacts import (
    Archive,
    Artifact,
    Copy,
    MoveData,
    PackPdf,
    Page,
    Pdf,
    Thumbnail,
    localize_artifact,
)
from hanoi_pages.site.attachments import check_path_collisions, find_published_files
from hanoi_pages.site.branding import check_logo_exists
from hanoi_pages.site.handouts import Handout
from hanoi_pages.site.locales import Language, load_languages
from hanoi_pages.site.misplaced_copies import reject_misplaced_copies
from hanoi_pages.site.offline import HOSTED_PAGES, list_public_paths, plan_offline_use, plan_search
from hanoi_pages.site.packs import list_packs, list_plan_materials
from hanoi_pages.site.pages import MARKDOWN_DIRECTORIES, TEACHERS_FILE, plan_pages
from hanoi_pages.site.selection import (
    KEY_PATH,
    Selection,
    check_exclusions,
    check_staff_files,
    find_staff_attachments,
    is_excluded,
    select_contents,
)
from hanoi_pages.site.shelves import group_by_shelf
from hanoi_pages.site.variants import VARIANTS
from hanoi_pages.sources.overlay import Sources, is_markdown

ARCHIVE = "hanoi-offline.zip"
LEVELS = ("primary", "middle", "senior", "computing")


class SitePlan(NamedTuple):
    artifacts: dict[str, Artifact]
    handouts: list[Handout]
    # The paths that only a site with keys has.
    withheld_paths: set[str]
    # The paths that `exclude` or `staff_only` removes. Links to them are removed too.
    omitted_paths: set[str]
    excluded_names: set[str]


def plan_site(settings: Settings, sources: Sources) -> SitePlan:
    check_logo_exists(settings.logo, sources)
    reject_misplaced_copies(sources)
    if not settings.keys:
        check_staff_files(sources)
    selection, localized = _plan_localized(settings, sources)
    public = (
        _plan_localized(replace(settings, keys=False), sources)[1] if settings.keys else localized
    )
    planned = _plan_languages(settings, sources, localized, list_public_paths(localized, public))
    artifacts = {artifact.path: artifact for artifact in planned}
    if settings.keys and not settings.exclude:
        return SitePlan(artifacts, selection.handouts, set(), set(), set())

    complete, all_artifacts = _plan_localized(replace(settings, keys=True, exclude=()), sources)
    check_exclusions(settings, sources, complete.list_names())
    all_paths = {artifact.path for artifact in all_artifacts}
    withheld, omitted = set(), all_paths - artifacts.keys()
    if not settings.keys:
        _, pupil_artifacts = _plan_localized(replace(settings, exclude=()), sources)
        withheld = all_paths - {artifact.path for artifact in pupil_artifacts}
        withheld |= find_staff_attachments(sources) - {settings.logo}
        omitted = {path for path in omitted if not KEY_PATH.search(path)}
    excluded_names = complete.list_names() - selection.list_names()
    return SitePlan(artifacts, selection.handouts, withheld, omitted, excluded_names)


def _plan_localized(settings: Settings, sources: Sources) -> tuple[Selection, list[Artifact]]:
    """The files that each language has its own copy of."""
    selection = select_contents(settings, sources)
    localized = [
        *plan_pages(settings, sources, selection.reading_pages),
        *_plan_handout_files(selection.handouts, settings),
    ]
    return selection, [*localized, _plan_teachers_page(selection.handouts, localized)]


def _plan_languages(
    settings: Settings, sources: Sources, localized: list[Artifact], public_paths: list[str]
) -> list[Artifact]:
    """The files that all languages share, and each language's copy of `localized`, with its zip."""
    languages = load_languages(settings, sources)
    shared = [*_plan_copies(sources), *_plan_move_data(settings)]
    search = plan_search(public_paths)
    public_paths = [*public_paths, *(artifact.path for artifact in search)]
    artifacts = list(shared)
    for language in languages:
        translations = [localize_artifact(artifact, language) for artifact in [*localized, *search]]
        paths = tuple(artifact.path for artifact in [*shared, *translations])
        artifacts += [
            *translations,
            Archive(language.directory + ARCHIVE, dependencies=paths, language=language),
            *plan_offline_use(public_paths, shared, language),
        ]
    if settings.base_url:
        artifacts += _plan_hosting_files(artifacts, languages[0])
    check_path_collisions(artifacts)
    return artifacts


def _plan_copies(sources: Sources) -> Iterator[Artifact]:
    for name in sources.list_names("templates/static/"):
        if not is_markdown(name):
            yield Copy(name.removeprefix("templates/"), source=name)
    yield from find_published_files(sources, MARKDOWN_DIRECTORIES)


def _plan_move_data(settings: Settings) -> Iterator[Artifact]:
    for suffix in "csv", "json":
        for disks in settings.disks:
            yield MoveData(f"data/{disks}-disks.{suffix}", disks, CLASSIC)
        for name, variant in VARIANTS.items():
            for disks in variant.select_data_sizes(settings.disks):
                yield MoveData(f"data/{name}-{disks}-disks.{suffix}", disks, variant.rules)


def _plan_handout_files(handouts: list[Handout], settings: Settings) -> Iterator[Artifact]:
    yield from _plan_editions(handouts, settings)
    packs = [
        pack
        for pack in list_packs(handouts, settings.class_set_size)
        if not is_excluded({pack.name.removesuffix("-key")}, settings)
    ]
    for pack, paper in product(packs, settings.paper):
        yield PackPdf(
            f"pdf/{paper}/{pack.name}.pdf",
            "print/pack.html",
            {"pack": pack, "paper": "a4", "paper_name": paper},
            pack.name,
            paper,
            estimated_cost=100,
            dependencies=tuple(f"pdf/{paper}/{item.name}.pdf" for item in pack.items),
        )


def _plan_editions(handouts: list[Handout], settings: Settings) -> Iterator[Artifact]:
    for handout in handouts:
        source = handout.source_file and f"content/{handout.source_file}"
        for edition in handout.list_editions():
            name, context = edition.name, handout.build_context(edition)
            if handout.kind == "plan":
                context["materials"] = list_plan_materials(handout, handouts)
            if handout.kind != "printable" and not edition.large:
                yield Page(f"{name}.html", f"screen/{handout.kind}.html", context, source=source)
            # To a template, `paper` says only that it is on paper: one layout serves for all.
            print_context = context | {"paper": "a4"}
            stems = {"": name} | (handout.version_pdfs if name == handout.main else {})
            for paper, (version, stem) in product(settings.paper, stems.items()):
                path = f"pdf/{paper}/{stem}.pdf"
                yield Pdf(
                    path,
                    edition.template,
                    print_context,
                    name,
                    paper,
                    handout.estimated_cost * handout.versions,
                    version,
                    source=source,
                )
            if settings.paper and not edition.key:
                pdf_path = f"pdf/{settings.paper[0]}/{name}.pdf"
                yield Thumbnail(f"thumbnails/{name}.png", dependencies=(pdf_path,), source=source)


def _plan_teachers_page(handouts: list[Handout], artifacts: list[Artifact]) -> Artifact:
    """It depends on every PDF, because it shows their page counts."""
    pdf_paths = tuple(artifact.path for artifact in artifacts if isinstance(artifact, Pdf))
    shelves = group_by_shelf(handout for handout in handouts if pdf_paths or handout.page)
    packs = {pdf.document: pdf.context["pack"] for pdf in artifacts if isinstance(pdf, PackPdf)}
    return Page(
        "teachers.html",
        "screen/teachers.html",
        {"shelves": shelves, "packs": list(packs.values())},
        dependencies=pdf_paths,
        source=f"content/{TEACHERS_FILE}",
    )


def _plan_hosting_files(artifacts: list[Artifact], language: Language) -> list[Artifact]:
    hosted_templates = {page.template for page in HOSTED_PAGES}
    page_paths = [
        page.path
        for page in artifacts
        if isinstance(page, Page) and page.template not in hosted_templates
    ]
    return [
        Page("sitemap.xml", "screen/sitemap.xml", {"pages": page_paths}, language=language),
        Page("404.html", "screen/404.html", {}, language=language),
    ]
