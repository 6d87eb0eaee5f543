"""Finds and rewrites the data URLs in HTML, CSS and script text."""

import html
import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from urllib.parse import unquote_to_bytes

HEADER = re.compile(r"""(?i)data:((?:[\w.+-]+[/\\&][^,"'<>()]{0,200}|;\s*base64)?),""")
START_DELIMITER = re.compile(r"""(\\?["']|[(`]|&quot;|&apos;|&#(?:34|39|x22|x27);)\Z""")
UNQUOTED_END = re.compile(r"""[\s"'<>)]|\Z""")
# Base64 with escapes and line breaks, up to a `srcset` descriptor such as " 2x".
BASE64 = re.compile(r"(?a)(?:[\w+/=%]+|&#?\w+;|\\.|\s+(?![\d.]+[wx]\s*(?:,|\Z)|\s))*+", re.S)
BACKSLASH_ESCAPE = re.compile(r"""\\(?:\r?\n|[nr]|(["'/()]))""")


def replace_data_urls(text: str, transform: Callable[[bytes, str], bytes]) -> str:
    """Apply `transform(payload, media_type)` to each URL. An unchanged one keeps its spelling."""
    parts, position = [], 0
    for header in HEADER.finditer(text):
        if header.start() < position:
            continue
        parameters = html.unescape(header[1]).replace("\\", "").strip()
        media_type = parameters.partition(";")[0].strip().lower()
        is_base64 = parameters.lower().endswith("base64")
        end = _find_end(text, header, is_base64)
        payload = _decode_payload(text[header.end() : end], is_base64)
        if (replacement := transform(payload, media_type)) != payload:
            marker = "," if is_base64 else ";base64,"
            parts += [text[position : header.end(1)], marker, b64encode(replacement).decode()]
            position = end
    return "".join([*parts, text[position:]])


def _find_end(text: str, header: re.Match[str], is_base64: bool) -> int:
    pattern, prefix = UNQUOTED_END, text[max(header.start() - 40, 0) : header.start()].rstrip()
    if delimiter := START_DELIMITER.search(prefix):
        closing = re.escape(delimiter[1].replace("(", ")"))
        pattern = re.compile(rf"{closing}(?<!\\{closing})")
    elif is_base64 and prefix.endswith(","):
        pattern = re.compile("[\"']")  # A later candidate of a `srcset` may have line breaks.
    end = match.start() if (match := pattern.search(text, header.end())) else len(text)
    match = BASE64.match(text, header.end(), end) if is_base64 else None
    return match.end() if match else end


def _decode_payload(encoded: str, is_base64: bool) -> bytes:
    if "<" not in encoded:  # In literal markup, character references belong to the payload.
        encoded = html.unescape(encoded)
    data = unquote_to_bytes(BACKSLASH_ESCAPE.sub(r"\1", encoded))
    if not is_base64:
        return data
    try:
        return b64decode(data + b"==")  # Browsers do not require the padding.
    except ValueError:  # One character too many for whole bytes: a truncated URL.
        return b64decode(data.rstrip(b"= \r\n") + b"A==")
