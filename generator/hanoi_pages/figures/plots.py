"""The geometry of a plot of values against 1, 2, 3, … One unit is a tenth of the type size."""

from typing import NamedTuple

from hanoi_pages.puzzle.arguments import require_integer, require_list

WIDTH, HEIGHT = 204, 182
LEFT, RIGHT, TOP, FLOOR = 20, 199, 21, 157
OVERHANG = 6  # of the vertical gridlines, above the highest horizontal one
TICK_INTERVALS: list[int] = [digit * 10**power for power in range(7) for digit in (1, 2, 5)]
MAX_GRID_INTERVALS, MAX_LABELLED_INTERVALS = 13, 8
MAX_POINTS, MAX_VALUE = 15, 10**7


class Point(NamedTuple):
    disks: int
    value: int
    x: float
    y: float


class PlotLayout(NamedTuple):
    x_ticks: dict[int, float]
    y_ticks: dict[int, float]
    series: list[list[Point]]
    axes: str
    grid: str
    minor_ticks: str  # on each vertical gridline, like the marks of a ruler
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    floor: int = FLOOR

    @property
    def points(self) -> list[Point]:
        return [point for points in self.series for point in points]


def compute_plot_shape(*series: list[int], coarse: bool = False) -> PlotLayout:
    """A `coarse` grid, for large print, has only labelled gridlines and no minor ticks."""
    for values in series:
        for value in require_list("a plot's values", values, 1, MAX_POINTS):
            require_integer("a plotted value", value, 1, MAX_VALUE)
    highest, longest = max(map(max, series)), max(map(len, series))
    max_intervals = MAX_LABELLED_INTERVALS if coarse else MAX_GRID_INTERVALS
    step = next(step for step in TICK_INTERVALS if step * max_intervals > highest)
    minor_step = step if coarse else TICK_INTERVALS[max(0, TICK_INTERVALS.index(step) - 2)]
    # Both axes run past the last point, so that it is not on the frame.
    top = step * (highest // step + 1)
    label_step = step if top <= step * MAX_LABELLED_INTERVALS else 2 * step

    def to_x(count: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * count / (longest + 0.5), 1)

    def to_y(value: float) -> float:
        return round(FLOOR - (FLOOR - TOP) * value / top, 1)

    x_ticks = {count: to_x(count) for count in range(longest + 1)}
    y_ticks = {value: to_y(value) for value in range(0, top + 1, label_step)}
    grid = [f"M{offset} {TOP - OVERHANG}V{FLOOR}" for offset in x_ticks.values()]
    grid += [f"M{LEFT} {to_y(value)}H{RIGHT}" for value in range(0, top + 1, step)]
    minor_ticks = [
        f"M{x - 2:g} {to_y(value)}h4"
        for x in x_ticks.values()
        for value in range(0, top, minor_step)
        if value % step
    ]
    points = [
        [Point(n, value, to_x(n), to_y(value)) for n, value in enumerate(values, 1)]
        for values in series
    ]
    axes = f"M{LEFT} {TOP - OVERHANG}V{FLOOR}H{RIGHT}"
    return PlotLayout(x_ticks, y_ticks, points, axes, "".join(grid), "".join(minor_ticks))
