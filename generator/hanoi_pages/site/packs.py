"""Decides what goes into each pack, who gets each item, and how many copies a class needs."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import Literal, NamedTuple

from hanoi_pages.pdf.outline import Outline
from hanoi_pages.site.handouts import Handout
from hanoi_pages.site.sheets import PLAN
from hanoi_pages.site.shelves import group_by_shelf

SOLUTIONS_PACK = "pack-solutions"
# A sheet with this suffix replaces the main sheet for some pupils.
SUPPORT_SUFFIX = "-support"
PUPILS_PER_SUPPORT_COPY = 4
# A shelf's id becomes a file name, and a character may take four bytes.
MAX_SHELF_ID_LENGTH = 50

type Audience = Literal["pupil", "support", "pair", "teacher"]


class PackItem(NamedTuple):
    handout: Handout
    # The stem of its PDF.
    name: str
    audience: Audience = "teacher"
    # How many people or pairs get a copy of it, or of one of the versions in it.
    recipient_count: int = 1
    # The labels of the versions in its PDF, if the sheet has several.
    versions: Sequence[str] = ()


class CoverRow(NamedTuple):
    """A range of a pack's pages, and how often to print it."""

    item: PackItem
    page_numbers: range
    copy_count: int
    versions: Sequence[str]

    @property
    def sheet_count(self) -> int:
        return self.copy_count * ceil(len(self.page_numbers) / 2)


class Pack(NamedTuple):
    name: str
    kind: Literal["pupils", "keys", "solutions"]
    items: list[PackItem]
    shelf_id: str = ""
    # As a handout's front matter spells it.
    shelf_name: str = ""

    def list_rows(
        self, paper: str, cover_page_count: int, read_outline: Callable[[str], Outline]
    ) -> list[list[CoverRow]]:
        """The rows of each item. `read_outline` takes the path of an item's PDF."""
        rows, page_number = [], cover_page_count + 1
        for item in self.items:
            outline = read_outline(f"pdf/{paper}/{item.name}.pdf")
            page_numbers = range(page_number, page_number + outline.page_count)
            rows.append(_list_item_rows(item, page_numbers, outline.section_indexes))
            page_number += outline.page_count + outline.page_count % 2
        return rows


def _list_item_rows(item: PackItem, page_numbers: range, indexes: list[int]) -> list[CoverRow]:
    """`indexes` are those of each version's first page. The first versions may need a copy more."""
    copy_count, extra_count = divmod(item.recipient_count, len(item.versions) or 1)
    if not extra_count or len(indexes) != len(item.versions):
        return [CoverRow(item, page_numbers, copy_count + bool(extra_count), item.versions)]
    split = indexes[extra_count]
    return [
        CoverRow(item, page_numbers[:split], copy_count + 1, item.versions[:extra_count]),
        CoverRow(item, page_numbers[split:], copy_count, item.versions[extra_count:]),
    ]


def list_packs(handouts: Sequence[Handout], class_size: int) -> list[Pack]:
    """Two packs for each shelf of sheets, and one of the solutions. None is empty."""
    solutions = [
        PackItem(handout, handout.name)
        for handout in handouts
        if handout.kind == "printable" and handout.name.endswith("-solution")
    ]
    packs = [Pack(SOLUTIONS_PACK, "solutions", solutions)]
    keys = {handout.key for handout in handouts}
    for shelf_id, shelf in group_by_shelf(handouts).items():
        sheets = [handout for handout in shelf.handouts if handout.kind == "sheet"]
        if all("disks" in sheet.context for sheet in sheets):  # A tower has just one sheet.
            continue
        name = _choose_pack_name(shelf_id, {*keys, *(pack.name for pack in packs)})
        pupil_items = [item for sheet in sheets for item in _list_sheet_items(sheet, class_size)]
        pupil_items += [
            PackItem(cutouts, cutouts.name, "pair", ceil(class_size / 2))
            for cutouts in list_cutouts(sheets, handouts)
        ]
        packs += [
            Pack(name, "pupils", pupil_items, shelf_id, shelf.name),
            Pack(f"{name}-key", "keys", _list_key_items(shelf.handouts), shelf_id, shelf.name),
        ]
    return [pack for pack in packs if pack.items]


def list_cutouts(sheets: Sequence[Handout], handouts: Sequence[Handout]) -> list[Handout]:
    names = {name for sheet in sheets for name in sheet.cutouts}
    return [item for item in handouts if item.kind == "printable" and item.name in names]


def list_plan_materials(plan: Handout, handouts: Sequence[Handout]) -> list[Handout]:
    """The plan's own sheet, the sheets on its shelf that have no plan, and their cut-outs."""
    shelf = next(s.handouts for s in group_by_shelf(handouts).values() if plan in s.handouts)
    other_plans = {item.name for item in shelf if item.kind == "plan"} - {plan.name}
    sheets = [s for s in shelf if s.kind == "sheet" and s.name + PLAN not in other_plans]
    return [*sheets, *list_cutouts(sheets, handouts)]


def _choose_pack_name(shelf_id: str, used_names: set[str | None]) -> str:
    """A shelf may be called "Solutions", or "Middle key"."""
    name = f"pack-{shelf_id[:MAX_SHELF_ID_LENGTH]}"
    while {name, f"{name}-key"} & used_names:
        name += "-shelf"
    return name


def _list_sheet_items(sheet: Handout, class_size: int) -> Iterator[PackItem]:
    audience: Audience = "support" if sheet.name.endswith(SUPPORT_SUFFIX) else "pupil"
    pupil_count = class_size if audience == "pupil" else ceil(class_size / PUPILS_PER_SUPPORT_COPY)
    if not sheet.version_pdfs:
        versions = sheet.version_labels if sheet.versions > 1 else ()
        yield PackItem(sheet, sheet.main, audience, pupil_count, versions)
    for index, (version, name) in enumerate(sheet.version_pdfs.items()):
        copy_count = len(range(index, pupil_count, sheet.versions))
        yield PackItem(sheet, name, audience, copy_count, [version])


def _list_key_items(shelf: Sequence[Handout]) -> list[PackItem]:
    """Each plan precedes the key of its sheet, if that is on the same shelf."""
    indexes = {handout.name: index for index, handout in enumerate(shelf)}

    def get_sort_key(handout: Handout) -> tuple[int, bool]:
        sheet_name = handout.name.removesuffix(PLAN)
        return indexes.get(sheet_name, indexes[handout.name]), handout.kind != "plan"

    return [
        PackItem(handout, handout.key or handout.name)
        for handout in sorted(shelf, key=get_sort_key)
        if handout.key or handout.kind == "plan"
    ]
