"""Runs the functions on the computing keys, as a student who typed them in would."""

import re

import pytest

from tests.support import oracle, pdfs
from tests.support.running import get_text

SHEETS = [f"lesson-computing{kind}" for kind in ("", "-support", "-homework", "-quiz", "-plan")]


def read_function(page):
    return page.css_first("pre").text()


def run_function(function, call, printed=None):
    printed = [] if printed is None else printed
    exec(f"{function}\n{call}", {"print": lambda *parts: printed.append(parts)})
    return [(disk, source, target) for _, disk, source, _, target in printed]


@pytest.mark.parametrize("name", SHEETS)
def test_the_completed_function_solves_the_puzzle(render_built_in, name):
    function = read_function(render_built_in(name))
    for disks in range(7):
        assert run_function(
            function, f'hanoi({disks}, "A", "C", "B")'
        ) == oracle.list_classic_moves(disks)


@pytest.mark.parametrize("name", SHEETS)
def test_every_call_on_the_page_can_be_typed_in(render_built_in, name):
    page = render_built_in(name)
    calls = re.findall(r"hanoi\(\d.*?\)", page.body.text())
    assert calls
    for call in calls:
        disks, source, target, _ = eval(call.removeprefix("hanoi"))
        assert (
            oracle.replay_moves(source * disks, run_function(read_function(page), call))
            == target * disks
        )


def test_without_its_base_case_the_function_prints_nothing_and_fails(render_built_in):
    function, printed = read_function(render_built_in("lesson-computing-quiz")), []
    with pytest.raises(RecursionError):
        run_function(
            re.sub(r".*if n.*\n.*return\n", "", function), 'hanoi(3, "A", "C", "B")', printed
        )
    assert not printed


def test_a_base_case_that_comes_too_soon_loses_the_moves_of_disk_1(render_built_in):
    version_b = render_built_in("lesson-computing-quiz").css(".sheet")[1]
    right, faulty_code = map(get_text, version_b.css(".question")[2].css("code"))
    moves = run_function(
        read_function(version_b).replace(right, faulty_code), 'hanoi(4, "A", "C", "B")'
    )
    assert moves == [move for move in oracle.list_classic_moves(4) if move[0] != 1]


def test_the_homeworks_bug_does_what_the_key_says(render_built_in):
    page = render_built_in("lesson-computing-homework")
    question = page.css(".question")[1]
    faulty_code, call = map(get_text, question.css("code"))
    buggy = read_function(page).replace("hanoi(n - 1, source, spare, target)", faulty_code)
    moves = run_function(buggy, call)[:2]
    said = ", then ".join("Disk {} {} to {}".format(*move) for move in moves)
    assert get_text(question.css_first(".model")).startswith(said)
    assert oracle.replay_moves("AA", moves[:1])
    assert not oracle.replay_moves("AA", moves)


@pytest.mark.parametrize("name", ["lesson-computing", "lesson-computing-support"])
def test_the_function_and_its_trace_are_on_the_same_page(site, name):
    pages = pdfs.read_page_texts(site / f"pdf/letter/{name}-worksheet.pdf")
    (page,) = (page for page in pages if "prints move number" in page)
    assert "Complete the function" in page
