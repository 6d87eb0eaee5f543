"""Typesets TeX that contains Jinja's values, with one language's words, numbers and signs."""

import re
from collections.abc import Iterator
from decimal import Decimal
from html import unescape
from xml.etree.ElementTree import Element

from markupsafe import escape

from hanoi_pages.i18n.codes import ENGLISH
from hanoi_pages.i18n.messages import Message, Placeholders
from hanoi_pages.i18n.notation import format_decimal, get_number_format, localize_operators
from hanoi_pages.i18n.translator import Translator
from hanoi_pages.markup import dom
from hanoi_pages.markup.math.converter import convert_tex, serialize_mathml
from hanoi_pages.markup.math.linear import MathMarkup, add_alternative_text
from hanoi_pages.markup.math.syntax import TEXT_COMMAND
from hanoi_pages.markup.math.validation import TexError, create_command_error
from hanoi_pages.markup.placeholders import FIRST_PLACEHOLDER, PLACEHOLDER, extract_placeholders

MAX_FORMULA_LENGTH = 5_000
# Neither part of a list, as in 31,63,127, nor a pair of coordinates, as in (7,127).
ENGLISH_NUMBER = re.compile(
    r"(?<![\d.^_])(?<!\d,)(?!(?<=[(\[])\d+,[1-9]\d\d[)\]])"
    r"(?P<integer>[1-9]\d{0,2}(?:(?:,|\{,\}|\\,|,\\!)\d{3})+)(?P<fraction>\.\d+)?(?!,?\d)"
)
LOCAL_NUMBER = re.compile(r"(?<![\^_\d])\d+(?:(?:[.,’\u202f\xa0]|\{,\})\d+)+")
WORD = re.compile(r"[^\W\d_⁰-ₜᵏ¹²³]{2}")
PLAIN_TEXT = re.compile(r"(?!.*[\\^_]).*(?:[^\W\d_⁰-ₜᵏ¹²³]{3}|\d\s[^\W\d_])")
UNDERSCORES = re.compile(r"_{3,}|(?:\\_){2,}")
TEXT_ESCAPES = {r"\ldots": "…", r"\dots": "…", r"\quad": "\u2003", r"\,": "\u202f", r"\;": " "}


class Typesetter:
    """For one formula. Whatever latex2mathml must not parse becomes a placeholder character."""

    def __init__(self, rendered: str, translator: Translator, source_language: str) -> None:
        """`rendered` is Jinja's output, in which each value is delimited."""
        self._protected, self._translator = extract_placeholders(rendered), translator
        self._source_language = source_language
        # Another language's numbers and signs are already as their author wants them.
        self._is_english = source_language.partition("-")[0] == ENGLISH
        # The MathML element that each placeholder becomes.
        self._tags: dict[str, str] = {}

    def render_mathml(self, is_display: bool) -> MathMarkup:
        if len(tex := self._protected.text) > MAX_FORMULA_LENGTH:
            raise TexError(f"a formula can have at most {MAX_FORMULA_LENGTH:,} characters")
        tex = UNDERSCORES.sub(self._protect_underscores, tex)
        tex = TEXT_COMMAND.sub(self._protect_text, _split_text_commands(tex))
        if self._is_english:
            tex = ENGLISH_NUMBER.sub(self._protect_english_number, tex)
            tex = re.sub(r"\d+\{,\}\d+", self._protect_number, tex)
        else:
            tex = LOCAL_NUMBER.sub(self._protect_number, tex)
        root = convert_tex(PLACEHOLDER.sub(self._expand_value, tex), is_display)
        for element in root.iter():
            self._localize_token(element)
        body = dom.parse_html(self._protected.restore_values(serialize_mathml(root)))
        add_alternative_text(body)
        return MathMarkup(body.inner_html)

    def _create_placeholder(self, html: str, tag: str) -> str:
        placeholder = chr(FIRST_PLACEHOLDER + len(self._protected.values))
        self._protected.values[placeholder], self._tags[placeholder] = html, tag
        return placeholder

    def _protect_underscores(self, match: re.Match[str]) -> str:
        underscores = match[0].replace("\\", "")
        return self._create_placeholder(f'<span class="underscores">{underscores}</span>', "mtext")

    def _protect_number(self, match: re.Match[str]) -> str:
        return self._create_placeholder(match[0].replace("{,}", ","), "mn")

    def _protect_english_number(self, match: re.Match[str]) -> str:
        locale = self._translator.locale
        integer = format_decimal(Decimal(re.sub(r"\D", "", match["integer"])), locale)
        fraction = (match["fraction"] or "").replace(".", get_number_format(locale).decimal)
        return self._create_placeholder(integer + fraction, "mn")

    def _protect_text(self, match: re.Match[str]) -> str:
        text = _unescape_text(match["text"])
        message, values = _create_message(text)
        is_translated = self._is_english or not self._translator.is_language(self._source_language)
        if is_translated and WORD.search(text):
            text = text.replace(text.strip(), self._translator.translate(message, **values))
        html = self._protected.restore_values(str(escape(text)).replace(" ", "\xa0"))
        command = match["command"] if match["command"] in ("textbf", "textit") else "text"
        return rf"\{command}{{{self._create_placeholder(html, 'mtext')}}}"

    def _expand_value(self, match: re.Match[str]) -> str:
        """A value is one group. Its numbers are already in the local format."""
        if match[0] in self._tags:
            return match[0]
        html = self._protected.values.get(match[0], "")
        if "<" in html or PLAIN_TEXT.match(unescape(html)):
            return self._create_placeholder(html, "mtext")
        tex = LOCAL_NUMBER.sub(self._protect_number, unescape(html))
        return f"{{{tex}}}"

    def _localize_token(self, element: Element) -> None:
        text, locale = element.text or "", self._translator.locale
        if text in self._tags:
            element.tag = self._tags[text]
        elif element.tag == "mn" and self._is_english:
            element.text = text.replace(".", get_number_format(locale).decimal)
        elif element.tag == "mo" and self._is_english:
            element.text = localize_operators(text, locale)


def iter_text_messages(tex: str) -> Iterator[Message]:
    r"""A message for each \text{…} with a word in it. Any value in `tex` is a placeholder."""
    tex = UNDERSCORES.sub(chr(FIRST_PLACEHOLDER), tex)
    for match in TEXT_COMMAND.finditer(_split_text_commands(tex)):
        if WORD.search(text := _unescape_text(match["text"])):
            yield _create_message(text)[0]


def _create_message(text: str) -> tuple[Message, dict[str, str]]:
    placeholders = Placeholders()
    words = PLACEHOLDER.sub(lambda value: placeholders.add_start("value", value[0]), text.strip())
    return Message(words, context="in a formula"), placeholders.source_by_name


def _split_text_commands(tex: str) -> str:
    r"""Turns \text{if $n$ is odd} into \text{if }{n}\text{ is odd}."""

    def split_command(match: re.Match[str]) -> str:
        return re.sub(r"(?<!\\)\$(.+?)\$", rf"}}{{\1}}\\{match['command']}{{", match[0])

    return TEXT_COMMAND.sub(split_command, tex)


def _unescape_text(text: str) -> str:
    def unescape_token(match: re.Match[str]) -> str:
        token = match[0]
        if token not in TEXT_ESCAPES and token[1:].isalpha():
            raise create_command_error(token)
        return TEXT_ESCAPES.get(token, " " if token == "~" else token[1:])

    return re.sub(r"[ \n]+", " ", re.sub(r"\\[a-zA-Z]+|\\.|[{}~]", unescape_token, text))
