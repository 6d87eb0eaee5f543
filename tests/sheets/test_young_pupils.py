"""The primary and middle sheets give no drawing away, and their keys accept a pupil's own best."""

import pytest

from tests.support import oracle
from tests.support.running import get_text


def list_positions(boards):
    return [oracle.parse_position_description(board.attrs["aria-label"]) for board in boards]


@pytest.mark.parametrize("name", ["lesson-primary", "lesson-primary-support", "3-disks"])
def test_no_pictures_show_the_moves_that_pupils_draw(render_built_in, name):
    """The smallest disks of a taller tower count as a picture of a shorter one."""
    shown = list_positions(render_built_in(name, key=False).css(".question .board:has(.disk)"))
    drawings = [
        question.css(".answer .board") for question in render_built_in(name).css(".question")
    ]
    (drawn,) = (list_positions(boards) for boards in drawings if len(boards) > 1)
    assert " ".join(drawn) not in " ".join(position[: len(drawn[0])] for position in shown)


def test_no_picture_shows_where_the_small_disks_wait_for_the_biggest(render_built_in):
    shown = list_positions(
        render_built_in("lesson-primary", key=False).css(".question .board:has(.disk)")
    )
    peg = get_text(render_built_in("lesson-primary").css(".question")[3].css_first(".blank"))
    assert shown
    assert 2 * peg not in {position[:2] for position in shown}


@pytest.mark.parametrize("name", ["lesson-primary", "lesson-primary-homework", "lesson-middle"])
def test_the_key_accepts_more_than_the_fewest_for_a_pupils_best(render_built_in, name):
    texts = [get_text(question) for question in render_built_in(name).css(".question")]
    own_best = [text for text in texts if "My best" in text or "your best." in text]
    assert own_best
    assert all("Accept higher counts" in text for text in own_best)
