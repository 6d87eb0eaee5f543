"""Stops a site without keys from publishing a plan or a key that is named like a sheet."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from hanoi_pages.errors import HanoiError
from hanoi_pages.site.sheets import PLAN, get_sheet_name, is_sheet_file

# Matched against a file's name with its separators removed, and without the name of its sheet.
TEACHER_WORD = re.compile(
    r"plan(?!e[ts]?|k|t)|answer|key|solution|markscheme|marking|teacher|\b(ans|sols?|solns?)\b"
)
MISSPELT_WORDS = ("plan", "answers", "solutions")
# These need no sheet beside them to be plainly for teachers.
KEY_NAME = re.compile(r"(answers|answerkey|markscheme)\d*$")
# As in "friday-plan - Copy" and "friday_plan", even where there is no sheet friday.md.
PLAN_SUFFIX = re.compile(r"[\W_]plan(?:[\W\d_]|copy|old|new|final|backup|v\d)*$")


def reject_misnamed_teacher_files(public_files: list[str], files: list[str]) -> None:
    """`files` are the pages, sheets and plans in content/. `public_files` lack staff_only."""
    for file in find_misnamed_teacher_files(public_files, files):
        raise HanoiError(
            f"content/{file} is named like a plan or a key, but this site has no keys and "
            f"would publish it. Name a plan exactly SHEET{PLAN}.md beside its sheet, add "
            "`staff_only: true` or `draft: true`, or rename the file if it is for pupils."
        )


def find_misnamed_teacher_files(public_files: list[str], files: list[str]) -> Iterator[str]:
    sheet_stems = {_normalize_stem(file) for file in files if is_sheet_file(file)} - {""}
    for file in public_files:
        is_plan = get_sheet_name(file) is not None and not is_sheet_file(file)
        if not is_plan and _resembles_teacher_file(file, sheet_stems):
            yield file


def _resembles_teacher_file(file: str, sheet_stems: set[str]) -> bool:
    stem = _normalize_stem(file)
    if is_sheet_file(file) and PLAN_SUFFIX.search(PurePosixPath(file).stem.lower()):
        return True
    remainders = (stem.replace(other, " ") for other in sheet_stems - {stem} if other in stem)
    is_key = KEY_NAME.search(stem) and "questions" not in stem
    return bool(is_key) or any(map(_is_teacher_word, remainders))


def _is_teacher_word(text: str) -> bool:
    """Swapped letters are the usual slip, as in "paln"."""
    is_misspelt = any(sorted(text.strip()) == sorted(word) for word in MISSPELT_WORDS)
    return is_misspelt or bool(TEACHER_WORD.search(text))


def _normalize_stem(file: str) -> str:
    return re.sub(r"[\W_]", "", PurePosixPath(file).stem.casefold())
