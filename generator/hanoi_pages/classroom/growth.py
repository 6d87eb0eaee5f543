"""Answers about towers that are too tall to play."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from hanoi_pages.i18n.units import YEAR
from hanoi_pages.puzzle.arguments import (
    MAX_COUNTED_DISKS,
    MAX_NUMBER,
    require_integer,
    require_number,
)
from hanoi_pages.puzzle.legend import Legend
from hanoi_pages.puzzle.rules import count_classic_moves


class Estimate:
    """The legend in round numbers, as pupils work it out: 2¹⁰ is taken to be a thousand."""

    moves = 2**4 * 1000**6
    year = 32_000_000
    years = moves // year
    universes = Fraction(years, Legend.universe_years)
    computer_pace = 10**9
    computer_years = years // computer_pace


class TowerLimit(NamedTuple):
    """The tallest tower that a number of moves can finish, and the next taller one."""

    tallest: int
    too_tall: int


@dataclass(frozen=True)
class TimedTower:
    """A tower that is played at one move every `pace` seconds."""

    disks: int
    pace: float

    def __post_init__(self) -> None:
        _count_moves("growth.Timed()", self.disks)
        require_number("pace in growth.Timed()", self.pace, 0.001, YEAR)

    @property
    def moves(self) -> int:
        return _count_moves("growth.Timed()", self.disks)

    @property
    def seconds(self) -> float:
        return self.moves * self.pace


@dataclass(frozen=True)
class Recurrence:
    """One less than each power of `factor`: multiply by that, and add the first term."""

    factor: int

    def __post_init__(self) -> None:
        require_integer("the factor in growth.Recurrence()", self.factor, 2, 1000)

    @property
    def first(self) -> int:
        return self.factor - 1


def find_tower_limit(moves: int) -> TowerLimit:
    too_tall = (
        require_integer("the moves in growth.limit()", moves, 0, MAX_NUMBER) + 1
    ).bit_length()
    return TowerLimit(too_tall - 1, too_tall)


def compute_duration_ratio(disks: int, than: int) -> int:
    label = "growth.times_as_long()"
    return round(Fraction(_count_moves(label, disks), _count_moves(label, than, min_disks=1)))


def compute_years(disks: int) -> Fraction:
    """At one move a second."""
    return Fraction(_count_moves("growth.years_for()", disks), YEAR)


def compute_power_of_two(disks: int) -> int:
    """What pupils find when they add one to the fewest moves."""
    return _count_moves("power_of_two", disks) + 1


def count_moves_for_pairs(sizes: int) -> int:
    """With two disks of each size, every move of the classic solution is made twice."""
    return 2 * _count_moves("fewest_for_pairs", sizes)


def compute_max_stack_depth(disks: int) -> int:
    """A call for each number of disks, down to none."""
    return require_integer("the disks in growth.deepest_stack()", disks, 0, MAX_COUNTED_DISKS) + 1


def _count_moves(caller: str, disks: int, min_disks: int = 0) -> int:
    disks = require_integer(f"the disks in {caller}", disks, min_disks, MAX_COUNTED_DISKS)
    return count_classic_moves(disks)
