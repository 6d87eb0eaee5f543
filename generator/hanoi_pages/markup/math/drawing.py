"""Replaces MathML, which WeasyPrint cannot lay out, with SVG images that scale with the text."""

import re
from base64 import b64encode
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from markupsafe import Markup
from selectolax.lexbor import LexborNode

from hanoi_pages.errors import InputError
from hanoi_pages.markup import dom
from hanoi_pages.markup.anchors import HEADINGS
from hanoi_pages.markup.math.linear import format_linear_text, is_blank
from hanoi_pages.sources.overlay import BUILT_IN_ROOT, FONT_DIRECTORY

FONT_PATH = BUILT_IN_ROOT / FONT_DIRECTORY / "HanoiMath-Regular.ttf"
UNITS_PER_EM, MARGIN = 100, 3
ROW_GAP = 0.45  # ems
BOLD_ANCESTORS = f"{HEADINGS}, b, strong, th, .blank .answer, td .answer"
BOLD_STROKE = {"stroke": "black", "stroke-width": "3", "stroke-linejoin": "round"}
IMAGE = Markup('<img class="math" alt="{}" style="{}" src="data:image/svg+xml;base64,{}">')
# A bookmark or a running header takes only a heading's text.
HIDDEN_TEXT = Markup('<span style="font-size:0">{}</span>')
POINT = re.compile(r"(-?[\d.]+) (-?[\d.]+)")
GLYPH_OUTLINE = re.compile(rf"M {POINT.pattern}[-\d. MLQZ]*Z ")
TOKEN_TAGS = ("mi", "mn", "mo", "ms", "mtext")
# The combining forms of these accents have wider variants in the font.
ACCENTS = {"^": "\u0302", "→": "\u20d7", "―": "\u0305"}


def draw_formulas(root: LexborNode) -> None:
    bold_ids = _find_formula_ids(root, BOLD_ANCESTORS)
    heading_ids = _find_formula_ids(root, HEADINGS)
    for formula in root.css("math:not(math *)"):
        text, image = _draw_formula(formula.html, formula.mem_id in bold_ids)
        if image and formula.mem_id in heading_ids:
            formula.insert_after(dom.create_element(HIDDEN_TEXT.format(text)))
        formula.replace_with(dom.create_element(image) if image else text)


@cache
def _draw_formula(html: str, is_bold: bool) -> tuple[str, Markup | None]:
    """Its linear text, and its <img> if the mathematics font has all its characters."""
    formula = dom.create_element(html)
    text, display = format_linear_text(formula), formula.attributes.get("display") or "inline"
    tree = Element("math", display=display)
    tree.extend(_unwrap_rows(_convert_node(formula)))
    if not set(map(ord, "".join(tree.itertext()))) <= _load_code_points():
        return text, None  # Text can use a school's own fonts, as Chinese needs.
    try:
        svg, style = _draw_svg(tree, is_bold)
    except Exception:  # ziamath raises whatever malformed MathML leads to.
        raise InputError(f"the formula {text} cannot be drawn. Check its MathML") from None
    style += ";display:block;margin:0.5em auto" if display == "block" else ";margin:0 0.03em"
    return text, IMAGE.format(text, style, svg)


def _find_formula_ids(root: LexborNode, ancestors: str) -> set[int]:
    return {formula.mem_id for node in root.css(ancestors) for formula in node.css("math")}


@cache
def _load_code_points() -> set[int]:
    from fontTools.ttLib import TTFont  # slow to import

    with TTFont(FONT_PATH) as font:
        return set(font.getBestCmap())


def _draw_svg(tree: Element, is_bold: bool) -> tuple[str, str]:
    """The image in Base64, and the style that sizes it and puts it on the baseline."""
    # Slow to import, and most pages have no formula.
    from ziamath.config import config
    from ziamath.zmath import Math

    config.svg2, config.precision = False, 3
    # An operator in an exponent has no spacing, so the bold stroke would join it to its operands.
    for exponent in [power[1] for power in tree.iter("msup")] if is_bold else ():
        for index in range(len(exponent) - 1, 0, -1) if exponent.tag == "mrow" else ():
            exponent.insert(index, Element("mspace", width="0.1em"))
    drawing = Math(tree, UNITS_PER_EM, str(FONT_PATH), margin=MARGIN)
    svg = drawing.svgxml()
    for path in svg.iterfind("path"):
        _move_glyph_to_origin(path)
    _draw_table_lines(drawing.node, 0, 0, svg)
    width = float(svg.attrib["width"]) / UNITS_PER_EM
    svg.attrib = {"data-shapes": "", "xmlns": svg.attrib["xmlns"], "viewBox": svg.attrib["viewBox"]}
    svg.attrib |= BOLD_STROKE if is_bold else {}
    offset = (drawing.getyofst() - MARGIN) / UNITS_PER_EM
    style = f"width:{width:.3f}em;max-width:100%;height:auto;vertical-align:{offset:.3f}em"
    return b64encode(tostring(svg)).decode(), style


