"""Parses rendered Markdown into a Document: the parts that templates lay out."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import PurePosixPath
from textwrap import dedent, shorten
from typing import NamedTuple

from markupsafe import Markup, escape
from selectolax.lexbor import LexborNode

from hanoi_pages.markup import anchors, dom, footnotes, transforms
from hanoi_pages.markup.math.drawing import draw_formulas
from hanoi_pages.markup.math.linear import (
    MathMarkup,
    add_alternative_text,
    replace_formulas_with_text,
)
from hanoi_pages.markup.math.wrappers import wrap_formulas
from hanoi_pages.markup.parser import render_markdown
from hanoi_pages.markup.placeholders import extract_placeholders
from hanoi_pages.markup.print_transforms import prepare_for_print

LIST_NUMBER = re.compile(r"^ *\d+(?=[.)](?: |$))", re.MULTILINE)
TITLE_HEADING = "h1:not(blockquote *, li *)"
MAX_DESCRIPTION_LENGTH = 200


class Section(NamedTuple):
    id: str
    title: Markup
    body: Markup
    marks: int


@dataclass(frozen=True)
class Document:
    title: Markup
    description: str
    # Everything but the title, followed by all the footnotes.
    body: Markup
    # The same again in parts, each followed by its own footnotes. Only a sheet has an aim.
    aim: Markup
    intro: Markup
    sections: dict[str, Section]
    marks: int


@dataclass(frozen=True)
class ParseOptions:
    on_paper: bool = False
    on_sheet: bool = False
    is_key: bool = False
    # The ids that the rest of the web page uses.
    reserved_ids: set[str] = field(default_factory=set)
    # Maps a URL as it was typed to one that is relative to the site's root.
    resolve_url: Callable[[str], str] = str


def parse_document(
    markdown: str, name: str, metadata: Mapping[str, str], options: ParseOptions
) -> Document:
    """`markdown` and `metadata` are Jinja's output for the file `name`."""
    root = _build_tree(markdown, name, options)
    # Templates look a section up by its original id, even if that has to be renamed.
    headings = [node for node in root.iter() if node.tag == "h2"]
    keys = [heading.id or "" for heading in headings]
    anchors.rename_duplicate_ids(root, options.reserved_ids)
    ids = [heading.id or "" for heading in headings]
    if options.on_sheet:  # whose next version shares the page
        options.reserved_ids.update(node.id or "" for node in root.css("[id]"))
    description = _get_description(root, metadata)
    (draw_formulas if options.on_paper else wrap_formulas)(root)
    (prepare_for_print if options.on_paper else transforms.make_scrollers_focusable)(root)

    notes = footnotes.extract_footnotes(root)
    title_heading = root.css_first(TITLE_HEADING)
    title_references = footnotes.find_references([title_heading] if title_heading else [])
    title = _extract_title(title_heading) if title_heading else _get_default_title(name, metadata)
    body = Markup((root.inner_html or "") + footnotes.render_footnotes(notes))

    intro_references = title_references + footnotes.find_references(_split_sections(root)[0])
    aim = _extract_aim(_split_sections(root)[0]) if options.on_sheet else Markup()
    intro_nodes, *section_nodes = _split_sections(root)
    intro = _serialize_part(intro_nodes, footnotes.pop_referenced(notes, intro_references))
    sections = {
        key: _create_section(section_id, nodes, notes)
        for key, section_id, nodes in zip(keys, ids, section_nodes, strict=True)
    }
    summary = shorten(description or title.striptags(), MAX_DESCRIPTION_LENGTH, placeholder="…")
    return Document(title, summary, body, aim, intro, sections, _count_marks([root]))


@cache
def parse_title(markdown: str, name: str, metadata_title: str) -> Markup:
    """The title with no link or id in it, so that it can be the text of a link."""
    root = _build_tree(markdown, name, ParseOptions())
    replace_formulas_with_text(root)
    prepare_for_print(root)
    if not (heading := root.css_first(TITLE_HEADING)):
        return _get_default_title(name, {"title": metadata_title})
    dom.remove_elements(heading, footnotes.NUMBERED_REFERENCE)
    heading.unwrap_tags(["a"])
    has_text = heading.text().strip()
    for image in heading.css("img"):
        image.replace_with("" if has_text else image.attributes.get("alt") or "")
    return Markup(heading.inner_html)


