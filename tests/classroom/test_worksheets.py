from itertools import combinations

import pytest

from hanoi_pages.classroom.worksheets import LargeWorksheet

LARGE_SHEETS = [LargeWorksheet(disks) for disks in range(6, 16)]


def list_gap_answers(sheet):
    """What a pupil writes in the gaps."""
    return [getattr(row.move, cell) for row in sheet.gaps.rows for cell in row.blank_cells]


def get_illegal_row_index(sheet):
    return sheet.mistake.correct.number - sheet.mistake.rows[0].number


@pytest.mark.parametrize("sheet", LARGE_SHEETS)
def test_no_table_on_the_sheet_shows_a_move_that_is_asked_for(sheet):
    shown = {row.number for row in sheet.gaps.rows + sheet.mistake.rows} | set(range(1, 9))
    assert not shown & {step.number for step in (*sheet.which_disk, sheet.drawn)}
    assert sheet.tower.get_position_before(sheet.drawn) not in (
        sheet.gaps.start,
        sheet.mistake.start,
    )


@pytest.mark.parametrize("sheet", LARGE_SHEETS)
def test_the_illegal_move_breaks_exactly_one_of_the_printed_rules(sheet):
    disk, source, target = sheet.mistake.rows[get_illegal_row_index(sheet)].move
    *smaller, peg = sheet.tower.get_position_before(sheet.mistake.correct)[:disk]
    assert peg == source
    assert (peg in smaller) != (target in smaller)


def test_no_two_sheets_hide_their_illegal_move_among_the_same_rows():
    for first, second in combinations(LARGE_SHEETS, 2):
        rows = list(zip(first.mistake.rows, second.mistake.rows, strict=True))
        assert sum(a.move == b.move for a, b in rows) <= len(rows) / 2, (first, second)


def test_no_two_sheets_share_their_answers():
    for first, second in combinations(LARGE_SHEETS, 2):
        same = sum(
            a == b for a, b in zip(list_gap_answers(first), list_gap_answers(second), strict=False)
        )
        assert same <= len(list_gap_answers(first)) / 2, (first, second)
        assert [s.disk for s in first.which_disk] != [s.disk for s in second.which_disk]


@pytest.mark.parametrize("sheets", [LARGE_SHEETS[:5], LARGE_SHEETS[5:]])
def test_the_illegal_move_is_in_another_row_each_time_and_both_rules_occur(sheets):
    assert len({get_illegal_row_index(sheet) for sheet in sheets}) == len(sheets)
    rules = " ".join(str(sheet.mistake.violation) for sheet in sheets)
    assert all(rule in rules for rule in ("smaller disk", "is under"))


@pytest.mark.parametrize("sheets", [LARGE_SHEETS[:5], LARGE_SHEETS[5:]])
def test_each_sheet_has_three_questions_of_its_own(sheets):
    assert len({name for sheet in sheets for name in sheet.choices.questions}) == 3 * len(sheets)


@pytest.mark.parametrize("sheet", LARGE_SHEETS)
def test_which_disk_cannot_be_answered_by_counting(sheet):
    disks = [step.disk for step in sheet.which_disk]
    assert sorted(disks) not in (disks, disks[::-1])
