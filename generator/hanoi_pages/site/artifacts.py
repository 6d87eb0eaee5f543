"""The types of output file. An artifact has an output path and the inputs to build it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from hanoi_pages.puzzle import notation
from hanoi_pages.puzzle.rules import Rules
from hanoi_pages.puzzle.solutions import solve_tower
from hanoi_pages.site.locales import Language


@dataclass(frozen=True)
class Artifact:
    path: str
    # The paths of its dependencies, which precede it in the site plan.
    dependencies: tuple[str, ...] = field(default=(), kw_only=True)
    # The name of its main source file, if it has one.
    source: str = field(default="", kw_only=True)
    # None for a file that all the languages share.
    language: Language | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class TemplatedArtifact(Artifact):
    template: str
    context: Mapping[str, object]


@dataclass(frozen=True)
class Page(TemplatedArtifact):
    """A text file rendered from a template."""


@dataclass(frozen=True)
class Pdf(TemplatedArtifact):
    """PDFs with the same `document` are laid out once, for all their papers."""

    document: str
    paper: str
    estimated_cost: int
    # The label of the only version that it contains, or empty for the whole document.
    version: str = ""

    @property
    def variant(self) -> str:
        return f"{self.paper}/{self.version}" if self.version else self.paper


@dataclass(frozen=True)
class PackPdf(Pdf):
    """The PDFs in `dependencies`, joined behind a cover that is rendered from `template`."""


@dataclass(frozen=True)
class Copy(Artifact):
    """A sanitized copy of `source`."""


@dataclass(frozen=True)
class MoveData(Artifact):
    disks: int
    rules: Rules

    def format_moves(self) -> str:
        solved = solve_tower(self.disks, self.rules)
        moves = (step.move for step in solved.steps)
        if self.path.endswith(".csv"):
            return "".join(notation.format_csv(moves))
        task = solved.start, solved.goal, solved.count
        return "".join(notation.format_json(moves, *task, rules=self.rules))


@dataclass(frozen=True)
class Thumbnail(Artifact):
    """An image of the first page of the PDF in `dependencies`."""


@dataclass(frozen=True)
class Archive(Artifact):
    """A zip of the files in `dependencies`."""


@dataclass(frozen=True)
class SearchIndex(Artifact):
    """The text of the pages in `dependencies`."""


@dataclass(frozen=True)
class OfflineBundle(Artifact):
    """The text files in `dependencies`, compressed into one download for the service worker."""


@dataclass(frozen=True)
class ServiceWorker(Artifact):
    """The script in `source`, which may cache the files in `dependencies`."""

    # The binary files that it caches without waiting for a visitor to open them.
    precached_paths: tuple[str, ...] = ()


def localize_artifact(artifact: Artifact, language: Language) -> Artifact:
    path, *dependencies = (
        language.directory + path for path in (artifact.path, *artifact.dependencies)
    )
    return replace(artifact, path=path, dependencies=tuple(dependencies), language=language)


def add_dependencies(artifacts: Mapping[str, Artifact], paths: Collection[str]) -> list[Artifact]:
    """The artifacts at `paths` and their transitive dependencies, in plan order."""
    required = set(paths)
    for artifact in reversed(list(artifacts.values())):
        if artifact.path in required:
            required.update(artifact.dependencies)
    return [artifact for artifact in artifacts.values() if artifact.path in required]


def group_into_stages(artifacts: list[Artifact]) -> list[list[Artifact]]:
    """Group by dependency depth, so that each stage depends only on earlier stages."""
    depth: dict[str, int] = {}
    for artifact in artifacts:
        depth[artifact.path] = max(
            (depth.get(path, -1) + 1 for path in artifact.dependencies), default=0
        )
    levels = sorted(set(depth.values()))
    return [[artifact for artifact in artifacts if depth[artifact.path] == n] for n in levels]
