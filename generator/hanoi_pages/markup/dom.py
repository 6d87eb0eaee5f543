"""Helpers for selectolax's HTML tree."""

from selectolax.lexbor import LexborHTMLParser, LexborNode


def parse_html(html: str) -> LexborNode:
    """The <body> element that contains `html`."""
    body = LexborHTMLParser(f"<!doctype html><body>{html}").body
    assert body is not None
    return body


def create_element(html: str) -> LexborNode:
    return next(parse_html(html).iter())


def prepend_child(parent: LexborNode, node: LexborNode) -> None:
    if parent.first_child:
        parent.first_child.insert_before(node)
    else:
        parent.insert_child(node)


def remove_elements(root: LexborNode, selector: str) -> None:
    for element in reversed(root.css(f":is({selector})")):  # descendants before their ancestors
        element.decompose()


def prepend_style(element: LexborNode, declarations: str) -> None:
    """The element's own style comes later, and so takes precedence."""
    element.attrs["style"] = f"{declarations};{element.attributes.get('style') or ''}"
