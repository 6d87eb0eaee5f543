"""The geometry of a board. At scale 1, one unit is a tenth of the font size."""

from typing import NamedTuple

from hanoi_pages.errors import InputError
from hanoi_pages.figures.direction_arrows import compute_bottom_margin, draw_direction_arrows
from hanoi_pages.figures.paths import (
    draw_arched_arrow,
    draw_brackets,
    draw_broad_arrow,
    draw_rounded_rectangle,
)
from hanoi_pages.puzzle.arguments import require_boolean, require_instance, require_number
from hanoi_pages.puzzle.rules import CLASSIC, MAX_DISKS, Peg, Position, Rules

FONT_SIZE = 10
BASE_HEIGHT = 2.4
TOP_MARGIN = 12.5  # above the pegs, for an arrow or a flying disk
THICKNESS_PER_EM = 1.08  # the thickness of a disk, in ems of its digits
BRACKET_GAP = 2  # between a pile and its brackets
BRACKETED_WIDTH_RATIO = 0.93  # narrows the disks, so that brackets clear those on the next peg
NARROW_WIDTH_RATIO = 0.85  # fits three framed boards of 3 disks on a line of large print
MIN_NUMBERED_SCALE = 0.8
MIN_SCALE, MAX_SCALE = 0.05, 20
# Of Source Sans 3 Bold, in ems.
DIGIT_WIDTH, LETTER_WIDTH, CAP_HEIGHT = 0.528, 0.59, 0.645


class Disk(NamedTuple):
    number: int
    x: float  # of its middle
    y: float  # of its top
    width: float
    thickness: float
    moved: bool = False

    @property
    def outline(self) -> str:
        return draw_rounded_rectangle(
            self.x - self.width / 2, self.y, self.width, self.thickness, radius=2.4
        )

    @property
    def centered_outline(self) -> str:
        return self._replace(x=0, y=0).outline

    @property
    def fill_role(self) -> str:
        return "moved" if self.moved else "odd" if self.number % 2 else "even"


class BoardLayout(NamedTuple):
    position: Position
    rules: Rules
    scale: float
    stage: bool
    width: float
    peg_top: float
    floor: float
    pegs: dict[Peg, float]
    thickness: float
    disks: list[Disk]
    previous_outlines: str = ""  # the outlines of the moved disks, where they were
    arrow: str = ""  # of one move
    broad_arrow: str = ""  # of several moves
    brackets: str = ""

    @property
    def digit_size(self) -> float:
        return round(self.thickness / THICKNESS_PER_EM, 2)

    @property
    def digit_baseline(self) -> float:
        """From the top of a disk."""
        return round((self.thickness + CAP_HEIGHT * self.digit_size) / 2, 1)

    @property
    def letter_size(self) -> float:
        """Peg letters keep the size of the text, unless the board is a stage for a whole room."""
        return FONT_SIZE if self.stage else round(FONT_SIZE / self.scale, 3)

    @property
    def letter_baseline(self) -> float:
        return round(self.floor + BASE_HEIGHT + self.letter_size * (0.28 + CAP_HEIGHT), 1)

    @property
    def height(self) -> float:
        return self.letter_baseline + 1 + compute_bottom_margin(self.rules, self.letter_size)

    @property
    def direction_arrows(self) -> str:
        middle = self.letter_baseline - CAP_HEIGHT * self.letter_size / 2
        return draw_direction_arrows(self.rules, self.pegs, middle, self.letter_size)

    @property
    def base(self) -> str:
        return f"M0.5 {self.floor + 0.4:g}h{self.width - 1:g}v{BASE_HEIGHT - 0.4:g}H0.5z"

    @property
    def numbered(self) -> bool:
        return self.scale >= MIN_NUMBERED_SCALE

    @property
    def letter_offsets(self) -> dict[Peg, float]:
        """The left edge of each peg's letter."""
        half_width = LETTER_WIDTH * self.letter_size / 2
        return {peg: round(x - half_width, 1) for peg, x in self.pegs.items()}

    def compute_digit_offset(self, disk: Disk) -> float:
        """The left edge of the disk's number, from the disk's middle."""
        return round(-DIGIT_WIDTH * self.digit_size * len(str(disk.number)) / 2, 2)

    def mark_move(self, disk: int, source: Peg, target: Peg, height: int = 1) -> BoardLayout:
        """The same board, with a disk that has just come from `source`, legally or not.

        It may carry a pile, `height` disks in all. The board needs headroom.
        """
        moved = range(disk - height + 1, disk + 1)
        before = "".join(source if n in moved else peg for n, peg in enumerate(self.position, 1))
        previous_disks = self.arrange_disks(before).disks
        disks = [previous for previous in previous_disks if previous.number not in moved]
        x = self.pegs[target]
        for previous in reversed(previous_disks):
            if previous.number in moved:
                level = 1 + sum(below.x == x for below in disks)
                disks += [previous._replace(x=x, y=self._compute_disk_y(level), moved=True)]
        return self._replace(
            disks=disks,
            previous_outlines="".join(
                previous.outline for previous in previous_disks if previous.number in moved
            ),
            arrow=draw_arched_arrow(self.pegs[source], x, self.peg_top - 2, rise=TOP_MARGIN - 3.2),
        )

    def mark_transfer(self, disk: int, source: Peg, target: Peg, height: int) -> BoardLayout:
        """Like `mark_move`, for `height` disks that have come from `source` in several moves."""
        narrowed = [d._replace(width=round(d.width * BRACKETED_WIDTH_RATIO, 1)) for d in self.disks]
        shape = self._replace(disks=narrowed).mark_move(disk, source, target, height)
        pile = [drawn for drawn in shape.disks if drawn.moved]
        x, half_width = self.pegs[target], pile[0].width / 2 + BRACKET_GAP
        top, bottom = pile[-1].y - BRACKET_GAP, pile[0].y + self.thickness - 1
        return shape._replace(
            arrow="",
            broad_arrow=draw_broad_arrow(self.pegs[source], x, self.peg_top - 2, TOP_MARGIN - 4.5),
            brackets=draw_brackets(x - half_width, x + half_width, top, bottom),
        )

    def arrange_disks(self, position: Position) -> BoardLayout:
        """Each disk on its peg, on top of the larger ones that share it."""
        disks = [
            disk._replace(
                x=self.pegs[peg], y=self._compute_disk_y(position.count(peg, disk.number - 1))
            )
            for disk, peg in zip(self.disks, position, strict=True)
        ]
        return self._replace(disks=disks)

    def _compute_disk_y(self, level: int) -> float:
        return round(self.floor - self.thickness * level, 2)


