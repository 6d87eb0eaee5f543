"""Finds the sheets and plans in content/, ours and a school's alike, and what they declare."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from hanoi_pages.classroom.worksheets import get_tower_context
from hanoi_pages.config import Settings, parse_tower_sizes
from hanoi_pages.errors import HanoiError
from hanoi_pages.puzzle.rules import CLASSIC, FOUR_PEGS, MAX_DISKS, RULES, Rules
from hanoi_pages.site.handouts import MAX_VERSIONS, Handout, mark_translatable
from hanoi_pages.sources.front_matter import Metadata
from hanoi_pages.sources.overlay import Sources, is_markdown

# Each directory of sheets, with the prefix of their names.
SHEET_DIRECTORIES = {"worksheets": "", "lessons": "lesson-"}
PLAN = "-plan"
DEFAULT_SHELF = "own-sheets"
DEFAULT_ORDER = 1000  # after the built-in sheets


def get_sheet_name(file: str) -> str | None:
    """The name of the sheet or plan that a file in content/ would be."""
    path = PurePosixPath(file)
    prefix = SHEET_DIRECTORIES.get(str(path.parent).lower())
    if prefix is None or not is_markdown(file):
        return None
    return prefix + re.sub(f"{PLAN}$", PLAN, path.stem, flags=re.IGNORECASE)


def is_sheet_file(file: str) -> bool:
    name = get_sheet_name(file)
    return name is not None and not name.endswith(PLAN)


def find_sheet_files(sources: Sources) -> dict[str, str]:
    """The Markdown file of each sheet or plan, by name. A plan needs its sheet beside it."""
    files: dict[str, str] = {}
    files_by_folded_name: dict[str, str] = {}
    for source_name in sources.list_names("content/"):
        file = source_name.removeprefix("content/")
        if (name := get_sheet_name(file)) is None:
            continue
        if (other_file := files_by_folded_name.setdefault(name.casefold(), file)) != file:
            raise HanoiError(
                f"content/{file} and content/{other_file} would both be the sheet {name}. "
                "Rename yours: to replace a built-in file, spell its name exactly."
            )
        files[name] = file
    return {name: file for name, file in files.items() if name.removesuffix(PLAN) in files}


def load_sheets_and_plans(settings: Settings, sources: Sources) -> Iterator[Handout]:
    files = find_sheet_files(sources)
    for name in (name for name in files if not name.endswith(PLAN)):
        metadata = sources.get_metadata(f"content/{files[name]}")
        try:
            sheet = _create_sheet(name, files[name], metadata)
            sheets = _expand_towers(sheet, metadata, settings)
        except ValueError as error:
            raise HanoiError(f"content/{files[name]}, in its front matter: {error}.") from None
        yield from sheets
        if plan_file := files.get(name + PLAN):
            yield _create_plan(sheet, plan_file, sources.get_metadata(f"content/{plan_file}"))


def parse_rules_name(name: object) -> Rules:
    if (rules := RULES.get("-".join(str(name).lower().split()))) is None:
        raise ValueError(f"rules must be one of {', '.join(RULES)}, not {name!r}")
    return rules


def _create_sheet(name: str, file: str, metadata: Metadata) -> Handout:
    order, age = metadata.get("order", DEFAULT_ORDER), metadata.get("age", "")
    if isinstance(order, bool) or not isinstance(order, int | float):
        raise ValueError(f"order must be a number, not {order!r}")
    versions = metadata.get("versions", 1)
    if not isinstance(versions, int) or not 1 <= versions <= MAX_VERSIONS:
        raise ValueError(f"versions must be from 1 to {MAX_VERSIONS}, not {versions!r}")
    rules = parse_rules_name(metadata.get("rules") or CLASSIC.name)
    age_range = "-".join(map(str, age)) if isinstance(age, list) else str(age)
    youngest_age = re.search(r"\d{1,2}", age_range)
    return Handout(
        name,
        "print/sheet.html",
        shelf=str(metadata.get("shelf") or DEFAULT_SHELF),
        order=order,
        label=str(metadata.get("label", "")),
        kind="sheet",
        key_template="print/sheet.html",
        source_file=file,
        age=age_range,
        youngest_age=int(youngest_age[0]) if youngest_age else None,
        versions=versions,
        rules=rules,
        cutouts=_parse_cutouts(metadata, file, rules),
    )


def _parse_cutouts(metadata: Metadata, file: str, rules: Rules) -> tuple[str, ...]:
    """By default a lesson needs them, and so does a sheet with other rules."""
    value = metadata.get("cutouts", file.lower().startswith("lessons/") or rules != CLASSIC)
    if value is False:
        return ()
    if value is not True and value not in (5, 8):
        raise ValueError(f"cutouts must be 5 or 8 (the number of disks) or false, not {value!r}")
    disks = "cutouts-8-disks" if value == 8 else "cutouts"
    return (disks, "four-peg-mat") if rules == FOUR_PEGS else (disks,)


def _create_plan(sheet: Handout, file: str, metadata: Metadata) -> Handout:
    return Handout(
        sheet.name + PLAN,
        "print/plan.html",
        shelf=sheet.shelf,
        order=sheet.order,
        label=str(metadata.get("label", mark_translatable("Lesson plan"))),
        kind="plan",
        source_file=file,
        rules=sheet.rules,
    )


def _expand_towers(sheet: Handout, metadata: Metadata, settings: Settings) -> list[Handout]:
    """One sheet for each tower that `for_towers` names, or else just `sheet`."""
    if "for_towers" not in metadata:
        return [sheet]
    if sheet.rules != CLASSIC:
        raise ValueError("for_towers is for the classic rules only")
    if metadata["for_towers"] == MAX_DISKS:
        return [_create_tower_sheet(sheet, MAX_DISKS)]
    sizes = parse_tower_sizes(str(metadata["for_towers"]))
    return [_create_tower_sheet(sheet, disks) for disks in sizes if disks in settings.disks]


def _create_tower_sheet(sheet: Handout, disks: int) -> Handout:
    return replace(
        sheet,
        name=f"{disks}-disks",
        shelf=f"disks-{disks}",
        order=0,
        label=sheet.label or mark_translatable("Worksheet"),
        context=get_tower_context(disks),
    )
