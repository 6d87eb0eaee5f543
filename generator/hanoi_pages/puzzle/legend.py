"""The arithmetic of the 64-disk legend. All of it is exact; rounding is left to the page."""

from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property

from hanoi_pages.i18n.units import DAY, YEAR
from hanoi_pages.puzzle.arguments import MAX_NUMBER, require_integer
from hanoi_pages.puzzle.rules import count_classic_moves
from hanoi_pages.puzzle.solutions import get_classic_step
from hanoi_pages.puzzle.verifier import Step

DISKS = 64


@dataclass(frozen=True)
class Progress:
    """The state of the 64-disk solution after `moves` moves."""

    moves: int

    @cached_property
    def step(self) -> Step:
        return get_classic_step(DISKS, self.moves)

    @property
    def percent(self) -> Fraction:
        return Fraction(100 * self.moves, count_classic_moves(DISKS))

    @property
    def largest_moved(self) -> int:
        """Disk k first moves on move 2ᵏ⁻¹."""
        return self.moves.bit_length()

    @property
    def smallest_disk_moves(self) -> int:
        """Disk 1 makes every odd move."""
        return (self.moves + 1) // 2


@dataclass(frozen=True)
class Legend:
    """The legend as it stands at 00:00 UTC on `day`, at one move a second."""

    day: date

    # Our assumptions.
    began = date(1883, 1, 1)
    universe_years = 13_800_000_000
    dinosaur_years = 66_000_000
    lifetime_years = 80
    bytes_a_move = len("1AC\n")

    total = count_classic_moves(DISKS)
    years = Fraction(total, YEAR)
    universes = years / universe_years
    list_exabytes = total * bytes_a_move // 10**18
    halfway = Progress((total + 1) // 2)
    finished = Progress(total)
    lifetime = Progress(lifetime_years * YEAR)

    @property
    def today(self) -> Progress:
        return Progress((self.day - self.began).days * DAY)

    @property
    def factors(self) -> list[int]:
        return factorize(self.total)

    def seconds_at(self, moves: int, every_seconds: int = 1) -> Fraction:
        """The duration of the whole game at `moves` moves per `every_seconds` seconds."""
        moves = require_integer("the moves in seconds_at()", moves, 1, MAX_NUMBER)
        seconds = require_integer("the seconds in seconds_at()", every_seconds, 1, MAX_NUMBER)
        return Fraction(self.total * seconds, moves)


def factorize(value: int) -> list[int]:
    factors, divisor = [], 2
    while divisor * divisor <= value:
        if value % divisor:
            divisor += 1
        else:
            factors.append(divisor)
            value //= divisor
    return [*factors, value]
