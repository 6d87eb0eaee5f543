"""Parses HTML into the tree that WeasyPrint's own parser builds, in a fraction of the time."""

from xml.etree.ElementTree import Element, SubElement

import tinyhtml5
from selectolax.lexbor import LexborHTMLParser, LexborNode

# selectolax does not give the namespaces that these and their descendants need.
FOREIGN_TAGS = ("svg", "math")


def parse_html_tree(html: str) -> Element:
    root_node = LexborHTMLParser(html).root
    assert root_node is not None
    return _append_element(Element("document"), root_node)


def _append_element(parent: Element, node: LexborNode) -> Element:
    if node.tag in FOREIGN_TAGS:
        _, body = tinyhtml5.parse(node.html, namespace_html_elements=False)
        parent.append(body[0])
        return parent[-1]
    attributes = {name: value or "" for name, value in node.attributes.items()}
    element = SubElement(parent, node.tag or "", attributes)
    for child in node.iter(include_text=True):
        if child.is_text_node:
            append_text(element, child.text_content or "")
        elif child.is_element_node:
            _append_element(element, child)
    return element


def append_text(element: Element, text: str) -> None:
    if len(element):
        element[-1].tail = (element[-1].tail or "") + text
    else:
        element.text = (element.text or "") + text
