"""Numbers footnotes in the order of their first references, and drops the unreferenced ones."""

from collections.abc import Iterable
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from hanoi_pages.markup import dom

DEFINITION, REFERENCE = "li[data-note]", "sup[data-note]"
NUMBERED_REFERENCE = "sup[data-number]"


class Footnote(NamedTuple):
    html: str
    # The numbers of the footnotes that this one refers to.
    references: list[int]


def number_footnotes(root: LexborNode, id_prefix: str) -> None:
    """Leaves each referenced definition as an <li value=N> at the end of `root`."""
    definitions = {node.attrs["data-note"]: node for node in reversed(root.css(DEFINITION))}
    for reference in root.css(REFERENCE):
        if reference.attrs["data-note"] not in definitions:
            reference.unwrap()
    references = root.css(f"{REFERENCE}:not({DEFINITION} *)")
    numbers: dict[str | None, int] = {}
    for reference in references:
        label = reference.attrs["data-note"]
        number = numbers.setdefault(label, len(numbers) + 1)
        del reference.attrs["data-note"]
        reference.attrs["data-number"] = str(number)
        reference.inner_html = f'<a href="#{id_prefix}-note-{number}">{number}</a>'
        if definition := definitions.pop(label, None):
            _link_definition(definition, reference, id_prefix, number)
            references += definition.css(REFERENCE)
    dom.remove_elements(root, f"{DEFINITION}:not([value])")


def _link_definition(
    definition: LexborNode, reference: LexborNode, id_prefix: str, number: int
) -> None:
    reference.attrs["id"] = f"{id_prefix}-mark-{number}"
    definition.attrs["id"] = f"{id_prefix}-note-{number}"
    definition.attrs["value"] = str(number)
    back_link = dom.create_element(f'<a class="back" href="#{reference.id}">↑</a>')
    (definition.css("p") or [definition])[-1].insert_child(back_link)


def extract_footnotes(root: LexborNode) -> dict[int, Footnote]:
    """Removes the definitions from `root`, and returns them by number."""
    footnotes = {}
    for node in root.css(DEFINITION):
        del node.attrs["data-note"]
        footnotes[int(node.attrs["value"] or 0)] = Footnote(
            node.html or "", find_references([node])
        )
        node.decompose()
    return footnotes


def find_references(nodes: Iterable[LexborNode]) -> list[int]:
    references = (reference for node in nodes for reference in node.css(NUMBERED_REFERENCE))
    return [int(reference.attrs["data-number"] or 0) for reference in references]


def pop_referenced(footnotes: dict[int, Footnote], numbers: list[int]) -> dict[int, Footnote]:
    """Takes those in `numbers` out of `footnotes`, with the ones that they refer to in turn."""
    referenced: dict[int, Footnote] = {}
    for number in numbers:
        if footnote := footnotes.pop(number, None):
            referenced |= {number: footnote} | pop_referenced(footnotes, footnote.references)
    return referenced


def render_footnotes(footnotes: dict[int, Footnote]) -> str:
    items = "".join(footnotes[number].html for number in sorted(footnotes))
    return f'<ol class="footnotes">{items}</ol>' if items else ""