def render_fragment(markdown: str) -> Markup:
    """For the body of a {% call %}, such as a model answer. A single paragraph gets no <p>."""
    protected = extract_placeholders(str(markdown))
    source = dedent(protected.text).lstrip()
    # "255. Each disk doubles it" is an answer, and not a list that starts at 255.
    if len(LIST_NUMBER.findall(source)) == 1:
        source = LIST_NUMBER.sub(r"\g<0>\\", source)
    html = render_markdown(source)
    if html.startswith("<p>") and html.find("</p>") == len(html) - len("</p>"):
        html = html.removeprefix("<p>").removesuffix("</p>")
    return Markup(protected.restore_values(html))


def _build_tree(markdown: str, name: str, options: ParseOptions) -> LexborNode:
    protected = extract_placeholders(markdown)
    root = dom.parse_html(protected.restore_values(render_markdown(protected.text)))
    if options.on_sheet and options.on_paper and not options.is_key:
        # Paper cannot collapse them, and they may hold answers.
        dom.remove_elements(root, "details:not([open])")
    transforms.resolve_urls(root, options.resolve_url)
    transforms.remove_empty_nodes(root)
    transforms.label_checkboxes(root)
    transforms.convert_image_lengths(root)
    transforms.convert_underscores(root, options.on_sheet)
    add_alternative_text(root)
    anchors.assign_heading_ids(root)
    footnotes.number_footnotes(root, anchors.slugify(PurePosixPath(name).stem))
    return root


def _extract_title(heading: LexborNode) -> Markup:
    """A template writes the <h1>, so its id moves to an anchor inside it."""
    if heading.id:
        anchors.add_anchor(heading, heading.id)
    title = MathMarkup(heading.inner_html)
    heading.decompose()
    return title


def _get_default_title(name: str, metadata: Mapping[str, str]) -> Markup:
    stem = re.sub("[-_]", " ", PurePosixPath(name).stem)
    return _render_plain_text(metadata.get("title") or stem[:1].upper() + stem[1:])


def _render_plain_text(text: str) -> Markup:
    protected = extract_placeholders(str(text))
    root = dom.parse_html(protected.restore_values(str(escape(protected.text))))
    replace_formulas_with_text(root)
    return Markup(root.inner_html)


def _get_description(root: LexborNode, metadata: Mapping[str, str]) -> str:
    if description := _render_plain_text(metadata.get("description", "")).striptags():
        return description
    for paragraph in (node.clone() for node in root.css("p")):
        dom.remove_elements(paragraph, f"{footnotes.NUMBERED_REFERENCE}, svg, script, style")
        replace_formulas_with_text(paragraph)
        if text := paragraph.text().strip():
            return text
    return ""


def _split_sections(root: LexborNode) -> list[list[LexborNode]]:
    """Only a top-level `##` starts a section: not one in a quotation, a list or a <div>."""
    parts: list[list[LexborNode]] = [[]]
    for node in root.iter(include_text=True):
        if node.tag == "h2":
            parts.append([])
        parts[-1].append(node)
    return parts


def _extract_aim(intro_nodes: list[LexborNode]) -> Markup:
    for paragraph in (match for node in intro_nodes for match in node.css("p.aim")):
        aim = Markup(paragraph.html)
        paragraph.decompose()
        return aim
    return Markup()


def _create_section(
    section_id: str, nodes: list[LexborNode], notes: dict[int, footnotes.Footnote]
) -> Section:
    heading, *body_nodes = nodes
    referenced = footnotes.pop_referenced(notes, footnotes.find_references(nodes))
    body = _serialize_part(body_nodes, referenced)
    return Section(section_id, MathMarkup(heading.inner_html), body, _count_marks(nodes))


def _serialize_part(nodes: list[LexborNode], notes: dict[int, footnotes.Footnote]) -> Markup:
    return Markup("".join(node.html or "" for node in nodes) + footnotes.render_footnotes(notes))


def _count_marks(nodes: list[LexborNode]) -> int:
    elements = (element for node in nodes for element in node.css(".marks[data-marks]"))
    return sum(int(element.attrs["data-marks"] or 0) for element in elements)
