"""The handouts that are not sheets. Each has a template of its own."""

from collections.abc import Iterator

from hanoi_pages.classroom.class_sets import MOVES_FOR_DISKS, ClassSet
from hanoi_pages.config import Settings
from hanoi_pages.puzzle.rules import FOUR_PEGS
from hanoi_pages.puzzle.solutions import solve_classic
from hanoi_pages.site.handouts import CLASS_SET_TEMPLATE, Handout, mark_translatable
from hanoi_pages.site.variants import VARIANTS, Variant

POSTER_FILE = "parts/legend-poster.md"
ONE_PAGE_KIT = {
    "cutouts": mark_translatable("Cut-outs"),
    "cutouts-8-disks": mark_translatable("Cut-outs, 8 disks"),
    "rules-card": mark_translatable("Rules card"),
}
BOOKLET_LABELS = {
    "booklet": mark_translatable("Booklet"),
    "booklet-folded": mark_translatable("Booklet, to fold"),
}
SET_LABELS = {3: mark_translatable("3 disks"), 4: mark_translatable("4 disks")}
VARIANT_LABELS = {
    "four-pegs": mark_translatable("Four pegs: solutions"),
    "neighbours": mark_translatable("Neighbours only: solutions"),
    "one-way": mark_translatable("One way round: solutions"),
}


def list_printables(settings: Settings, chapters: list[str]) -> Iterator[Handout]:
    yield from map(_create_solution, settings.disks)
    yield from (
        _create_variant_solution(variant)
        for variant in VARIANTS.values()
        if variant.source_file in chapters
    )
    yield Handout(
        "64-disks",
        "print/reading.html",
        "disks-64",
        label=mark_translatable("The legend"),
        source_file="64-disks.md",
        related_page="64-disks.html",
    )
    yield Handout(
        "64-disks-poster",
        "print/legend-poster.html",
        "disks-64",
        label=mark_translatable("Poster"),
        source_file=POSTER_FILE,
    )
    yield from (_create_class_set(disks, settings) for disks in MOVES_FOR_DISKS)
    for name, label in ONE_PAGE_KIT.items():
        yield Handout(name, f"print/{name}.html", "kit", label=label, estimated_cost=100)
    yield Handout(
        "four-peg-mat",
        "print/four-peg-mat.html",
        "kit",
        label=mark_translatable("Four-peg mat"),
        rules=FOUR_PEGS,
        estimated_cost=100,
    )
    for name, label in BOOKLET_LABELS.items():
        context = {"chapters": chapters, "folded": name == "booklet-folded"}
        # Underestimated, so that the class sets keep the workers busy while its HTML is rendered.
        yield Handout(
            name, "print/booklet.html", "kit", label=label, estimated_cost=2000, context=context
        )


def get_solution_context(disks: int) -> dict[str, object]:
    return {"disks": disks, "solved": solve_classic(disks)}


def _create_solution(disks: int) -> Handout:
    return Handout(
        f"{disks}-disks-solution",
        "print/solution.html",
        f"disks-{disks}",
        label=mark_translatable("Solution"),
        related_page=f"{disks}-disks.html",
        estimated_cost=200 + 2**disks * (8 if disks <= 5 else 1),  # Small towers have pictures.
        context=get_solution_context(disks),
    )


def _create_variant_solution(variant: Variant) -> Handout:
    name = variant.rules.name
    return Handout(
        f"{name}-solution",
        "print/solution-variant.html",
        "other-rules",
        order=10,  # after the sheets, so that each stays beside its plan
        label=VARIANT_LABELS[name],
        related_page=variant.page,
        context={"variant": variant},
    )


def _create_class_set(disks: int, settings: Settings) -> Handout:
    return Handout(
        f"class-set-{disks}-disks",
        CLASS_SET_TEMPLATE,
        "class-sets",
        label=SET_LABELS[disks],
        key_template="print/class-set-key.html",
        estimated_cost=90 * settings.class_set_size,
        context={"set": ClassSet(disks, settings.seed, settings.class_set_size)},
    )
