"""The `copy` command."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

import click

from hanoi_pages.build.warnings import format_truncated_list
from hanoi_pages.cli.new_files import create_file
from hanoi_pages.config import Settings, load_settings
from hanoi_pages.errors import HanoiError, InputError
from hanoi_pages.site.artifacts import TemplatedArtifact
from hanoi_pages.site.handouts import WORKSHEET
from hanoi_pages.site.names import format_suggestions, get_stem
from hanoi_pages.site.plan import SitePlan, plan_site
from hanoi_pages.site.shelves import group_by_shelf
from hanoi_pages.sources.overlay import ORIGINAL, SOURCE_DIRECTORIES, Sources

# The file in content/parts/ that has the text of a layout with no Markdown source of its own.
LAYOUT_PARTS = {
    "print/booklet.html": "booklet.md",
    "print/class-set-key.html": "class-set.md",
    "print/class-set.html": "class-set.md",
    "print/cutouts-8-disks.html": "cutouts.md",
    "print/cutouts.html": "cutouts.md",
    "print/four-peg-mat.html": "four-peg-mat.md",
    "print/solution.html": "solution-handout.md",
    "screen/404.html": "not-found.md",
    "screen/solution.html": "solution.md",
}
TEXT_SUFFIXES = (".md", ".html", ".css")
MAX_LISTED_NAMES = 30


@click.command()
@click.argument("name", required=False)
def copy(name: str | None) -> None:
    """Copy a built-in page, handout or template here, to edit.

    NAME is as in lesson-middle-homework, a page's address, or screen/base.html. With no NAME,
    list the names.
    """
    sources = Sources(Path.cwd())
    site = _plan_complete_site(sources)
    site_names = _map_site_names(site)
    if name is None:
        _print_names(site_names, group_by_shelf(site.handouts), sources)
        return
    source = _find_source(name, site_names, sources)
    if ORIGINAL + source not in sources or not create_file(
        Path(source), sources.read_bytes(ORIGINAL + source)
    ):
        raise HanoiError(f"{source} already exists, so nothing was copied. Edit that file.")
    click.echo(f"Copied {source}. Edit it: it now replaces the built-in file.")
    if outputs := [output for output, other in site_names.items() if other == source]:
        click.echo(f"It makes {format_truncated_list(outputs, MAX_LISTED_NAMES)}.")
    elif users := _find_referring_sources(source, sources):
        click.echo(f"It is used by {format_truncated_list(users, MAX_LISTED_NAMES)}.")


def _plan_complete_site(sources: Sources) -> SitePlan:
    configured = load_settings(None, {}, no_pdf=False)
    disks = tuple(sorted({*configured.disks, *Settings.disks}))
    return plan_site(
        Settings(configured.day, disks=disks, base_url="https://example.org/"), sources
    )


def _map_site_names(site: SitePlan) -> dict[str, str]:
    """The source of each page and PDF, by its file name without the suffix."""
    site_names: dict[str, str] = {}
    for artifact in site.artifacts.values():
        if isinstance(artifact, TemplatedArtifact):
            part = LAYOUT_PARTS.get(artifact.template)
            layout_source = f"content/parts/{part}" if part else f"templates/{artifact.template}"
            name = PurePosixPath(artifact.path).stem.casefold()
            site_names.setdefault(name, artifact.source or layout_source)
    return site_names


def _find_source(name: str, site_names: dict[str, str], sources: Sources) -> str:
    path = re.sub(r"^\./", "", name.strip().replace("\\", "/"))
    stem = get_stem(name)
    candidates = [path, *(f"{directory}/{path}" for directory in SOURCE_DIRECTORIES)]
    candidates += [site_names.get(stem, ""), site_names.get(stem + WORKSHEET, "")]
    path_matches = [source for source in sources.names if source.endswith(f"/{path}")]
    if source := next((candidate for candidate in candidates if candidate in sources.names), None):
        return source
    if len(path_matches) == 1:
        return path_matches[0]
    short_names = {site_name.removesuffix(WORKSHEET) for site_name in site_names}
    suggestions = (
        format_suggestions(path, sources.names)
        if path_matches or ("/" in path and "://" not in path)
        else format_suggestions(stem, short_names) or format_suggestions(path, sources.names)
    )
    raise InputError(
        f"{name!r} is not the name of one page, handout or template. "
        f"{suggestions}`hanoi-pages copy` lists the names."
    )


def _find_referring_sources(source: str, sources: Sources) -> list[str]:
    reference = source.partition("/")[2].encode()
    names = (name for name in sources.names if name.endswith(TEXT_SUFFIXES) and name != source)
    return [name for name in names if reference in sources.read_bytes(name)]


def _print_names(site_names: dict[str, str], shelf_ids: Iterable[str], sources: Sources) -> None:
    outputs: dict[str, list[str]] = defaultdict(list)
    for name, source in site_names.items():
        if not name.endswith(("-key", "-large")):
            outputs[source].append(name)
    click.echo("Pages and handouts:")
    for source, names in sorted(outputs.items()):
        click.echo(f"  {', '.join(names)}  ({source})")
    click.echo(f"\nShelves, for `exclude`:\n  {', '.join(shelf_ids)}")
    click.echo("\nShared text, templates and style sheets:")
    for source in sources.names:
        if source.endswith(TEXT_SUFFIXES) and source not in outputs:
            click.echo(f"  {source}")
