"""A typed view of WeasyPrint's box tree. Lengths are in CSS pixels."""

from enum import Enum
from functools import cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from hanoi_pages.pdf.adapter.library import boxes
from hanoi_pages.pdf.papers import POINTS_PER_PIXEL, Size

BORDER_WIDTHS = [f"border_{side}_width" for side in ("top", "right", "bottom", "left")]


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def from_size(cls, x: float, y: float, width: float, height: float) -> Rect:
        return cls(x, y, x + width, y + height)


class BoxKind(Enum):
    TEXT = boxes.TextBox
    LINE = boxes.LineBox
    INLINE = boxes.InlineBox
    INLINE_BLOCK = boxes.InlineBlockBox
    IMAGE = boxes.ReplacedBox
    TABLE = boxes.TableBox
    TABLE_CELL = boxes.TableCellBox
    PAGE_MARGIN = boxes.MarginBox
    OTHER = boxes.Box


@cache
def _classify_box(box_class: type) -> BoxKind:
    return next(kind for kind in BoxKind if issubclass(box_class, kind.value))


class Box:
    def __init__(self, box: Any) -> None:
        # An absolutely positioned box is wrapped in a placeholder, which is not block-level.
        self.is_block = isinstance(box, boxes.BlockLevelBox)
        self._box = box = getattr(box, "_box", box)
        self.kind = _classify_box(box.__class__)
        self.element: Element | None = box.element
        self.tag = str(box.element_tag)
        self.width: float = box.width
        self.children = [Box(child) for child in box.children]

    @property
    def text(self) -> str:
        """Only for BoxKind.TEXT, as is `baseline_origin`."""
        return str(self._box.text)

    @property
    def baseline_origin(self) -> tuple[float, float]:
        return self._box.position_x, self._box.position_y + self._box.baseline

    @property
    def column_widths(self) -> list[float]:
        """Only for BoxKind.TABLE."""
        return list(self._box.column_widths)

    @property
    def font_size(self) -> float:
        return float(self._box.style["font_size"])

    @property
    def outer_height(self) -> float:
        return float(self._box.margin_height())

    @property
    def outer_bottom(self) -> float:
        return float(self._box.position_y + self.outer_height)

    @property
    def border_rect(self) -> Rect:
        box = self._box
        x, y = box.border_box_x(), box.border_box_y()
        return Rect.from_size(x, y, box.border_width(), box.border_height())

    @property
    def is_visible(self) -> bool:
        return bool(self._box.style["visibility"] == "visible")

    @property
    def has_border_or_background(self) -> bool:
        if any(getattr(self._box, name, 0) for name in BORDER_WIDTHS):
            return True
        color, images = self._box.style["background_color"], self._box.style["background_image"]
        return getattr(color, "alpha", 1) > 0 or any(kind != "none" for kind, _ in images)

    @property
    def clips_content(self) -> bool:
        box = self._box
        return isinstance(box, boxes.BlockContainerBox) and box.style["overflow"] != "visible"

    @property
    def avoids_page_break(self) -> bool:
        return self._box.style["break_inside"] in ("avoid", "avoid-page")

    @property
    def forces_page_break(self) -> bool:
        return bool(self._box.style["break_before"] == "page")

    def duplicate_last_child(self, copy_count: int) -> None:
        """Stack copies below it, without a layout. No other box moves, and no background."""
        children = self._box.children = list(self._box.children)
        for _ in range(copy_count):
            children.append(copy := children[-1].deepcopy())
            copy.translate(dy=copy.margin_height())

    def apply_transform(self, rect: Rect) -> Rect:
        """Return the bounding box of `rect` under this box's CSS transform."""
        if not (matrix := self._box.transformation_matrix):
            return rect
        corners = [matrix.transform_point(x, y) for x in rect[::2] for y in rect[1::2]]
        xs, ys = zip(*corners, strict=True)
        return Rect(min(xs), min(ys), max(xs), max(ys))


class Page(Box):
    """The box of a page. Its children are the root element's box, then the margin boxes."""

    def __init__(self, page: Any) -> None:
        super().__init__(box := page._page_box)
        self.name: str = box.page_type.name  # the value of the CSS property `page`
        self.size = Size(page.width * POINTS_PER_PIXEL, page.height * POINTS_PER_PIXEL)
        self.height: float = box.height
        x, y = box.content_box_x(), box.content_box_y()
        self.content_rect = Rect.from_size(x, y, box.width, box.height)
        self.paper_rect = Rect(0, 0, box.margin_width(), box.margin_height())

    def count_margin_lines(self, side: str) -> int:
        """Return the line count of the tallest margin box on `side`, "top" or "bottom"."""
        margins = [box._box for box in self.children if box.kind is BoxKind.PAGE_MARGIN]
        on_side = [box for box in margins if box.at_keyword.startswith(f"@{side}")]
        return max((len(box.children) for box in on_side), default=0)
