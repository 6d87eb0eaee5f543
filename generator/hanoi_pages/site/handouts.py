"""What a handout is. Its pages, PDFs, thumbnails and card are all views of this record."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Literal, NamedTuple

from hanoi_pages.puzzle.rules import CLASSIC, Rules

WORKSHEET = "-worksheet"
CLASS_SET_TEMPLATE = "print/class-set.html"
MAX_VERSIONS = 60
# Up to this many versions, each also has a PDF of its own.
MAX_VERSION_PDFS = 4


def mark_translatable(text: str) -> str:
    """Marks `text`, so that `hanoi-pages translate` extracts it."""
    return text


class Edition(NamedTuple):
    """One document of a handout, before its paper is chosen."""

    name: str
    template: str
    key: bool = False
    large: bool = False


@dataclass(frozen=True)
class Handout:
    name: str
    template: str
    # The id of its section on the teachers' page, where lower orders come first.
    shelf: str
    order: float = 0
    # What its card is called. With none, the card shows the title of `source_file`.
    label: str = ""
    # A sheet is written on, and has large print. Only teachers get a plan.
    kind: Literal["sheet", "plan", "printable"] = "printable"
    key_template: str = ""
    # Its Markdown file in content/, if it is just that file.
    source_file: str = ""
    # A page that shows the same on screen, if the site has one anyway.
    related_page: str = ""
    age: str = ""
    youngest_age: int | None = None
    # A quiz is rendered more than once, so that neighbours get different questions.
    versions: int = 1
    rules: Rules = CLASSIC
    # The names of the printables that each pair of pupils needs for it.
    cutouts: tuple[str, ...] = ()
    # Roughly its lines of text, so that large jobs can start first.
    estimated_cost: int = 300
    # Derived from the other fields and the settings, so the cache need not compare it.
    context: Mapping[str, object] = field(default_factory=dict, repr=False)

    @property
    def main(self) -> str:
        return self.name + WORKSHEET if self.kind == "sheet" else self.name

    @property
    def key(self) -> str | None:
        return f"{self.name}-key" if self.key_template else None

    @property
    def page(self) -> str:
        return self.related_page if self.kind == "printable" else f"{self.main}.html"

    @property
    def has_large_print(self) -> bool:
        return self.kind == "sheet" or self.template == CLASS_SET_TEMPLATE

    @property
    def version_labels(self) -> list[str]:
        if self.versions <= len(ascii_uppercase):
            return list(ascii_uppercase[: self.versions])
        return [str(number) for number in range(1, self.versions + 1)]

    @property
    def version_pdfs(self) -> dict[str, str]:
        """The stem of each version's own PDF, by label."""
        labels = self.version_labels if 1 < self.versions <= MAX_VERSION_PDFS else []
        return {label: f"{self.main}-{label.lower()}" for label in labels}

    def list_editions(self) -> Iterator[Edition]:
        yield Edition(self.main, self.template)
        if self.key:
            yield Edition(self.key, self.key_template, key=True)
        if self.has_large_print:
            yield Edition(f"{self.main}-large", self.template, large=True)

    def build_context(self, edition: Edition) -> dict[str, object]:
        return {
            "handout": self,
            "wording": self.source_file,
            "key": edition.key,
            "large": edition.large,
            "in_force": self.rules,
            **self.context,
        }
