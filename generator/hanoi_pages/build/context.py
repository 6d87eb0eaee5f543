"""The state of a build: its finished files, and the previous files that it may reuse."""

import logging
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING

from hanoi_pages.build.cache import (
    SHORT_DIGEST_LENGTH,
    Recipe,
    compute_cache_key,
    is_cache_valid,
    list_changed_inputs,
)
from hanoi_pages.config import Settings
from hanoi_pages.i18n.messages import Message
from hanoi_pages.links.extract import extract_links
from hanoi_pages.output.filesystem import report_write_errors
from hanoi_pages.output.manifest import BuiltFile, CacheKey, ManifestEntry
from hanoi_pages.pdf.native_libraries import get_native_versions
from hanoi_pages.site.artifacts import (
    Archive,
    Artifact,
    Pdf,
    TemplatedArtifact,
)
from hanoi_pages.site.locales import Language
from hanoi_pages.site.plan import SitePlan
from hanoi_pages.sources.fingerprints import compute_fingerprint, compute_program_fingerprint
from hanoi_pages.sources.overlay import FONT_DIRECTORY, Sources, compute_digest
from hanoi_pages.templating.navigation import list_navigation_entries

if TYPE_CHECKING:
    from hanoi_pages.templating.renderer import Rendered, Renderer


logger = logging.getLogger(__name__)


class BuildContext:
    def __init__(
        self,
        site: SitePlan,
        settings: Settings,
        sources: Sources,
        cached_files: Mapping[str, BuiltFile],
        temporary_directory: Path,
    ) -> None:
        self.site, self.settings, self.sources = site, settings, sources
        self.cached_files, self.temporary_directory = cached_files, temporary_directory
        self.files: dict[str, BuiltFile] = {}
        self._renderers: dict[Language, Renderer] = {}
        self._navigation = [e for e in list_navigation_entries(sources) if e.path in site.artifacts]
        # Covers everything that a template can access without reading a source.
        self._globals_digest = compute_fingerprint(
            settings, self._navigation, repr(site.handouts), sorted(site.omitted_paths)
        )

    def reuse_cached_file(self, artifact: Artifact) -> bool:
        cached = self.cached_files.get(artifact.path)
        recipe = self._get_recipe(artifact)
        if cached and is_cache_valid(cached.entry.cache_key, recipe, self.sources):
            self.files[artifact.path] = cached
        return artifact.path in self.files

    def render_template(self, artifact: TemplatedArtifact) -> Rendered:
        # Jinja and Markdown are slow to import, and a fully cached build needs neither.
        from hanoi_pages.templating.renderer import Renderer

        language = artifact.language
        assert language
        if language not in self._renderers:
            self._renderers[language] = Renderer(
                self.settings, self.sources, self._navigation, language, self.site.excluded_names
            )
        dependencies = {path: self.files[path].content for path in artifact.dependencies}
        return self._renderers[language].render(artifact, dependencies)

    def write_temporary_file(self, content: bytes) -> Path:
        with (
            report_write_errors(self.temporary_directory),
            NamedTemporaryFile(dir=self.temporary_directory, delete=False) as file,
        ):
            file.write(content)
        return Path(file.name)

    def add_file(
        self,
        artifact: Artifact,
        content: bytes | Path,
        duration: float,
        source_names: Iterable[str] = (),
        untranslated: Iterable[Message] = (),
        layout_cache_key: CacheKey | None = None,
    ) -> None:
        cache_key = compute_cache_key(self._get_recipe(artifact), source_names, self.sources)
        message_ids = sorted(compute_fingerprint(m)[:SHORT_DIGEST_LENGTH] for m in untranslated)
        links = extract_links(artifact.path, content)
        entry = ManifestEntry(
            compute_digest(content), cache_key, layout_cache_key, message_ids, links
        )
        self.files[artifact.path] = BuiltFile(content, entry)
        logger.info("%s: %s (%.3f s)", artifact.path, self._explain_cache_miss(artifact), duration)

    def _explain_cache_miss(self, artifact: Artifact) -> str:
        if not (cached := self.cached_files.get(artifact.path)):
            return "no copy from an earlier build"
        recipe = self._get_recipe(artifact)
        changed = list_changed_inputs(cached.entry.cache_key, recipe, self.sources)
        return f"{', '.join(changed)} changed"

    def _get_recipe(self, artifact: Artifact) -> Recipe:
        dependency_digests = {path: self.files[path].entry.sha256 for path in artifact.dependencies}
        recipe = {
            "the program": compute_program_fingerprint(),
            "its source or language": compute_fingerprint(artifact.source, artifact.language),
            "a file that it is built from": compute_fingerprint(dependency_digests),
        }
        if isinstance(artifact, TemplatedArtifact | Archive):
            recipe["the settings, date, menu or list of handouts"] = self._globals_digest
        if isinstance(artifact, Pdf):
            recipe["the fonts or font libraries"] = self.font_digest
        return recipe

    @cached_property
    def font_digest(self) -> str:
        return compute_fingerprint(get_native_versions(), self.sources.list_names(FONT_DIRECTORY))