def compute_board_shape(
    position: Position,
    stage: bool = False,
    empty: bool = False,
    scale: float = 1,
    headroom: bool = False,
    rules: Rules | None = None,
    cropped: bool = False,
    narrow: bool = False,
) -> BoardLayout:
    """A `stage` is wider, with an equal share for each peg, and has headroom.

    The pegs of a `cropped` board end above its tallest pile. A `narrow` board has narrower disks
    with digits of the same size.
    """
    rules = require_instance("rules", rules or CLASSIC, Rules, 'as in all_rules["one-way"]')
    pegs = rules.pegs
    position = _parse_board_position(position, pegs)
    require_number("a board's scale", scale, MIN_SCALE, MAX_SCALE)
    require_boolean("stage, which follows a board's scale,", stage)
    require_boolean("empty", empty)
    count, thickness = max(len(position), 3), _compute_thickness(scale)
    # The more disks, the less they differ, but never so little that the steps blur.
    smallest, growth = (22.0, 3 + 27 / count) if stage else (19.0, 4.2 + 9 / count)
    if narrow:
        smallest, growth = smallest * NARROW_WIDTH_RATIO, growth * NARROW_WIDTH_RATIO
    widths = [round(smallest + growth * index, 1) for index in range(count)]
    # The widest neighbours are the two largest disks, as there is only one of each.
    pitch = widths[-1] + 8 if stage else widths[-1] - growth / 2 + 2
    margin = pitch / 2 if stage else widths[-1] / 2 + 1.5
    peg_xs = {peg: round(margin + pitch * index, 1) for index, peg in enumerate(pegs)}
    peg_top = 1.5 + TOP_MARGIN * (stage or headroom)
    level_count = max(map(position.count, pegs)) if cropped else len(position)
    floor = round(peg_top + thickness * max(level_count, 2) + 4, 2)
    width = round(2 * margin + pitch * (len(pegs) - 1), 1)
    disks = [Disk(index + 1, 0, 0, widths[index], thickness) for index in range(len(position))]
    shape = BoardLayout(
        position, rules, scale, stage, width, peg_top, floor, peg_xs, thickness, disks
    )
    return shape._replace(disks=[]) if empty else shape.arrange_disks(position)


def _compute_thickness(scale: float) -> float:
    """Disks look best flat, but from scale 1 up they hold digits no smaller than the text."""
    if scale < MIN_NUMBERED_SCALE:
        return 7.5
    return round(THICKNESS_PER_EM * min(max(FONT_SIZE / scale, 8), FONT_SIZE), 2)


def _parse_board_position(text: object, pegs: str) -> Position:
    """In either case, with or without spaces and commas."""
    position = "".join(str(text).replace(",", " ").split()).upper()
    if not position or position.strip(pegs) or len(position) > MAX_DISKS:
        raise InputError(
            f"{text!r} is not a position: write one of {', '.join(pegs)} for each of up to "
            f'{MAX_DISKS} disks, smallest first, as in "BAC"'
        )
    return position
