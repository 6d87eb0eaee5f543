"""One build: plan the site, build its artifacts, validate them, and only then write."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hanoi_pages.build.builder import ArtifactBuilder
from hanoi_pages.build.context import BuildContext
from hanoi_pages.build.identical_versions import collect_version_warnings
from hanoi_pages.build.leftover_keys import check_leftover_keys
from hanoi_pages.build.warnings import collect_translation_warnings, collect_warnings
from hanoi_pages.config import Settings
from hanoi_pages.errors import InputError
from hanoi_pages.links.extract import LinkIndex
from hanoi_pages.links.graph import find_reachable_paths
from hanoi_pages.links.validate import LinkValidator, PageSources
from hanoi_pages.output.changes import Changes
from hanoi_pages.output.directory import OutputDirectory
from hanoi_pages.output.manifest import BuiltFile
from hanoi_pages.pdf.pool import WorkerPool
from hanoi_pages.site.artifacts import (
    Archive,
    Artifact,
    Copy,
    OfflineBundle,
    Page,
    ServiceWorker,
    add_dependencies,
)
from hanoi_pages.site.attachments import check_path_collisions, find_attachments
from hanoi_pages.site.offline import select_linked_files
from hanoi_pages.site.plan import ARCHIVE, SitePlan, plan_site
from hanoi_pages.sources.overlay import PACKAGE_ROOT, Sources

# What these contain depends on the links in the other files, so they are built last.
LINK_DEPENDENT_TYPES = Archive, OfflineBundle, ServiceWorker

# Consumes the growing count of finished files. The second parameter is the total.
type ProgressReporter = Callable[[Iterable[int], int], None]


class BuildResult(NamedTuple):
    paths: list[str]
    # None for a preview that has no output directory.
    changes: Changes | None
    warnings: list[str]


def build_site(
    settings: Settings,
    output_directory: Path,
    only_patterns: Sequence[str],
    job_count: int | None,
    report_progress: ProgressReporter,
) -> BuildResult:
    build = SiteBuild(settings, only_patterns)
    with (
        build.open_output(output_directory) as output,
        TemporaryDirectory(prefix="hanoi-", ignore_cleanup_errors=True) as temporary_directory,
        WorkerPool(build.sources, job_count, Path(temporary_directory)) as pool,
    ):
        builder = build.create_builder(
            output.load_unmodified_files(), pool, Path(temporary_directory)
        )
        report_progress(builder.build_artifacts(build.members), len(build.selected))
        build.resolve_links(builder, builder.files)
        build.build_link_dependents(builder)
        return build.create_result(builder.files, build.publish_files(builder.files, output))


class SiteBuild:
    """The stages of a build, in order. `build_site` runs them at once, and a preview on demand."""

    def __init__(self, settings: Settings, only_patterns: Sequence[str]) -> None:
        self._settings, self._is_complete = settings, not only_patterns
        self.sources = Sources(Path.cwd(), settings.publish)
        self.site = plan_site(settings, self.sources)
        self.attachments = find_attachments(self.sources)
        self.selected = _select_artifacts(self.site, self.attachments, only_patterns)
        self.members = [a for a in self.selected if not isinstance(a, LINK_DEPENDENT_TYPES)]
        self._link_roots = {a.path for a in self.site.artifacts.values() if _is_link_root(a)}
        self._missing_paths: set[str] = set()

    def open_output(self, directory: Path) -> OutputDirectory:
        return OutputDirectory(directory, [PACKAGE_ROOT, *self.sources.roots])

    def create_builder(
        self, cached: Mapping[str, BuiltFile], pool: WorkerPool, temporary_directory: Path
    ) -> ArtifactBuilder:
        # A partial site may have dead links, but --only must not add one to a complete site.
        if ARCHIVE in cached:
            self._missing_paths = self.site.artifacts.keys() - cached.keys()
        context = BuildContext(self.site, self._settings, self.sources, cached, temporary_directory)
        return ArtifactBuilder(context, pool)

    def find_link_targets(self, files: Mapping[str, BuiltFile]) -> list[Artifact]:
        """The unbuilt attachments and missing files that the pages in `files` link to."""
        targets = find_reachable_paths(_get_link_indexes(files), self._link_roots) - files.keys()
        artifacts = self.site.artifacts
        copies = [self.attachments[p] for p in targets & self.attachments.keys() - artifacts.keys()]
        missing_paths = targets & self._missing_paths - {a.path for a in self.selected}
        return [*copies, *add_dependencies(artifacts, missing_paths)]

    def resolve_links(self, builder: ArtifactBuilder, files: Mapping[str, BuiltFile]) -> None:
        """Build what `files`, which includes the builder's, link to. Raise if a link is dead."""
        while pending := self.find_link_targets(files):
            list(builder.build_artifacts(pending))
        self._validate_links(files)
        linked = [self.attachments[path] for path in self._list_linked_paths(builder)]
        check_path_collisions([*self.site.artifacts.values(), *linked])

    def build_link_dependents(self, builder: ArtifactBuilder) -> None:
        linked_paths, indexes = self._list_linked_paths(builder), _get_link_indexes(builder.files)
        for item in self.selected:
            if isinstance(item, Archive):
                builder.build_artifact(
                    replace(item, dependencies=(*item.dependencies, *linked_paths))
                )
            elif isinstance(item, OfflineBundle | ServiceWorker):
                builder.build_artifact(
                    select_linked_files(item, self.site.artifacts, indexes, linked_paths)
                )

    def publish_files(self, files: Mapping[str, BuiltFile], output: OutputDirectory) -> Changes:
        site_paths = {*self.site.artifacts, *files}
        check = partial(check_leftover_keys, self._settings, self.sources, site_paths)
        return output.publish(files, self._is_complete, None if self._settings.keys else check)

    def create_result(self, files: Mapping[str, BuiltFile], changes: Changes | None) -> BuildResult:
        warnings = list(collect_warnings(self.sources, files)) if self._is_complete else []
        warnings += collect_translation_warnings(self.site.artifacts, files)
        warnings += collect_version_warnings(self.site.handouts, files)
        return BuildResult(list(files), changes, warnings)

    def _validate_links(self, files: Mapping[str, BuiltFile]) -> None:
        indexes, artifacts = _get_link_indexes(files), self.site.artifacts
        reached = find_reachable_paths(indexes, self._link_roots)
        indexes = {path: index for path, index in indexes.items() if path in reached}
        page_sources = {
            path: PageSources(
                artifacts[path].source if path in artifacts else "",
                files[path].entry.cache_key.sources,
            )
            for path in indexes
        }
        paths, withheld_paths = {*artifacts, *self.attachments}, self.site.withheld_paths
        LinkValidator(indexes, page_sources, paths, withheld_paths, self.sources).validate_links()

    def _list_linked_paths(self, builder: ArtifactBuilder) -> list[str]:
        return sorted(builder.files.keys() - self.site.artifacts.keys())


def _select_artifacts(
    site: SitePlan, attachment_paths: Collection[str], patterns: Sequence[str]
) -> list[Artifact]:
    paths = set() if patterns else set(site.artifacts)
    for pattern in patterns:
        matches = {path for path in site.artifacts if fnmatchcase(path, pattern)}
        if not matches and any(fnmatchcase(path, pattern) for path in attachment_paths):
            # An attachment is published only if a page links to it, so every page is needed.
            matches = {path for path, page in site.artifacts.items() if isinstance(page, Page)}
        if not matches:
            raise InputError(
                f"--only {pattern!r} matches no file of this site. "
                "Paths look like 5-disks.html or pdf/a4/5-disks-key.pdf."
            )
        paths |= matches
    return add_dependencies(site.artifacts, paths)


def _is_link_root(artifact: Artifact) -> bool:
    """True for a page, and for a file that the `publish` setting names."""
    is_published_file = isinstance(artifact, Copy) and artifact.source.startswith("content/")
    return isinstance(artifact, Page) or is_published_file


def _get_link_indexes(files: Mapping[str, BuiltFile]) -> dict[str, LinkIndex]:
    return {path: file.entry.link_index for path, file in files.items() if file.entry.link_index}
