"""Draws a repeated SVG image once in each PDF. WeasyPrint would draw it again at each use."""

from collections import defaultdict
from typing import Any

from hanoi_pages.pdf.adapter.library import StackingContext, SVGImage, boxes, draw_stacking_context


class SharedImage:
    """Stands in for an image in the box tree, and draws it as a form XObject."""

    def __init__(self, image: Any) -> None:
        self._image = image
        self.get_intrinsic_size = image.get_intrinsic_size
        self._resources: object = None
        self._form_names: dict[tuple[float, float], str] = {}

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        # The pages of a PDF share their resources. Another PDF, or a transparency group, does not.
        if stream._resources is not self._resources:
            self._resources, self._form_names = stream._resources, {}
        if (width, height) not in self._form_names:
            # A form is clipped to its box, but WeasyPrint does not clip an image.
            form = stream.add_group(-width, -height, 3 * width, 3 * height)
            del form.extra["Group"]  # A printer may rasterize a page that has transparency.
            self._image.draw(form, width, height, style)
            self._form_names[width, height] = form.id
        stream.draw_x_object(self._form_names[width, height])


class BoxImage:
    """An image of a box from another layout."""

    def __init__(self, box: Any) -> None:
        self._box = box

    def get_intrinsic_size(self, *_: object) -> tuple[float, float, None]:
        return self._box.margin_width(), self._box.margin_height(), None

    def draw(self, form: Any, *_: object) -> None:
        form._tags = None  # The image has the tag.
        form.transform(e=-self._box.position_x, f=-self._box.position_y)
        draw_stacking_context(form, StackingContext.from_box(self._box, page=None))


def share_repeated_images(document: Any) -> None:
    boxes_by_image = defaultdict(list)
    for page in document.pages:
        for box in page._page_box.descendants():
            if isinstance(box, boxes.ReplacedBox) and isinstance(box.replacement, SVGImage):
                boxes_by_image[box.replacement].append(box)
    for image, image_boxes in boxes_by_image.items():
        shared = SharedImage(image) if len(image_boxes) > 1 else image
        for box in image_boxes:
            box.replacement = shared
