"""The `translate` command."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from hanoi_pages.errors import HanoiError, InputError
from hanoi_pages.i18n import merge, po
from hanoi_pages.i18n.codes import load_locale, normalize_language_code
from hanoi_pages.i18n.english import format_count
from hanoi_pages.site.locales import TRANSLATIONS, find_po_files, get_po_language
from hanoi_pages.sources.overlay import Sources
from hanoi_pages.templating.extraction import extract_messages


@click.command()
@click.argument("language")
def translate(language: str) -> None:
    """Start or update the PO file of a LANGUAGE, such as it or pt-BR, and check it."""
    try:
        code = normalize_language_code(language)
    except ValueError as error:
        raise InputError(f"{error}.") from None
    load_locale(code)
    sources = Sources(Path.cwd())
    catalogs = {
        n: po.parse_catalog(sources.read_text(n), n, code) for n in find_po_files(code, sources)
    }
    user_files = (
        name
        for name in reversed(catalogs)
        if name in sources.user_names and get_po_language(name) == code
    )
    name = next(user_files, f"{TRANSLATIONS}{code}.po")
    catalog = catalogs.pop(name) if name in catalogs else merge.create_catalog(code)
    inherited = {k: v for other in catalogs.values() for k, v in po.get_translations(other).items()}
    merge.update_catalog(catalog, extract_messages(sources, code), inherited)
    _write_atomically(Path(name).resolve(), content := po.serialize_catalog(catalog))

    updated = po.parse_catalog(content.decode(), name, code)
    untranslated_count = len(updated) - len(po.get_translations(updated))
    total = format_count(len(updated), "message")
    click.echo(f"{name} has {total}, with {untranslated_count:,} left to translate.")
    if errors := list(po.find_translation_errors(updated, name)):
        click.echo("\n".join(errors))
        raise HanoiError(
            f"{format_count(len(errors), 'translation')} in {name} would stop a build."
        )


def _write_atomically(path: Path, content: bytes) -> None:
    """A failed write must not truncate existing translations."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=path.parent) as directory:
        temporary_path = Path(directory, path.name)
        temporary_path.write_bytes(content)
        temporary_path.replace(path)
