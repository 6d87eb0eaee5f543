import re
from itertools import combinations, pairwise

import pytest

from hanoi_pages.errors import InputError
from hanoi_pages.figures.boards import CAP_HEIGHT, DIGIT_WIDTH, compute_board_shape
from hanoi_pages.puzzle.rules import RULES
from hanoi_pages.puzzle.solutions import solve_classic
from hanoi_pages.puzzle.structure import list_positions
from tests.support import oracle

SCALES = [0.8, 1, 1.15, 1.5, 4]


def read_stacks(shape):
    """Each peg's disks from the bottom up, read from where they are drawn."""
    bottom_to_top = sorted(shape.disks, key=lambda disk: -disk.y)
    return {
        peg: [disk.number for disk in bottom_to_top if disk.x == x] for peg, x in shape.pegs.items()
    }


@pytest.mark.parametrize("stage", [False, True])
@pytest.mark.parametrize("count", [1, 2, 3, 5, 8, 10, 15])
def test_disk_proportions_fit_their_digits(count, stage):
    for scale in SCALES:
        shape = compute_board_shape("A" * count, stage, scale=scale)
        widths = [disk.width for disk in shape.disks]
        assert widths[0] > 1.7 * shape.thickness
        assert all(wider - width > 0.4 * shape.thickness for width, wider in pairwise(widths))
        assert all(first.fill_role != second.fill_role for first, second in pairwise(shape.disks))
        assert shape.thickness - CAP_HEIGHT * shape.digit_size > 3
        assert widths[0] > 3 * DIGIT_WIDTH * shape.digit_size


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_no_disk_touches_a_neighbour_or_leaves_the_board(rules):
    pegs = rules.pegs
    for position in [*list_positions(4), pegs, pegs * 3, pegs[::-1] * 3]:
        shape = compute_board_shape(position, rules=rules)
        assert list(shape.pegs) == list(pegs)
        for first, second in combinations(shape.disks, 2):
            beside = abs(first.x - second.x) > (first.width + second.width) / 2
            assert beside or (first.x == second.x and second.y - first.y > shape.thickness - 0.02)
        for disk in shape.disks:
            assert disk.width / 2 < disk.x < shape.width - disk.width / 2
            assert disk.y > shape.peg_top


def test_peg_letters_keep_the_size_of_the_text():
    for scale in [0.5, *SCALES]:
        assert compute_board_shape("BAC", scale=scale).letter_size * scale == pytest.approx(
            10, abs=0.01
        )


def test_an_empty_board_is_as_large_as_a_full_one():
    empty, full = compute_board_shape("BACA", empty=True), compute_board_shape("BACA")
    assert (empty.width, empty.height, empty.disks) == (full.width, full.height, [])


def test_a_picture_of_a_move_marks_its_disk_where_it_lands_and_where_it_was():
    moves = zip(solve_classic(4).steps, oracle.list_classic_moves(4), strict=True)
    for step, (disk, source, target) in moves:
        plain = compute_board_shape(step.position, headroom=True)
        before = compute_board_shape(oracle.get_classic_position(4, step.number - 1), headroom=True)
        shape = plain.mark_move(disk, source, target)
        assert read_stacks(shape) == read_stacks(plain)
        assert [drawn_disk.number for drawn_disk in shape.disks if drawn_disk.moved] == [disk]
        assert shape.previous_outlines == before.disks[disk - 1].outline
        tail, head = (float(part.split()[0]) for part in shape.arrow.split("M")[1:])
        assert (tail, head) == (shape.pegs[source], shape.pegs[target])


def test_an_illegal_move_can_be_drawn():
    shape = compute_board_shape("BCB", headroom=True).mark_move(3, "A", "B")
    assert read_stacks(shape) == {"A": [], "B": [1, 3], "C": [2]}


@pytest.mark.parametrize("raw_position", ["bac", " B A C ", "B, a, C"])
def test_a_position_ignores_case_spaces_and_commas(raw_position):
    assert compute_board_shape(raw_position) == compute_board_shape("BAC")


@pytest.mark.parametrize("raw_position", ["", "ABD", "A1C", 3, None, "A" * 65])
def test_a_bad_position_is_explained(raw_position):
    with pytest.raises(InputError, match="is not a position: write one of A, B, C for each"):
        compute_board_shape(raw_position)


@pytest.mark.parametrize("scale", [0, -1, "big"])
def test_a_bad_scale_is_explained(scale):
    with pytest.raises(InputError, match="scale must be a number"):
        compute_board_shape("BAC", scale=scale)


@pytest.mark.parametrize("count", [3, 5, 10, 15])
def test_brackets_enclose_the_transferred_pile_and_clear_the_largest_disk(count):
    plain = compute_board_shape("B" * (count - 1) + "A", headroom=True)
    shape = plain.mark_transfer(count - 1, "A", "B", count - 1)
    largest, widest_moved = shape.disks[:2]
    left, right = (float(x) for x in re.findall(r"H([\d.]+)", shape.brackets))
    assert read_stacks(shape) == read_stacks(plain)
    assert largest.x + largest.width / 2 + 1 < left < widest_moved.x - widest_moved.width / 2 - 1
    assert right - widest_moved.x == pytest.approx(widest_moved.x - left, abs=0.11)
