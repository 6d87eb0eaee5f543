"""The site's languages: the PO files and the output directory of each."""

import re
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

from hanoi_pages.config import Settings
from hanoi_pages.errors import InputError
from hanoi_pages.i18n.codes import (
    ENGLISH,
    get_fallback_codes,
    get_native_name,
    load_locale,
    normalize_language_code,
)
from hanoi_pages.sources.overlay import BUILT_IN_ROOT, ORIGINAL, Sources

TRANSLATIONS = "content/translations/"


class Language(NamedTuple):
    code: str
    # Empty for the first language, and "es/" for another.
    directory: str = ""
    po_files: tuple[str, ...] = ()
    # True for the built-in translations. Each page then shows a notice.
    is_machine_made: bool = False


class AlternateLink(NamedTuple):
    """A page in one of the site's languages."""

    code: str
    name: str
    relative_url: str
    # An absolute URL if `base_url` is set, and otherwise the same as `link`.
    url: str


def load_languages(settings: Settings, sources: Sources) -> list[Language]:
    languages: list[Language] = []
    for code in settings.languages:
        files = find_po_files(code, sources)
        if not files and get_fallback_codes(code)[0] != ENGLISH:
            name = f"{load_locale(code).english_name} ({code})"
            raise InputError(
                f"There is no translation into {name}. "
                f"Start {TRANSLATIONS}{code}.po with `hanoi-pages translate {code}`."
            )
        is_built_in = any(
            sources.get_path(name).is_relative_to(BUILT_IN_ROOT / "content") for name in files
        )
        languages.append(Language(code, _get_directory(code, settings), tuple(files), is_built_in))
    return languages


def get_alternate_links(settings: Settings, language: Language, path: str) -> list[AlternateLink]:
    """Return links to `path` in every language, or none if the site has only one."""

    def create_link(code: str) -> AlternateLink:
        site_path = quote(_get_directory(code, settings) + path)
        link = (
            quote(path) if code == language.code else "../" * bool(language.directory) + site_path
        )
        return AlternateLink(
            code,
            get_native_name(code),
            link,
            settings.base_url + site_path if settings.base_url else link,
        )

    return list(map(create_link, settings.languages)) if len(settings.languages) > 1 else []


def _get_directory(code: str, settings: Settings) -> str:
    return "" if code == settings.languages[0] else f"{code}/"


def find_po_files(code: str, sources: Sources) -> list[str]:
    """Return names in rising precedence: built-in before the user's, and pt before pt-BR."""
    files = sources.list_names(TRANSLATIONS)
    names = [
        name
        for fallback in get_fallback_codes(code)
        for name in files
        if get_po_language(name) == fallback
    ]
    user_files = [name for name in names if name in sources.user_names]
    layers = [ORIGINAL + name for name in names if ORIGINAL + name in sources] + user_files
    # In a checkout, the built-in file and the working directory's have the same path.
    return list({sources.get_path(layer): layer for layer in layers}.values())


def is_translation(name: str) -> bool:
    """Match PO files and their compiled or backup copies, which contain model answers."""
    return name.startswith(TRANSLATIONS) and bool(re.search(r"(?i)\.(pot?|mo)\b", name))


def get_po_language(name: str) -> str | None:
    """Return the language code in the name of a PO file, or None for any other file."""
    path = PurePosixPath(name)
    with suppress(ValueError):
        if f"{path.parent}/" == TRANSLATIONS and path.suffix.lower() == ".po":
            return normalize_language_code(path.stem)
    return None
