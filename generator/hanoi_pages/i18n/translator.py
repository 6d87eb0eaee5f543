"""Translates messages into one language, and records those that have no translation."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from unicodedata import category, normalize

from markupsafe import Markup, escape

from hanoi_pages.errors import HanoiError
from hanoi_pages.i18n.codes import ENGLISH, get_fallback_codes, load_locale
from hanoi_pages.i18n.messages import PLACEHOLDER, Message, define_message, extract_tags
from hanoi_pages.i18n.notation import localize_operators

if TYPE_CHECKING:
    from hanoi_pages.i18n.po import Translation

QUOTATION_MARKS = define_message("“{words}”", context="quotation marks")
# Spaces that become no-break spaces: at French punctuation, and inside n − 1.
NO_BREAK_POSITION = re.compile(r" (?=[:;!?»%]|− \d)|(?<=«) |(?<= −) (?=\d)")


class Translator:
    def __init__(self, code: str, files: Mapping[str, str]) -> None:
        """`files` maps PO file names to their text. Later files override earlier ones."""
        self.code, self.locale, self.files = code, load_locale(code), list(files)
        self.missing_messages: set[Message] = set()
        self._translations: dict[Message, Translation] = {}
        self._normalize_cached = cache(self._normalize_text)
        for name, text in files.items():
            self._translations.update(_load_translations(text, name, code))

    def is_language(self, code: str) -> bool:
        return get_fallback_codes(code)[0] == get_fallback_codes(self.code)[0]

    def find_translation(self, message: Message, count: int = 1) -> str | None:
        if not (translation := self._translations.get(message)):
            return None
        return self._normalize_cached(
            translation.forms[translation.get_form_index(count) if message.plural else 0]
        )

    def _normalize_text(self, form: str) -> str:
        text = re.sub(r"[ \t\n]+", " ", normalize("NFC", form))
        text = localize_operators(text, self.locale)
        # Control, unassigned and private-use characters are reserved for internal markers.
        return self.apply_typography(
            "".join(c for c in text if category(c) not in ("Cc", "Cn", "Co"))
        )

    def apply_typography(self, text: str) -> str:
        """Apply the language's quotation marks, apostrophes and no-break spaces."""
        translation = self._translations.get(QUOTATION_MARKS)
        left, _, right = (translation.forms[0] if translation else QUOTATION_MARKS.text).partition(
            "{words}"
        )
        quoted = re.sub(r'"([^"]*)"', lambda match: left + match[1] + right, text)
        return NO_BREAK_POSITION.sub("\xa0", re.sub(r"(?<=[\w*])'", "’", quoted))

    def translate(self, message: Message, count: int = 1, /, **values: object) -> str:
        """Translate and interpolate `message`. Placeholders not in `values` remain, for scripts."""
        if (text := self.find_translation(message, count)) is None:
            text = message.plural if message.plural and count != 1 else message.text
            self.missing_messages.update([] if self.is_language(ENGLISH) else [message])
        is_html = any(isinstance(value, Markup) for value in values.values())
        convert = escape if is_html else str
        result = PLACEHOLDER.sub(lambda name: convert(values.get(name[1], name[0])), convert(text))
        return Markup(result) if is_html else result

    def gettext(self, text: str | Message, /, context: str = "", **values: object) -> str:
        """Implement `_()` in templates. HTML tags in `text` become placeholders."""
        if isinstance(text, Message):
            return self.translate(text, **values)
        text, tags = extract_tags(text)
        markup = {name: Markup(tag) for name, tag in tags.items()}
        return self.translate(Message(text, context=context), **markup | values)


@lru_cache(maxsize=16)  # `serve` creates a translator after each edit.
def _load_translations(text: str, name: str, code: str) -> dict[Message, Translation]:
    from hanoi_pages.i18n import po  # slow to load, and English needs none

    catalog = po.parse_catalog(text, name, code)
    if error := next(po.find_translation_errors(catalog, name), None):
        raise HanoiError(error)
    return dict(po.get_translations(catalog))
