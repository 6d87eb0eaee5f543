from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import oracle
from tests.support.lists import ENGLISH_FORMATS, FORMATS, format_moves, grade_text

IDLE = """\
Python 3.14.2 (tags/v3.14.2:df79316, Dec  5 2025, 17:18:21) [MSC v.1944 64 bit (AMD64)] on win32
Enter "help" below or click "Help" above for more information.
>>>
=========== RESTART: C:\\Users\\a\\Desktop\\hanoi.py ===========
"""
PREFIXES = ["", "Hello! This is a puzzle.\n\n", "2026-03-01 09:12:03\n", IDLE, "How many disks? "]
SUFFIXES = ["", "\nDone!", "\nTotal = {count} (2^{disks} - 1)", "\n>>> ", "\nTook 0.002 s"]
DIAGRAMS = [
    "",
    "\nA: [{}] B: [{}] C: [{}]",
    "\nPeg A: {}\nPeg B: {}\nPeg C: {}\n-----",
    "\n[{}] [{}] [{}]",
]
SOLVED = "fewest", "solved"

templates = st.sampled_from(FORMATS)
layouts = st.tuples(*map(st.sampled_from, [FORMATS, PREFIXES, DIAGRAMS, SUFFIXES]))


@st.composite
def draw_solution(draw):
    """A random legal walk from A, its reverse, and then the shortest solution."""
    disks = draw(st.integers(3, 4))
    position, walk = "A" * disks, []
    for _ in range(draw(st.integers(0, 5))):
        walk.append(draw(st.sampled_from(oracle.list_legal_moves(position))))
        position = oracle.apply_move(position, walk[-1])
    back = [(disk, target, source) for disk, source, target in reversed(walk)]
    return disks, walk + back + oracle.list_classic_moves(disks)


def format_output(disks, moves, layout):
    """Return a program's whole output."""
    template, prefix, diagram, suffix = layout
    lines, position = [], "A" * disks
    for move, line in zip(moves, format_moves(moves, template), strict=True):
        position = oracle.apply_move(position, move) or position
        lines.append(line + diagram.format(*oracle.get_piles(position)))
    return prefix + "\n".join(lines) + suffix.format(count=len(moves), disks=disks)


@settings(max_examples=200)
@given(draw_solution(), layouts)
def test_a_right_list_is_solved_with_its_surplus(solution, layout):
    disks, moves = solution
    _, line = grade_text(format_output(disks, moves, layout))
    surplus = len(moves) - (2**disks - 1)
    assert line.startswith(f"Solved {disks} disks in {len(moves)} moves")
    assert (f": {surplus} too many" if surplus else "the fewest possible") in line


@settings(max_examples=200)
@given(st.integers(2, 4), layouts, st.data())
def test_a_list_with_a_move_lost_doubled_or_misdirected_is_never_solved(disks, layout, data):
    moves = oracle.list_classic_moves(disks)
    index = data.draw(st.integers(0, len(moves) - 1))
    disk, source, target = move = moves[index]
    misdirected = (disk, source, "ABC".replace(source, "").replace(target, ""))
    moves[index : index + 1] = data.draw(st.sampled_from([[], [move, move], [misdirected]]))
    assert grade_text(format_output(disks, moves, layout), disks)[0] not in SOLVED


@settings(max_examples=150)
@given(
    layouts,
    st.sampled_from(ENGLISH_FORMATS),
    st.sampled_from(oracle.list_legal_moves("CCC")),
    st.booleans(),
)
def test_an_extra_move_in_another_format_is_never_skipped(layout, template, extra_move, is_first):
    parts = [
        format_output(3, oracle.list_classic_moves(3), layout),
        *format_moves([extra_move], template),
    ]
    assert grade_text("\n".join(reversed(parts) if is_first else parts), 3)[0] not in SOLVED


@settings(max_examples=150)
@given(draw_solution(), templates, st.data())
def test_a_truncated_list_is_never_solved(solution, template, data):
    disks, moves = solution
    *lines, last = format_moves(moves, template)
    text = "\n".join([*lines, last[:1]])
    assert grade_text(text[: data.draw(st.integers(0, len(text)))], disks)[0] not in SOLVED


@settings(max_examples=200)
@given(templates, st.text('ABCabc0123 ,;:[]{}()->→\n"#.²٣\0\ufeff') | st.text(), st.data())
def test_noise_in_an_unfinished_list_neither_crashes_nor_solves_it(template, noise, data):
    text = "\n".join(format_moves(oracle.list_classic_moves(5)[:9], template))
    index = data.draw(st.integers(0, len(text)))
    assert grade_text(text[:index] + noise + text[index:], 5)[0] not in SOLVED
