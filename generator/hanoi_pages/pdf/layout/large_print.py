"""Layout rules for sheets in large print that CSS cannot express."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, cycle, islice, takewhile
from xml.etree.ElementTree import Element, SubElement

from hanoi_pages.pdf.adapter.boxes import Box, Page
from hanoi_pages.pdf.layout.page_breaks import iter_blocks, measure_used_height

LARGE_PRINT = ".//*[@class='large-print']"
NO_BREAK_SPACE = "\u00a0"
# A page below this ratio gets ruled lines, which costs a second layout.
MIN_FILL_RATIO = 0.6
TARGET_FILL_RATIO = 0.92
# Of the first page. The rest holds the start of a question.
MAX_INTRODUCTION_RATIO = 0.65
LINE_HEIGHT_EM = 1.65  # --line in large-print.css


def prepare_large_print(root: Element) -> None:
    _bind_blanks_to_text(root)
    for heading in root.iterfind(f"{LARGE_PRINT}//*[@class='question']/h2"):
        # large-print.css repeats this text on each page that continues the question.
        SubElement(heading, "span", {"data-heading": " ".join("".join(heading.itertext()).split())})


def _bind_blanks_to_text(root: Element) -> None:
    """Prevent a line break between a blank and the word before it, except in code."""
    for parent in root.iterfind(f"{LARGE_PRINT}//*"):
        for previous, child in zip([None, *parent], parent, strict=False):
            if parent.tag == "code" or not _has_class(child, "blank"):
                continue
            if previous is None:
                parent.text = _replace_trailing_space(parent.text)
            elif (previous.tail or "").strip() or not _has_class(previous, "blank"):
                previous.tail = _replace_trailing_space(previous.tail)


def adjust_large_print(root: Element, pages: list[Page]) -> bool:
    """Give each page a question, and fill it. Return whether `root` needs another layout."""
    if root.find(LARGE_PRINT) is None:
        return False
    if _move_first_question_forward(pages):
        return True
    is_changed = False
    for page, next_page in zip(pages, [*pages[1:], None], strict=True):
        is_changed |= _add_writing_lines(page, next_page)
    return is_changed


def _move_first_question_forward(pages: list[Page]) -> bool:
    """If the first page has no question, move part of the introduction into the first question."""
    if any(_has_class(element, "question") for element in _iter_elements(pages[0])):
        return False
    sheet = next((item for item in _iter_elements(pages[0]) if _has_class(item, "sheet")), None)
    if sheet is None or (question := sheet.find("*[@class='question']")) is None:
        return False
    heights = _measure_block_heights(pages)
    introduction = list(takewhile(lambda block: block is not question, sheet))
    rules = [block for block in introduction if _has_class(block, "rules")]
    max_height = MAX_INTRODUCTION_RATIO * pages[0].height
    if rules and sum(heights[block] for block in introduction if block not in rules) < max_height:
        # Only the rules can change places with a question: it may refer to any other block.
        moved_blocks, index = rules, len(question)
    else:
        bottoms = accumulate(heights[block] for block in introduction)
        moved_blocks, index = introduction[max(1, bisect(list(bottoms), max_height)) :], 1
    for block in moved_blocks:
        sheet.remove(block)
    question[index:index] = moved_blocks
    return bool(moved_blocks)


def _measure_block_heights(pages: list[Page]) -> defaultdict[Element | None, float]:
    """Sum the fragments of each element. An anonymous box has the element of its parent."""
    heights: defaultdict[Element | None, float] = defaultdict(float)
    for page in pages:
        outermost_boxes = {box.element: box for box in reversed([*iter_blocks(page.children[0])])}
        for element, box in outermost_boxes.items():
            heights[element] += box.outer_height
    return heights


def _add_writing_lines(page: Page, next_page: Page | None) -> bool:
    """Return whether elements were added. A page that ends with a ruled line needs none."""
    used_height = measure_used_height(page)
    spare_height = TARGET_FILL_RATIO * page.height - used_height
    line_count = int(spare_height / (LINE_HEIGHT_EM * page.children[0].font_size))
    if writing_area := _find_trailing_writing_area(page.children[0]):
        writing_area.duplicate_last_child(line_count)
        return False
    if used_height >= MIN_FILL_RATIO * page.height:
        return False
    writing_areas = _ensure_writing_areas(page, next_page)
    for element in islice(cycle(writing_areas), line_count):
        # A new break opportunity would let the question move back to the previous page.
        SubElement(element, "div", style="break-before: avoid")
    return bool(writing_areas)


def _find_trailing_writing_area(box: Box) -> Box | None:
    """Return the `.lines` that is the last content of `box`, unless its last line has text."""
    while box.children and (box := box.children[-1]).is_block:
        if box.element is not None and _has_class(box.element, "lines"):
            return box if box.children and not box.children[-1].children else None
    return None


def _ensure_writing_areas(page: Page, next_page: Page | None) -> list[Element]:
    """Return the `.lines` elements that end on `page`. Insert one if there are none."""
    continued = set(_iter_elements(next_page)) if next_page else set()
    elements = list(_iter_elements(page))
    completed = [element for element in elements if element not in continued]
    if writing_areas := [element for element in completed if _has_class(element, "lines")]:
        return writing_areas
    parents = [item for item in elements if _has_class(item, "question") or item.tag == "article"]
    for parent in reversed(parents):
        # The marks and the closing notes stay below the lines.
        indexes = [
            index
            for index, child in enumerate(parent)
            if child in completed
            and not any(_has_class(child, name) for name in ("marks", "note", "self-check"))
        ]
        if indexes and not any(child in continued and child in elements for child in parent):
            parent.insert(indexes[-1] + 1, writing_area := Element("div", {"class": "lines"}))
            return [writing_area]
    return []


def _iter_elements(page: Page) -> Iterator[Element]:
    return (box.element for box in iter_blocks(page.children[0]) if box.element is not None)


def _has_class(element: Element, name: str) -> bool:
    return name in element.get("class", "").split()


def _replace_trailing_space(text: str | None) -> str | None:
    return text[:-1] + NO_BREAK_SPACE if text and text.endswith(" ") else text
