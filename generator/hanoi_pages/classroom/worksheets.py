"""What the worksheet for each tower size asks, and the answers. The wording is in content/."""

from dataclasses import dataclass
from typing import NamedTuple

from hanoi_pages.classroom import questions
from hanoi_pages.classroom.puzzles import Puzzle, create_puzzle
from hanoi_pages.classroom.questions import GapQuestion, MistakeQuestion, Row
from hanoi_pages.puzzle.rules import MAX_DISKS, Position
from hanoi_pages.puzzle.solutions import solve_classic
from hanoi_pages.puzzle.verifier import Step


class SmallParameters(NamedTuple):
    rows_given: int
    rows: int
    drawing_scale: float
    # Names of files in content/parts/questions/.
    questions: tuple[str, ...]


class LargeParameters(NamedTuple):
    first_gap: int
    first_copied: int
    illegal: int
    drawn_disk: int
    which_disk: tuple[int, ...]
    own_question: str

    @property
    def questions(self) -> tuple[str, ...]:
        """The names of the questions on side 2, from easy to hard."""
        return (*PRECEDING_QUESTIONS[self.own_question], self.own_question)


SMALL_PARAMETERS = {
    1: SmallParameters(0, 6, 3, ("draw",)),
    2: SmallParameters(0, 6, 3, ("draw",)),
    3: SmallParameters(1, 12, 1.9, ("draw", "tally", "another-goal", "scrambled")),
    4: SmallParameters(3, 24, 2.2, ("draw", "tally", "smaller-puzzle", "scrambled")),
    5: SmallParameters(6, 33, 2.3, ("tally", "smallest-disk", "three-steps", "draw")),
}
# The two questions that precede each `own_question`. The first has a picture.
PRECEDING_QUESTIONS = {
    "busiest-disk": ("next-move", "three-more"),
    "first-move": ("on-the-route", "last-digit"),
    "against-the-clock": ("nearly-done", "three-players"),
    "third-largest": ("moves-so-far", "round-the-pegs"),
    "million-moves": ("draw-first-move", "which-disk"),
}
# Chosen so that no two sheets share their answers, and no question shows a move that another asks.
LARGE_PARAMETERS = {
    6: LargeParameters(10, 41, 44, 6, (56, 27, 36, 22), "busiest-disk"),
    7: LargeParameters(45, 91, 93, 6, (42, 112, 77, 104), "first-move"),
    8: LargeParameters(59, 189, 193, 6, (100, 224, 146, 201), "against-the-clock"),
    9: LargeParameters(124, 373, 380, 5, (333, 200, 416, 240), "third-largest"),
    10: LargeParameters(314, 766, 772, 7, (400, 614, 896, 1000), "million-moves"),
    11: LargeParameters(761, 1530, 1532, 11, (1200, 777, 1792, 900), "busiest-disk"),
    12: LargeParameters(1278, 3055, 3058, 10, (2000, 3584, 1110, 3000), "first-move"),
    13: LargeParameters(3577, 6128, 6134, 12, (4321, 6400, 5000, 7168), "against-the-clock"),
    14: LargeParameters(7167, 12282, 12289, 11, (9000, 14336, 10002, 8000), "third-largest"),
    15: LargeParameters(10236, 24575, 24580, 15, (20000, 12345, 30000, 28672), "million-moves"),
}


@dataclass(frozen=True)
class Worksheet:
    disks: int

    @property
    def tower(self) -> Puzzle:
        return create_puzzle(self.disks)


class SmallWorksheet(Worksheet):
    """For towers that pupils solve by hand."""

    @property
    def choices(self) -> SmallParameters:
        return SMALL_PARAMETERS[self.disks]

    @property
    def table(self) -> list[Row]:
        given, rows, *_ = self.choices
        return questions.build_move_table(self.tower.solution, given, rows)

    @property
    def scrambled(self) -> Position:
        """A start that is off the classic solution, and a few moves from its end."""
        return "ACB" if self.disks == 3 else "CAAB"

    @property
    def drawn(self) -> Step:
        """A move in the second half, where the disks are spread out."""
        return self.tower.steps[(2 * self.tower.moves - 1) // 3]


class LargeWorksheet(Worksheet):
    """For towers that pupils reason about."""

    @property
    def choices(self) -> LargeParameters:
        return LARGE_PARAMETERS[self.disks]

    @property
    def gaps(self) -> GapQuestion:
        return questions.build_gap_question(self.tower, self.choices.first_gap)

    @property
    def mistake(self) -> MistakeQuestion:
        return questions.build_mistake_question(
            self.tower, self.choices.illegal, self.choices.first_copied
        )

    @property
    def drawn(self) -> Step:
        """The first move of one of the large disks."""
        return self.tower.moves_of(self.choices.drawn_disk)[0]

    @property
    def drawing_scale(self) -> float:
        """A taller tower is drawn smaller, to take the same room."""
        return round(min(2.9, 20 / self.disks), 2)

    @property
    def picture_scale(self) -> float:
        """The scale of a board that pupils read but do not draw on."""
        return round(0.6 * self.drawing_scale, 2)

    @property
    def spare_lines(self) -> int:
        """The lower the boards on the first page, the more room they leave for writing."""
        return 3 if self.disks <= 8 else 2

    @property
    def which_disk(self) -> tuple[Step, ...]:
        return tuple(self.tower.steps[number - 1] for number in self.choices.which_disk)


def get_tower_context(disks: int) -> dict[str, object]:
    """The template variables of the worksheet for `disks` disks."""
    if disks == MAX_DISKS:
        return {"disks": disks}
    sheet = SmallWorksheet(disks) if disks in SMALL_PARAMETERS else LargeWorksheet(disks)
    return {"disks": disks, "solved": solve_classic(disks), "sheet": sheet}
