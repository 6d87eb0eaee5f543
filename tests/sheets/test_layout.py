"""Checks the pictures, labels and rules that the kit puts on a sheet."""

import re

import pytest

from hanoi_pages.errors import HanoiError
from tests.support import oracle
from tests.support.running import get_text


def test_only_a_step_of_several_moves_has_a_broad_arrow(render_custom):
    boards = render_custom("## One\n\n{{ three_steps(3) }}\n\n{{ three_steps(2) }}").css(
        "svg.board"
    )
    arrows = [board.css_first(".arrow, .transfer").attrs["class"] for board in boards]
    assert arrows == ["transfer", "arrow", "transfer", "arrow", "arrow", "arrow"]


def test_no_rule_picture_is_a_move_of_a_small_solution(render_custom):
    solution_moves = {*oracle.list_classic_moves(2), *oracle.list_classic_moves(3)}
    boards = render_custom("{{ rules(pictures=true) }}\n\n## One").css(".rule-pictures svg.board")
    assert len(boards) == 3
    for board in boards:
        pegs = {float(text.attrs["x"]): text.text() for text in board.css("[data-peg]")}
        tail, head = re.findall(r"M([\d.]+)", board.css_first(".arrow").attrs["d"])
        move = int(board.css_first(".moved").text()), pegs[float(tail)], pegs[float(head)]
        assert move not in solution_moves


@pytest.mark.parametrize("rules", ["classic", "four-pegs", "neighbours", "one-way"])
def test_the_rules_can_leave_out_the_task(render_custom, rules):
    page = render_custom(f"---\nrules: {rules}\n---\n{{{{ rules(task=false) }}}}\n\n## One")
    assert "peg A" not in get_text(page.css_first(".rules"))
    assert (len(page.css(".rules li")), page.css(".rules .board")) == (3, [])


def test_parts_are_labelled(render_custom):
    page = render_custom('## One\n\n{{ part("a") }} How many?\n\n{{ part("b") }} Why?')
    assert [get_text(line) for line in page.css(".question p")] == ["(a) How many?", "(b) Why?"]


def test_a_speaker_says_the_words_of_the_call(render_custom):
    page = render_custom("## One\n\n{% call says() %}It takes **6** moves.{% endcall %}", key=False)
    assert page.css_first(".says svg").attrs["aria-label"] == "A friend says:"
    assert get_text(page.css_first(".bubble")) == "It takes 6 moves."
    with pytest.raises(HanoiError, match=r"says\(\) needs the words"):
        render_custom("## One\n\n{{ says() }}")
