import re
from itertools import pairwise

import pytest

from hanoi_pages.figures.plots import compute_plot_shape

MM_PER_UNIT = 11 / 10 * 25.4 / 72  # at the smallest type size of a sheet


def compute_tower_plot(disk_count):
    return compute_plot_shape([2**disks - 1 for disks in range(1, disk_count + 1)])


def read_horizontal_gridlines(shape):
    return sorted(float(y) for y in re.findall(r"M\S+ ([\d.]+)H", shape.grid))


@pytest.mark.parametrize("disk_count", range(3, 11))
def test_gridlines_are_4_mm_apart_and_no_point_is_on_the_frame(disk_count):
    shape = compute_tower_plot(disk_count)
    gridlines = read_horizontal_gridlines(shape)
    right = float(shape.axes.rpartition("H")[2])
    assert min(lower - upper for upper, lower in pairwise(gridlines)) * MM_PER_UNIT > 4
    assert len(shape.points) == disk_count
    assert all(point.x < right - 5 and point.y > gridlines[0] for point in shape.points)


@pytest.mark.parametrize("disk_count", range(3, 7))
def test_each_point_is_on_a_gridline_or_a_minor_tick(disk_count):
    shape = compute_tower_plot(disk_count)
    ticks = {float(y) for y in re.findall(r" ([\d.]+)h", shape.minor_ticks)}
    assert {point.y for point in shape.points} <= ticks | set(read_horizontal_gridlines(shape))
