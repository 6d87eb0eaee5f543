"""Builds Python-Markdown's element tree from markdown-it's tokens."""

import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, ElementTree, SubElement

from markdown import Markdown
from markdown.blockparser import BlockParser
from markdown.extensions.attr_list import AttrListTreeprocessor
from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from hanoi_pages.markup.highlighting import highlight_code
from hanoi_pages.markup.tokenizer import tokenize_markdown

UNDERSCORES = re.compile(r"(_{2,})")
# Pandoc writes Word's underlining as [text]{.underline}.
SPAN_TAGS = {"underline": "u", "mark": "mark"}
SINGLE_LINE_TAGS = {"h1", "h2", "h3", "h4", "h5", "h6", "td", "th"}


class TokenAdapter(BlockParser):
    """Stands in for both of Python-Markdown's parsers, the block one and the inline one."""

    def parseDocument(self, lines: Iterable[str]) -> ElementTree:  # noqa: N802
        builder = TreeBuilder(self.md)
        builder.add_tokens(tokenize_markdown("\n".join(lines)))
        builder.root.extend(builder.footnotes)
        return ElementTree(builder.root)


class TreeBuilder:
    def __init__(self, converter: Markdown) -> None:
        self.root = Element(converter.doc_tag)
        self.footnotes = Element("ol")
        self._stash = converter.htmlStash
        self._stack = [self.root]
        # The text since the last tag. Appending each piece to the tree would take quadratic time.
        self._pending_text: list[str] = []

    def add_tokens(self, tokens: Sequence[Token]) -> None:
        for token in tokens:
            if token.hidden:  # a paragraph in a tight list
                self._pending_text += ["\n"] * (token.nesting < 0)
            elif token.nesting > 0:
                self._open_element(token)
            elif token.nesting < 0:
                self._flush_text()
                self._stack.pop()
                self._pending_text += ["\n"] * token.block
            else:
                self._add_leaf(token, is_last=token is tokens[-1])
        self._flush_text()

    def _open_element(self, token: Token) -> None:
        match token.type:
            case "footnote_reference_open":
                self._flush_text()
                element = SubElement(self.footnotes, "li", _get_footnote_attributes(token))
            case "alert_open":
                element = self._add_element("blockquote", {"class": f"alert {token.info.lower()}"})
            case "alert_title_open":
                element = SubElement(self._add_element("p"), "strong")
            case "s_open":
                element = self._add_element("del")
            case "span_open" if token.attrs.get("class") in SPAN_TAGS:
                element = self._add_element(SPAN_TAGS[str(token.attrs["class"])])
            case "list_item_open" if "checked" in token.meta:
                element = self._add_element("li", {"class": "task"})
                checked = " checked" * token.meta["checked"]
                self._add_html(f'<input type="checkbox" disabled{checked}> ')
            case _:
                element = self._add_element(token.tag, _get_attributes(token))
        self._stack.append(element)

    def _add_leaf(self, token: Token, is_last: bool) -> None:
        match token.type:
            case "inline":
                self.add_tokens(token.children or [])
            case "text":
                self._add_text(token.content)
            case "softbreak":
                self._pending_text.append("\n")
            case "hardbreak" | "hr" | "code_inline" | "image" | "footnote_ref":
                attributes, text = _describe_leaf(token)
                self._add_element(token.tag or "sup", attributes).text = _escape_ampersands(text)
                self._pending_text += ["\n"] * (token.type == "hardbreak")
            case "fence" | "code_block":
                self._add_html(highlight_code(token.content, token.info))
            case "html_block" | "html_inline":
                self._add_html(token.content)
            case "attribute_list" if (target := self._take_attribute_target(is_last)) is not None:
                attribute_list = unescapeAll(token.content.strip("{:}")).replace("\n", " ")
                AttrListTreeprocessor().assign_attrs(target, attribute_list)
            case _:
                self._pending_text.append(_escape_ampersands(token.content))

    def _take_attribute_target(self, is_last: bool) -> Element | None:
        """The element directly before an attribute list, or the block that the list ends."""
        parent, text = self._stack[-1], "".join(self._pending_text)
        if not text and len(parent) and not parent[-1].tail:
            return parent[-1]
        if is_last and (parent.tag in SINGLE_LINE_TAGS or text.endswith("\n")):
            self._pending_text = [text.rstrip()]
            return parent
        return None

    def _add_text(self, text: str) -> None:
        for index, part in enumerate(UNDERSCORES.split(text)):
            if index % 2:
                self._add_element("span", {"class": "underscores"}).text = part
            else:
                self._pending_text.append(_escape_ampersands(part))

    def _add_html(self, html: str) -> None:
        self._pending_text.append(self._stash.store(html))

    def _add_element(self, tag: str, attributes: dict[str, str] | None = None) -> Element:
        self._flush_text()
        return SubElement(self._stack[-1], tag, attributes or {})

    def _flush_text(self) -> None:
        parent, text = self._stack[-1], "".join(self._pending_text)
        self._pending_text = []
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + text
        else:
            parent.text = (parent.text or "") + text


def _escape_ampersands(text: str) -> str:
    """The serializer escapes everything else, but would leave "&copy;" as an entity."""
    return text.replace("&", "&amp;")


def _describe_leaf(token: Token) -> tuple[dict[str, str], str]:
    """The attributes and the text of an element that has no child elements."""
    match token.type:
        case "image":
            return _get_attributes(token) | {"alt": _get_alt_text(token)}, ""
        case "footnote_ref":
            return _get_footnote_attributes(token), f"[^{token.meta['label']}]"
        case "hr" if "_" in token.markup:
            return {"class": "underscores"}, ""
    return {}, token.content


def _get_attributes(token: Token) -> dict[str, str]:
    attributes = {name: _escape_ampersands(str(value)) for name, value in token.attrs.items()}
    if attributes.get("class") == "contains-task-list":
        del attributes["class"]
    return attributes


def _get_footnote_attributes(token: Token) -> dict[str, str]:
    return {"data-note": _escape_ampersands(token.meta["label"].lower())}


def _get_alt_text(token: Token) -> str:
    texts = (
        _get_alt_text(child) or _escape_ampersands(child.content) for child in token.children or []
    )
    return "".join(texts)
