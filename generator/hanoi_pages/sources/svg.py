"""Removes metadata, comments and editors' private data from an SVG."""

import gzip
import re
import zlib
from collections.abc import Callable
from xml.dom import minidom
from xml.parsers.expat import ExpatError

from hanoi_pages.errors import HanoiError

GZIP_SIGNATURE = b"\x1f\x8b"
# Generated boards match none of these, and so are not parsed.
MAY_HAVE_METADATA = re.compile(rb"<[!?]|metadata|xmlns:|content=|[dD][aA][tT][aA]:|\0")
RENDERED_NAMESPACES = {
    None,
    "http://www.w3.org/2000/svg",
    "http://www.w3.org/2000/xmlns/",
    "http://www.w3.org/1999/xlink",
    "http://www.w3.org/1999/xhtml",
    "http://www.w3.org/1998/Math/MathML",
    "http://www.w3.org/XML/1998/namespace",
}


def sanitize_svg(data: bytes, name: str, sanitize_text: Callable[[str], str]) -> bytes:
    """`sanitize_text` is applied to each attribute value and text node, for embedded media."""
    try:
        if data.startswith(GZIP_SIGNATURE):
            return gzip.compress(sanitize_svg(gzip.decompress(data), name, sanitize_text), mtime=0)
        if not MAY_HAVE_METADATA.search(data):
            return data
        document = minidom.parseString(data)
        original = document.toxml("utf-8")
        _sanitize_children(document, sanitize_text)
        sanitized = document.toxml("utf-8")
    except (
        ExpatError,
        OSError,
        EOFError,
        ValueError,
        LookupError,
        RecursionError,
        zlib.error,
    ) as e:
        raise HanoiError(
            f"{name} cannot be read as an SVG ({e}), so its location data cannot be removed. "
            "Export it again, or save it as a PNG."
        ) from None
    return data if sanitized == original else sanitized


def _sanitize_children(
    parent: minidom.Document | minidom.Element, sanitize_text: Callable[[str], str]
) -> None:
    for node in list(parent.childNodes):
        if isinstance(node, minidom.Text):
            node.data = sanitize_text(node.data)
        elif isinstance(node, minidom.Element) and _is_rendered(node):
            for attribute in list(node.attributes.values()):
                if _is_rendered(attribute):
                    attribute.value = sanitize_text(attribute.value)
                else:
                    node.removeAttribute(attribute.name)
            _sanitize_children(node, sanitize_text)
        elif node.nodeName != "xml-stylesheet":
            parent.removeChild(node)  # type: ignore[type-var]


def _is_rendered(node: minidom.Node) -> bool:
    """draw.io stores its source, with the original photos, in the attribute `content`."""
    is_metadata = node.localName in ("metadata", "content")
    return node.namespaceURI in RENDERED_NAMESPACES and not is_metadata
