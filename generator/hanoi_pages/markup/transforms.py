"""Transforms of a document's HTML tree that apply on screen, or on both screen and paper."""

import re
from collections.abc import Callable

from selectolax.lexbor import LexborNode

from hanoi_pages.markup import dom
from hanoi_pages.markup.anchors import HEADINGS

# In ems. A blank is as wide as its underscores, and never too narrow for a child's handwriting.
UNDERSCORE_WIDTH, MIN_BLANK_WIDTH, WIDE_BLANK_WIDTH = 0.5, 2, 12
CSS_LENGTH = re.compile(r"\s*\d*\.?\d+(?:in|cm|mm|pt|pc|em)\s*")


def resolve_urls(root: LexborNode, resolve_url: Callable[[str], str]) -> None:
    for name in "href", "src", "poster":
        for element in root.css(f"[{name}]"):
            element.attrs[name] = resolve_url(element.attrs[name] or "")


def remove_empty_nodes(root: LexborNode) -> None:
    for comment in [node for node in root.traverse(include_text=True) if node.is_comment_node]:
        comment.decompose()
    # A block element alone in a paragraph closes that paragraph, which leaves it empty.
    dom.remove_elements(root, "p:empty:not([class], [id])")
    # Word processors export blank lines that have a heading style.
    for heading in root.css(HEADINGS):
        if not heading.text().strip(" \n\xa0\u200b") and not heading.css("img, svg, math, .blank"):
            heading.decompose()


def label_checkboxes(root: LexborNode) -> None:
    for task in root.css("li.task"):
        if checkbox := task.css_first("input"):
            checkbox.attrs["aria-label"] = task.text().strip().partition("\n")[0]


def convert_image_lengths(root: LexborNode) -> None:
    """`width="2in"` is valid only as CSS. One side is enough, and keeps the aspect ratio."""
    for image in root.css("img:is([width], [height])"):
        side = "width" if "width" in image.attrs else "height"
        if length := CSS_LENGTH.fullmatch(image.attrs[side] or ""):
            for name in {"width", "height"} & image.attributes.keys():
                del image.attrs[name]
            dom.prepend_style(image, f"{side}:{length[0]}")


def convert_underscores(root: LexborNode, on_sheet: bool) -> None:
    """On a sheet they are a line to write on. Elsewhere they are as on GitHub."""
    for node in root.css(".underscores"):
        if node.tag == "hr" and on_sheet:
            node.replace_with(dom.create_element('<div class="lines"><div></div></div>'))
        elif node.tag == "hr":
            del node.attrs["class"]
        elif on_sheet and not _is_inside_identifier(node):
            node.replace_with(_create_blank(len(node.text())))
        else:
            node.unwrap()


def make_scrollers_focusable(root: LexborNode) -> None:
    """markdown.css lets these scroll sideways, so the keyboard must be able to reach them."""
    for element in root.css("pre, table:not([class], [id], .scrolls *, .move-table *)"):
        element.attrs["tabindex"] = element.attributes.get("tabindex") or "0"


def _create_blank(underscore_count: int) -> LexborNode:
    width = max(MIN_BLANK_WIDTH, underscore_count * UNDERSCORE_WIDTH)
    max_width = ";max-width:98%" * (width > WIDE_BLANK_WIDTH)  # leaves room for its margins
    return dom.create_element(
        f'<span class="blank" style="width:{width:g}em{max_width}">&nbsp;</span>'
    )


def _is_inside_identifier(underscores: LexborNode) -> bool:
    """As in "snake__case". A longer run is a blank even there: "H___oi"."""
    before, after = (node.text() if node else "" for node in (underscores.prev, underscores.next))
    return len(underscores.text()) == 2 and (before[-1:].isalpha() or after[:1].isalpha())
