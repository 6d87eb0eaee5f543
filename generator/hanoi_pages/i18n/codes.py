"""Parses and resolves language codes, such as es and pt-BR."""

import re
from functools import cache
from typing import TYPE_CHECKING

from hanoi_pages.errors import InputError

if TYPE_CHECKING:
    from babel import Locale

ENGLISH = "en"
CODE_PATTERN = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|[0-9]{3}))?")
CODE_EXAMPLES = "such as es, fr, de or pt-BR"


def normalize_language_code(raw_code: str) -> str:
    """Return the BCP 47 form: pt-BR for pt_br."""
    if not (match := CODE_PATTERN.fullmatch(raw_code.strip().lower().replace("_", "-"))):
        raise ValueError(f"{raw_code!r} is not the code of a language, {CODE_EXAMPLES}")
    language, script, region = match.groups("")
    return "-".join(filter(None, [language, script.title(), region.upper()]))


def get_fallback_codes(code: str) -> list[str]:
    """Return the prefixes of `code`, least specific first: pt, pt-BR."""
    parts = code.split("-")
    return ["-".join(parts[: end + 1]) for end in range(len(parts))]


@cache
def load_locale(code: str) -> Locale:
    from babel import Locale, UnknownLocaleError  # slow to load

    try:
        # The site uses British formats: "1, 2 and 3" and "1 January 1883".
        locale = Locale.parse("en-GB" if code == ENGLISH else code, sep="-")
    except UnknownLocaleError:
        raise InputError(
            f"There is no known language {code}. Use a code {CODE_EXAMPLES}."
        ) from None
    if locale.text_direction == "rtl":
        name = f"{locale.english_name} ({code})"
        raise InputError(f"{name} is written right-to-left, which is not supported yet.")
    return locale


def get_native_name(code: str) -> str:
    """Return the language's name in that language: Español."""
    name = "English" if code == ENGLISH else load_locale(code).display_name or code
    return name[0].upper() + name[1:]
