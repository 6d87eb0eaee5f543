"""Shapes as SVG path data, so that many can share one element."""

from math import copysign


def draw_rounded_rectangle(x: float, y: float, width: float, height: float, radius: float) -> str:
    """A rectangle with rounded corners."""
    inner_width, down, r = f"{width - 2 * radius:g}", f"{height - 2 * radius:g}", f"{radius:g}"
    return (
        f"M{x + radius:g} {y:g}h{inner_width}q{r} 0 {r} {r}v{down}q0 {r} -{r} {r}"
        f"h-{inner_width}q-{r} 0 -{r} -{r}v-{down}q0 -{r} {r} -{r}z"
    )


def draw_arched_arrow(start: float, end: float, y: float, rise: float) -> str:
    """An arch between two level points. It doubles back, so a fill colours only its head."""
    control_offset = complex(copysign(4 + abs(end - start) / 10, end - start), rise * 4 / 3)
    tail, tip = complex(start, y), complex(end, y)
    up, down = tail + control_offset.conjugate(), tip - control_offset
    # The head follows the curve's last stretch, which is flatter than its very end.
    heading = control_offset + control_offset.real / 2
    back = 4.2 * heading / abs(heading)
    neck, barb = tip - back, back * 0.4j
    outward, backward, head = (up, down, neck), (down, up, tail), (neck + barb, neck - barb)
    shaft = f"M{_format_points(tail)}C{_format_points(*outward)}C{_format_points(*backward)}z"
    return f"{shaft}M{_format_points(tip)}L{_format_points(*head)}z"


def draw_broad_arrow(start: float, end: float, y: float, rise: float) -> str:
    """The outline of a broad arch between two level points."""
    tail, tip = complex(start, y), complex(end, y)
    neck = tip - complex(copysign(6.5, end - start), 3.6)
    control = complex((start + neck.real) / 2, y - 2 * rise + 2)
    # Offsets of half the shaft's width, perpendicular to the curve at each of its three points.
    at_tail, at_control, at_neck = (
        1.8j * heading / abs(heading) for heading in (control - tail, neck - tail, tip - neck)
    )
    outward = control + at_control, neck + at_neck
    head = neck + 2.3 * at_neck, tip, neck - 2.3 * at_neck, neck - at_neck
    backward = control - at_control, tail - at_tail
    return (
        f"M{_format_points(tail + at_tail)}Q{_format_points(*outward)}"
        f"L{_format_points(*head)}Q{_format_points(*backward)}z"
    )


def draw_brackets(left: float, right: float, top: float, bottom: float) -> str:
    """A pair of square brackets."""
    return "".join(
        f"M{x + serif:.1f} {top:.1f}H{x:.1f}V{bottom:.1f}h{serif / 2:g}"
        for x, serif in ((left, 4), (right, -4))
    )


def draw_polyline_arrow(*points: complex, head: float) -> str:
    """Straight lines through the points, with an open head at the last."""
    before, tip = points[-2:]
    back = head * (before - tip) / abs(before - tip)
    head_points = tip + back * (1 + 0.8j), tip, tip + back * (1 - 0.8j)
    return f"M{_format_points(*points)}M{_format_points(*head_points)}"


def _format_points(*points: complex) -> str:
    return " ".join(f"{point.real:.1f} {point.imag:.1f}" for point in points)
