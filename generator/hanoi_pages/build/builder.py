"""Builds each type of artifact, or reuses the previous build's file if the cache is valid."""

from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter
from typing import Any

from hanoi_pages.build.context import BuildContext
from hanoi_pages.build.pdf_builder import PdfBuilder
from hanoi_pages.build.timing import time_call
from hanoi_pages.links.remove import remove_links
from hanoi_pages.links.rewrite import rewrite_shared_urls
from hanoi_pages.output.offline import create_bundle, create_worker
from hanoi_pages.pdf import worker
from hanoi_pages.pdf.pool import WorkerPool
from hanoi_pages.site.artifacts import (
    Archive,
    Artifact,
    Copy,
    MoveData,
    OfflineBundle,
    Page,
    Pdf,
    SearchIndex,
    ServiceWorker,
    Thumbnail,
    add_dependencies,
    group_into_stages,
)
from hanoi_pages.sources.media import sanitize_file


class ArtifactBuilder:
    """Collects the results in `files`. It writes nothing to the output directory."""

    def __init__(self, context: BuildContext, pool: WorkerPool) -> None:
        self._context, self._pool, self.files = context, pool, context.files
        self._pdf_builder = PdfBuilder(context, pool)

    def build_artifact(self, artifact: Artifact) -> None:
        """Build one artifact, and those that it depends on."""
        dependencies = add_dependencies(self._context.site.artifacts, artifact.dependencies)
        list(self.build_artifacts([*dependencies, artifact]))

    def build_artifacts(self, artifacts: list[Artifact]) -> Iterator[int]:
        """Yield the size of `files` as it grows. `artifacts` must include their dependencies."""
        pending = [artifact for artifact in artifacts if artifact.path not in self.files]
        for stage in group_into_stages(pending):
            yield from self._wait_for_files({path for item in stage for path in item.dependencies})
            for _ in self.start_artifacts(stage):
                list(self._pool.iter_completed_jobs(wait=False))
                yield len(self.files)
        yield from (len(self.files) for _ in self._pool.iter_completed_jobs())

    def _wait_for_files(self, paths: set[str]) -> Iterator[int]:
        """Other jobs go on running, so the workers have work while the next stage is rendered."""
        completed_jobs = self._pool.iter_completed_jobs()
        while not paths <= self.files.keys():
            next(completed_jobs)
            yield len(self.files)

    def start_artifacts(self, artifacts: list[Artifact]) -> Iterator[None]:
        """Build `artifacts`, whose dependencies are in `files`, but do not wait for the pool.

        Yield after each document.
        """
        stale = [item for item in artifacts if not self._context.reuse_cached_file(item)]
        yield from self._pdf_builder.start_pdfs([item for item in stale if isinstance(item, Pdf)])
        for artifact in stale:
            if not isinstance(artifact, Pdf):
                self._run_builder(artifact)
                yield

    def _run_builder(self, artifact: Artifact) -> None:
        builders: dict[type[Artifact], Callable[[Any], None]] = {
            Page: self._build_page,
            Copy: self._build_copy,
            MoveData: self._build_move_data,
            Thumbnail: self._build_thumbnail,
            Archive: self._build_archive,
            SearchIndex: self._build_search_index,
            OfflineBundle: self._build_offline_bundle,
            ServiceWorker: self._build_service_worker,
        }
        builders[type(artifact)](artifact)

    def _build_page(self, page: Page) -> None:
        start_time = perf_counter()
        html, source_names, untranslated = self._context.render_template(page)
        is_html = page.path.endswith(".html")
        if is_html and self._context.site.omitted_paths:
            html = remove_links(html, self._context.site.omitted_paths)
        if is_html and page.language and page.language.directory:
            html = rewrite_shared_urls(
                html, page.path, page.language.directory, self._context.site.artifacts
            )
        self._context.add_file(
            page, html.encode(), perf_counter() - start_time, source_names, untranslated
        )

    def _build_copy(self, copy: Copy) -> None:
        path = self._context.sources.get_path(copy.source)
        if copy.source in self._context.sources.expanded_styles:
            path = self._context.write_temporary_file(self._context.sources.read_bytes(copy.source))
        content, duration = time_call(
            sanitize_file, path, copy.source, self._context.temporary_directory
        )
        self._context.add_file(copy, content, duration, [copy.source])

    def _build_move_data(self, move_data: MoveData) -> None:
        text, duration = time_call(move_data.format_moves)
        self._context.add_file(move_data, text.encode(), duration)

    def _build_thumbnail(self, thumbnail: Thumbnail) -> None:
        pdf = self.files[thumbnail.dependencies[0]].content
        job = partial(time_call, worker.render_thumbnail_job, pdf)
        self._pool.submit_job(job, lambda result: self._context.add_file(thumbnail, *result))

    def _build_archive(self, archive: Archive) -> None:
        from hanoi_pages.output.archive import write_archive  # slow to import

        assert archive.language
        members = {path: self.files[path] for path in archive.dependencies}
        target = self._context.temporary_directory / archive.path
        target.parent.mkdir(exist_ok=True)
        start_time = perf_counter()
        language = archive.language
        write_archive(
            target, members, self._context.settings.day, language.directory, language.code
        )
        self._context.add_file(archive, target, perf_counter() - start_time)

    def _build_search_index(self, index: SearchIndex) -> None:
        from hanoi_pages.markup.search_index import create_search_index  # slow to import

        # A language's pages are in the same directory as its index.
        pages = {path.rpartition("/")[2]: self.files[path].read() for path in index.dependencies}
        self._context.add_file(index, *time_call(create_search_index, pages))

    def _build_offline_bundle(self, bundle: OfflineBundle) -> None:
        files = {path: self.files[path] for path in bundle.dependencies}
        self._context.add_file(bundle, *time_call(create_bundle, files))

    def _build_service_worker(self, artifact: ServiceWorker) -> None:
        files = {path: self.files[path] for path in artifact.dependencies}
        script = self._context.sources.read_text(artifact.source)
        content, duration = time_call(create_worker, script, files, artifact.precached_paths)
        self._context.add_file(artifact, content, duration, [artifact.source])
