"""Gives headings unique ids, by GitHub's rules."""

from collections import Counter
from unicodedata import category

from markdown.extensions import toc
from selectolax.lexbor import LexborHTMLParser, LexborNode

from hanoi_pages.markup import dom

HEADINGS = "h1, h2, h3, h4, h5, h6"
# A translated heading contains its original, which gives it the same id in every language.
ORIGINAL_HEADING = "span.original-heading"


def slugify(text: str) -> str:
    characters = (c for c in text.strip().lower() if c in " -_" or _is_word_character(c))
    return "".join(characters).replace(" ", "-")


def assign_heading_ids(root: LexborNode) -> None:
    """Explicit ids take precedence. Of two equal ids, the second gains a number."""
    used_ids = {element.id or "" for element in root.css(f"[id]:not({HEADINGS})")}
    for heading in root.css(f":is({HEADINGS})[id]"):
        heading.attrs["id"] = reserve_id(heading.id or "", used_ids)
    unnamed_headings = [heading for heading in root.css(HEADINGS) if not heading.id]
    for heading in unnamed_headings:
        heading.attrs["id"] = reserve_id(slugify(_get_text(heading)) or "section", used_ids)
    # Links may also use the unaccented form, as in #regles for "Règles".
    for heading in unnamed_headings:
        if (ascii_id := toc.slugify(_get_text(heading), "-")) and ascii_id not in used_ids:
            add_anchor(heading, reserve_id(ascii_id, used_ids))
    dom.remove_elements(root, ORIGINAL_HEADING)


def add_anchor(heading: LexborNode, anchor_id: str) -> None:
    anchor = dom.create_element("<span>")
    anchor.attrs["id"] = anchor_id
    dom.prepend_child(heading, anchor)


def rename_duplicate_ids(root: LexborNode, reserved_ids: set[str]) -> None:
    """Renames the ids in `reserved_ids`, and the links to them. The new ids join that set."""
    elements = root.css("[id]") if reserved_ids else []
    used_ids = reserved_ids | {element.id or "" for element in elements}
    for element in elements:
        if (old_id := element.id) in reserved_ids:
            element.attrs["id"] = new_id = reserve_id(old_id or "", used_ids)
            reserved_ids.add(new_id)
            for link in root.css("a[href^='#']"):
                if link.attrs["href"] == f"#{old_id}":
                    link.attrs["href"] = f"#{new_id}"


def find_duplicate_ids(html: str) -> set[str]:
    counts = Counter(element.id for element in LexborHTMLParser(html).css("[id]"))
    return {name for name, count in counts.items() if name and count > 1}


def reserve_id(requested_id: str, used_ids: set[str]) -> str:
    unique_id, suffix = requested_id, 0
    while unique_id in used_ids:
        suffix += 1
        unique_id = f"{requested_id}-{suffix}"
    used_ids.add(unique_id)
    return unique_id


def _get_text(heading: LexborNode) -> str:
    return (heading.css_first(ORIGINAL_HEADING) or heading).text().replace("\n", " ")


def _is_word_character(character: str) -> bool:
    return category(character).startswith(("L", "M", "Nd", "Nl"))
