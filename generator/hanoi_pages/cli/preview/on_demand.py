"""Builds one version of the sources in short steps, so that a request never waits for the rest."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeGuard

from hanoi_pages.build.pipeline import LINK_DEPENDENT_TYPES, BuildResult, SiteBuild
from hanoi_pages.output.manifest import BuiltFile
from hanoi_pages.pdf.pool import WorkerPool
from hanoi_pages.site.artifacts import Artifact, Page, Pdf, SearchIndex

# Each item follows one step. It is False if there was nothing to do but wait for a worker.
type Steps = Iterator[bool]


class OnDemandBuild:
    def __init__(
        self,
        build: SiteBuild,
        cached: Mapping[str, BuiltFile],
        job_count: int | None,
        temporary_directory: Path,
    ) -> None:
        # Workers leave copies of the fonts, which would accumulate with each edit.
        worker_directory = TemporaryDirectory(dir=temporary_directory, ignore_cleanup_errors=True)
        self._build = build
        self.pool = WorkerPool(build.sources, job_count, Path(worker_directory.name))
        self.pool.enter_context(worker_directory)
        self._builder = build.create_builder(cached, self.pool, temporary_directory)
        self.artifacts = {artifact.path: artifact for artifact in build.selected}
        self.files = self._builder.files
        # Files that were built without waiting for the page counts of the PDFs.
        self.drafts: dict[str, BuiltFile] = {}
        self._files_and_drafts = ChainMap(self.files, self.drafts)
        self._started_paths: set[str] = set()
        self._has_resolved_links = False
        self.result: BuildResult | None = None

    def find_file(self, path: str) -> BuiltFile | None:
        return self._files_and_drafts.get(path)

    def can_publish_path(self, path: str) -> bool:
        """An attachment is published only if it is linked to, which any page may yet do."""
        is_undecided = path in self._build.attachments and not self._has_resolved_links
        return path in self.artifacts or path in self.files or is_undecided

    def run_request_step(self, path: str) -> bool:
        """Do one step towards `path`. Return False if it needs a worker or the background steps."""
        artifact = self.artifacts.get(path)
        if not artifact:
            targets = self._build.find_link_targets(self._files_and_drafts)
            return any(self._start_artifact(target) for target in targets if target.path == path)
        if isinstance(artifact, LINK_DEPENDENT_TYPES):
            if self.result:
                self._build.build_link_dependents(self._builder)
            return bool(self.result)
        if _is_html_page(artifact) and self._has_unbuilt_pdfs(artifact):
            context = {**artifact.context, "page_count": lambda path: 0}
            return self._build_draft(replace(artifact, dependencies=(), context=context))
        if isinstance(artifact, SearchIndex):
            page_path = next((p for p in artifact.dependencies if not self.find_file(p)), None)
            return self.run_request_step(page_path) if page_path else self._build_draft(artifact)
        return self._start_artifact(artifact)

    def iter_background_steps(self, output_directory: Path | None) -> Steps:
        """The pages come first, so that a dead link is found without waiting for the PDFs."""
        for page in filter(_is_html_page, self._build.members):
            while not self.find_file(page.path):
                yield self.run_request_step(page.path)
        self._build.resolve_links(self._builder, self._files_and_drafts)
        self._has_resolved_links = True
        yield from self._iter_member_steps(self._build.members)
        self._build.resolve_links(self._builder, self._files_and_drafts)
        changes = None
        if output_directory:
            self._build.build_link_dependents(self._builder)
            with self._build.open_output(output_directory) as output:
                changes = self._build.publish_files(self.files, output)
        self.result = self._build.create_result(self.files, changes)

    def _iter_member_steps(self, members: Sequence[Artifact]) -> Steps:
        max_job_count = max(1, self.pool.worker_count - 1)  # One worker is left for requests.
        while members := [member for member in members if member.path not in self.files]:
            for member in members:
                while self.pool.pending_job_count >= max_job_count:
                    yield False
                if self._start_artifact(member):
                    yield True
            yield False

    def _start_artifact(self, artifact: Artifact) -> bool:
        """Start `artifact`, or else one of its dependencies. Return False if none can start."""
        if artifact.path in self._started_paths or artifact.path in self.files:
            return False
        if missing_paths := [path for path in artifact.dependencies if path not in self.files]:
            dependencies = (self._build.site.artifacts[path] for path in missing_paths)
            return any(map(self._start_artifact, dependencies))
        group = [artifact, *self._list_variants(artifact)]
        self._started_paths.update(member.path for member in group)
        list(self._builder.start_artifacts(group))
        return True

    def _list_variants(self, artifact: Artifact) -> list[Pdf]:
        """The other papers and versions of a PDF, which share its layout."""
        if not isinstance(artifact, Pdf):
            return []
        return [
            pdf
            for pdf in self._build.members
            if isinstance(pdf, Pdf)
            and (pdf.document, pdf.language) == (artifact.document, artifact.language)
            and pdf.path != artifact.path
            and pdf.path not in self._started_paths
            and not self._has_unbuilt_pdfs(pdf)
        ]

    def _has_unbuilt_pdfs(self, artifact: Artifact) -> bool:
        return any(p.endswith(".pdf") and p not in self.files for p in artifact.dependencies)

    def _build_draft(self, artifact: Artifact) -> bool:
        """Other drafts stand in for its unbuilt dependencies."""
        draft_paths = self.drafts.keys() - self.files.keys()
        self.files.update({path: self.drafts[path] for path in draft_paths})
        try:
            list(self._builder.start_artifacts([artifact]))
            self.drafts[artifact.path] = self.files.pop(artifact.path)
        finally:
            for path in draft_paths:
                del self.files[path]
        return True


def _is_html_page(artifact: Artifact) -> TypeGuard[Page]:
    return isinstance(artifact, Page) and artifact.path.endswith(".html")