def _move_glyph_to_origin(path: Element) -> None:
    """Position it by a transform, so that every use of a glyph is the same cached shape."""
    outline = path.attrib["d"]
    if not (start := GLYPH_OUTLINE.fullmatch(outline)):
        return
    x, y = float(start[1]), float(start[2])
    path.set("d", POINT.sub(lambda p: f"{float(p[1]) - x:z.1f} {float(p[2]) - y:z.1f}", outline))
    path.set("transform", f"translate({x:.2f} {y:.2f})")


def _draw_table_lines(node: Any, x: float, y: float, svg: Element) -> None:
    """ziamath draws none. `node` is from its layout tree, with its origin at `x` and `y`."""
    children = list(zip(getattr(node, "nodes", []), getattr(node, "nodexy", []), strict=False))
    for child, (child_x, child_y) in children:
        _draw_table_lines(child, x + child_x, y + child_y, svg)
    if getattr(node, "mtag", "") != "mtable":
        return
    left, top, gap = x + node.bbox.xmin, y - node.bbox.ymax, ROW_GAP * UNITS_PER_EM / 2
    boxes = {cell.element: (x + dx, y + dy - cell.bbox.ymax) for cell, (dx, dy) in children}
    path = ""
    for row in node.element.iterfind("*[@class='line-above']"):
        line_y = max(top, min(boxes[cell][1] for cell in row) - gap)
        path += f"M{left:.0f} {line_y:.0f}H{x + node.bbox.xmax:.0f}"
    for column in zip(*node.element, strict=False):
        if column[0].get("class") == "line-before":
            line_x = min(boxes[cell][0] for cell in column) - 2 * gap
            path += f"M{line_x:.0f} {top:.0f}V{y - node.bbox.ymin:.0f}"
    if path:
        SubElement(svg, "path", {"d": path, "stroke": "black", "stroke-width": "5"})


def _unwrap_rows(row: Element) -> list[Element]:
    """Remove the <mrow>s around a whole formula: each doubles ziamath's layout time."""
    if row.find(".//mspace[@linebreak]") is not None:  # ziamath aligns lines by their row's depth.
        return [row]
    while len(row) == 1 and row[0].tag == "mrow" and not row[0].attrib:
        row = row[0]
    return list(row)


def _convert_node(node: LexborNode) -> Element:
    """Leaves only the MathML that ziamath knows: no HTML, annotation or empty element."""
    if node.is_text_node or (node.tag in TOKEN_TAGS and not any(node.iter())):
        return _convert_token(node)
    children = [
        _convert_node(child)
        for child in node.iter(include_text=True)
        if not (child.tag or "").startswith("annotation")
        and (child.is_element_node or child.text().strip(" \n\t"))
    ]
    if is_blank(node):
        return _create_box(children if node.text().strip() else [], node.attributes.get("style"))
    tag, attributes = node.tag or "", _get_attributes(node)
    if not children and tag not in ("mprescripts", "mtd"):
        return Element("mspace", attributes)
    if tag == "mtable":
        attributes.setdefault("columnspacing", "0.9em")
        attributes["rowspacing"] = f"{ROW_GAP}em"
    # ziamath replaces an <mstyle> with its children, which suits only an only child.
    is_row = tag in ("math", "mtext") or (tag == "mstyle" and (len(children) > 1 or not attributes))
    element = Element("mrow" if is_row or not tag.startswith("m") else tag, attributes)
    element.extend(children or [Element("mspace")])
    return element


def _convert_token(node: LexborNode) -> Element:
    text = re.sub("[\u2061-\u2064\u200b]", "", re.sub("[ \n\t]+", " ", node.text()))
    if not text or node.is_text_node:
        token = Element("mtext" if text else "mspace")
    else:
        token = Element(node.tag or "", _get_attributes(node))
    if node.tag == "mo":
        is_accent = node.parent and node.parent.tag == "mover" and node.prev
        text = ACCENTS.get(text, text) if is_accent else text.replace("-", "−")
    token.text = text
    return token


def _get_attributes(node: LexborNode) -> dict[str, str]:
    names = filter(str.isalpha, node.attributes.keys() - {"xmlns", "alttext", "style"})
    return {name: node.attributes[name] or "" for name in sorted(names)}


def _create_box(answer: list[Element], style: str | None) -> Element:
    """Room to write in, or on a key the answer in a frame."""
    width = re.search(r"width:([\d.]+em)", style or "")
    box = Element("menclose", notation="box")
    row = SubElement(box, "mrow", mathbackground="#e8e8e8" if answer else "none")
    side = "0.4em" if answer else width[1] if width else "2em"
    SubElement(row, "mspace", width=side, height="0.95em", depth="0.3em")
    row.extend([*answer, Element("mspace", width=side)] if answer else [])
    return box
