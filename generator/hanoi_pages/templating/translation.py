"""Translates a Markdown template before Jinja renders it, so that every value is still computed."""

import re

from hanoi_pages.errors import HanoiError
from hanoi_pages.i18n.codes import ENGLISH, normalize_language_code
from hanoi_pages.i18n.messages import PLACEHOLDER, Message
from hanoi_pages.i18n.notation import localize_operators
from hanoi_pages.i18n.translator import Translator
from hanoi_pages.sources.overlay import Sources
from hanoi_pages.templating.draws import ORIGINAL_HEADING_FILTER
from hanoi_pages.templating.exported_fields import EXPORTED_FIELDS
from hanoi_pages.templating.paragraphs import Paragraph, find_paragraphs
from hanoi_pages.templating.preprocessor import create_line_padding

# What Jinja, HTML or Markdown would parse as more than text or emphasis.
INLINE_SYNTAX = r"[{}<>&\[\]\\`|#~@$]|%%|_{3,}|:(?=//)|(?i:(?<=www)\.)|!(?=\{)"
BLOCK_SYNTAX = r"^(?:[-+=:]|[*_](?=\s|[\s*_]*$)|\d(?=\d*[.)]))"
PLACEHOLDER_OR_SYNTAX = re.compile(f"{PLACEHOLDER.pattern}|{INLINE_SYNTAX}|{BLOCK_SYNTAX}")
FIELD_STARTS = tuple(f"{variable} %}}" for variable in EXPORTED_FIELDS.values())


def get_source_language(sources: Sources, name: str) -> str:
    """English, unless the front matter has a `lang`."""
    try:
        return normalize_language_code(str(sources.get_metadata(name).get("lang", ENGLISH)))
    except ValueError as error:
        raise HanoiError(f"{name}, in its front matter: {error}.") from None


def translate_markdown(
    source: str, source_language: str, translator: Translator
) -> tuple[str, set[Message]]:
    """Also returns the messages that have no translation."""
    missing: set[Message] = set()
    if translator.is_language(source_language) and translator.is_language(ENGLISH):
        return source, missing
    pieces, offset = [], 0
    for paragraph in find_paragraphs(source):
        original = source[paragraph.start : paragraph.end]
        text = _translate_paragraph(paragraph, original, source_language, translator)
        if text is None:
            missing.add(Message(paragraph.text))
            is_field = source.endswith(FIELD_STARTS, 0, paragraph.start)
            text = original if is_field else f'<span lang="{source_language}">{original}</span>'
        lost_line_count = original.count("\n") - text.count("\n")
        padding = create_line_padding(lost_line_count) if lost_line_count > 0 else ""
        pieces += [source[offset : paragraph.start], text, padding]
        offset = paragraph.end
    translated = "".join([*pieces, source[offset:]])
    if translator.is_language(source_language):
        return translated, missing
    # Signs also stand outside the messages: in values, and on lines that have no words.
    return localize_operators(translated, translator.locale), missing


def _translate_paragraph(
    paragraph: Paragraph, original: str, source_language: str, translator: Translator
) -> str | None:
    if translator.is_language(source_language):
        return _expand_placeholders(
            translator.apply_typography(paragraph.text), PLACEHOLDER, paragraph
        )
    if not (translation := translator.find_translation(Message(paragraph.text))):
        return None
    text = _expand_placeholders(translation, PLACEHOLDER_OR_SYNTAX, paragraph)
    if paragraph.is_heading:
        text += f"{{% filter {ORIGINAL_HEADING_FILTER} %}}{original}{{% endfilter %}}"
    return text


def _expand_placeholders(text: str, pattern: re.Pattern[str], paragraph: Paragraph) -> str:
    """Any syntax that `pattern` matches becomes a Jinja value, which is only ever text."""

    def expand_match(match: re.Match[str]) -> str:
        if match[1]:
            return paragraph.placeholders[match[1]]
        return '{{ "' + "".join(f"\\u{ord(character):04x}" for character in match[0]) + '" }}'

    return pattern.sub(expand_match, text)
