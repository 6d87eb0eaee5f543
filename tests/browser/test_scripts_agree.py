"""What exists in both JavaScript and Python must agree."""

from itertools import product

import pytest

from hanoi_pages.i18n.formats import Formats
from hanoi_pages.i18n.translator import Translator
from hanoi_pages.i18n.units import DAY, YEAR
from hanoi_pages.puzzle.rules import RULES
from hanoi_pages.puzzle.solutions import get_classic_step, solve_classic
from hanoi_pages.puzzle.solver import find_shortest_route
from hanoi_pages.puzzle.structure import list_positions
from tests.support import oracle
from tests.support.running import DISKS

BOUNDARIES = [2**k + d for k in range(1, 65) for d in (-1, 0, 1) if 2**k + d < 2**64]


@pytest.fixture(scope="module")
def map_in_browser(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / "64-disks.html").as_uri())
        yield lambda function, cases: page.evaluate(f"cases => cases.map({function})", cases)


def test_moves_and_positions(map_in_browser):
    steps = [step for disks in DISKS for step in solve_classic(disks).steps]
    steps += [get_classic_step(64, move_number) for move_number in BOUNDARIES]
    results = map_in_browser(
        """([disks, m]) => [
          ...Object.values(Puzzle.getClassicMove(disks, BigInt(m))),
          Puzzle.getClassicPosition(disks, BigInt(m))
        ]""",
        [[len(step.position), str(step.number)] for step in steps],
    )
    assert results == [[*step.move, step.position] for step in steps]


@pytest.mark.parametrize(
    ("name", "disks"), [("classic", 4), *((name, 3) for name in oracle.OTHER_RULES)]
)
def test_the_fewest_moves_and_the_hint_between_any_two_positions(map_in_browser, name, disks):
    positions = list_positions(disks, RULES[name])
    cases = [[name, start, goal] for goal, start in product(positions, repeat=2) if start != goal]
    results = map_in_browser(
        """([name, start, goal]) => {
          const rules = Puzzle.RULES.find(known => known.name === name);
          const hint = Puzzle.findBestMove(rules, start, goal);
          return [rules.getDistance(start, goal), ...Object.values(hint)].join(" ");
        }""",
        cases,
    )
    for (_, start, goal), answer in zip(cases, results, strict=True):
        fewest, disk, source, target = answer.split()
        assert int(fewest) == find_shortest_route(start, goal, RULES[name]).length
        assert int(fewest) == oracle.search_distances(start, name)[goal][0]
        next_position = oracle.replay_moves(start, [(int(disk), source, target)], name)
        assert oracle.search_distances(next_position, name)[goal][0] == int(fewest) - 1


def test_pegs_and_allowed_moves(map_in_browser):
    (rule_sets,) = map_in_browser(
        "() => Puzzle.RULES.map(r => [r.name, r.pegs, r.allowedMoves])", [None]
    )
    assert [name for name, *_ in rule_sets] == list(RULES)
    for name, pegs, ways in rule_sets:
        assert (pegs, {*map(tuple, ways)}) == (RULES[name].pegs, set(RULES[name].ways))


@pytest.mark.parametrize("name", RULES)
def test_move_legality(map_in_browser, name):
    moves = product(list_positions(4, RULES[name]), range(1, 6), "ABCD", "ABCD")
    cases = [[name, *move] for move in moves]
    results = map_in_browser(
        """([name, position, disk, from, to]) =>
          Puzzle.findViolation(Puzzle.RULES.find(r => r.name === name), position, {disk, from, to})
            ? null
            : Puzzle.applyMove(position, { from, to })""",
        cases,
    )
    assert results == [oracle.replay_moves(position, [move], name) for _, position, *move in cases]


def test_durations(map_in_browser):
    times = [*BOUNDARIES, 60, 3599, 3600, DAY, YEAR, 999_999 * YEAR]
    results = map_in_browser("text => I18n.formatDuration(BigInt(text))", [*map(str, times)])
    assert results == [*map(Formats(Translator("en", {})).format_duration, times)]
