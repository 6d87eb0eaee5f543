"""Transforms of a document's HTML tree for WeasyPrint."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from hanoi_pages.markup import dom
from hanoi_pages.markup.highlighting import remove_highlighting

HTML_SIZE = re.compile(r"\s*(\d+(?:\.\d+)?)(?:px|(%))?\s*")
ZOOM = re.compile(r"(?<![\w-])zoom\s*:\s*(\d*\.?\d+)(%?)", re.IGNORECASE)
OFFICE_DECLARATION = re.compile(r"(?<![\w-])mso-[\w-]+\s*:[^;]*", re.IGNORECASE)
LIST_STYLES = {
    "1": "decimal",
    "a": "lower-alpha",
    "A": "upper-alpha",
    "i": "lower-roman",
    "I": "upper-roman",
    "disc": "disc",
    "circle": "circle",
    "square": "square",
}


def prepare_for_print(root: LexborNode) -> None:
    _remove_internal_links(root)
    for checkbox in root.css("li.task input"):
        checkbox.replace_with("☑" if "checked" in checkbox.attrs else "☐")
    # A tagged PDF needs alternative text for every image.
    for image in root.css("img:not([alt]), img[alt='']"):
        source = image.attributes.get("src") or ""
        stem = "image" if source.startswith("data:") else PurePosixPath(unquote(source)).stem
        image.attrs["alt"] = image.attributes.get("title") or stem[:80]
    remove_highlighting(root)
    _strip_list_items(root)
    _convert_unsupported_styles(root)
    _convert_layout_attributes(root)
    _convert_list_attributes(root)


def _remove_internal_links(root: LexborNode) -> None:
    """A PDF has no site to link to, and the booklet would repeat its chapters' ids."""
    dom.remove_elements(root, "li[data-note] a.back, span[id]:empty")
    for link in root.css("a[href]"):
        if ":" not in (link.attrs["href"] or ""):
            link.unwrap(delete_empty=True)
    for element in root.css("[id]:not(svg *)"):
        del element.attrs["id"]


def _strip_list_items(root: LexborNode) -> None:
    """WeasyPrint would lay out each item three more times, to measure its trailing space."""
    for item in root.css("ul > li"):
        if (last := item.last_child) and last.is_text_node:
            last.replace_with(last.text().rstrip("\n"))


def _convert_unsupported_styles(root: LexborNode) -> None:
    """Typora scales images with `zoom`, and Word adds properties of its own."""

    def convert_zoom(match: re.Match[str]) -> str:
        factor = float(match[1]) / (100 if match[2] else 1)
        return f"image-resolution:{1 / (factor or 1):f}dppx"

    for element in root.css("[style*=zoom i], [style*=mso- i]"):
        style = OFFICE_DECLARATION.sub("", element.attrs["style"] or "")
        element.attrs["style"] = ZOOM.sub(convert_zoom, style)


def _convert_layout_attributes(root: LexborNode) -> None:
    """WeasyPrint sizes and aligns by CSS alone."""
    for image in root.css("img:is([width], [height])"):
        # One side is enough, and keeps the aspect ratio if the image must shrink.
        side = "width" if "width" in image.attrs else "height"
        if size := HTML_SIZE.fullmatch(image.attrs[side] or ""):
            dom.prepend_style(image, f"{side}:{size[1]}{size[2] or 'px'}")
    for block in root.css("[align=center i]:not(img, table), [align=right i]:not(img, table)"):
        dom.prepend_style(block, f"text-align:{block.attrs['align']}")


def _convert_list_attributes(root: LexborNode) -> None:
    """WeasyPrint numbers lists by CSS alone."""
    for element in root.css("ol[type], ul[type], li[type]"):
        if list_style := LIST_STYLES.get(element.attrs["type"] or ""):
            dom.prepend_style(element, f"list-style-type:{list_style}")
    for element in root.css("ol:is([start], [reversed])"):
        items = [child for child in element.iter() if child.tag == "li"]
        step = -1 if "reversed" in element.attrs else 1
        start = _get_integer(element, "start")
        first_number = (len(items) if step < 0 else 1) if start is None else start
        dom.prepend_style(element, f"counter-reset:list-item {first_number - step}")
        for item in items if step < 0 else ():
            dom.prepend_style(item, "counter-increment:list-item -1")
    for item in root.css("li[value]"):
        if (number := _get_integer(item, "value")) is not None:
            dom.prepend_style(item, f"counter-set:list-item {number};counter-increment:none")


def _get_integer(element: LexborNode, attribute: str) -> int | None:
    text = element.attributes.get(attribute) or ""
    return int(text) if text.isdecimal() else None
