"""Parses, validates and serializes PO files."""

import re
from collections.abc import Callable, Iterator
from gettext import c2py
from io import StringIO
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages import Message as Entry
from babel.messages.pofile import PoFileError, escape, normalize, read_po

from hanoi_pages.errors import HanoiError
from hanoi_pages.i18n.codes import load_locale
from hanoi_pages.i18n.messages import Message, find_translation_error

# Babel accepts a string with a quotation mark missing, and drops one of its characters.
STRING_LINE = re.compile(r'(msgctxt|msgid|msgid_plural|msgstr(\[\d\])?)?\s*"([^"\\]|\\.)*"')
SYNTAX_ERROR = (
    'this is not a line of a PO file. Put words between "quotes", with \\" for one inside.'
)
# Header fields that editors write and Babel misreads: an empty date, a language such as
# sr@latin (the file name gives the language), and a template's unfilled plural rule.
IGNORED_HEADER = re.compile(
    r'"(PO[\w-]+-Date:(?! \d{4}-\d\d-\d\d \d\d:\d\d[+-]\d{4}\\n")'
    r'|Language:|Plural-Forms: nplurals=INTEGER).*\\n"'
)
ESCAPE_SEQUENCE = re.compile(r"(?P<octal>(?:\\[23][0-7]{2})+)|\\.")
# Babel returns "#| msgid …", the source text before a rewording, as a comment with this prefix.
PREVIOUS_PREFIX = "| "


class Translation(NamedTuple):
    forms: tuple[str, ...]
    get_form_index: Callable[[int], int]


def parse_catalog(text: str, name: str, code: str) -> Catalog:
    """Parse the PO file `name`, whose language is `code`."""
    lines = [line.strip() for line in text.split("\n")]
    for line_number, line in enumerate(lines, 1):
        if line and not line.startswith("#") and not STRING_LINE.fullmatch(line):
            raise HanoiError(f"{name}, line {line_number}: {SYNTAX_ERROR}")
    try:
        file = StringIO("\n".join(_normalize_lines(lines)))
        catalog = read_po(file, load_locale(code), abort_invalid=True)
        form_indexes = set(map(c2py(catalog.plural_expr), range(200)))
    except PoFileError as error:
        reason = str(error).rpartition(" on ")[0]
        raise HanoiError(f"{name}, line {error.lineno + 1}: {reason}. Mend this entry.") from None
    except UnicodeDecodeError:
        raise HanoiError(f"{name}: its escape sequences are not UTF-8. Save it as UTF-8.") from None
    except (ValueError, LookupError, ArithmeticError, SyntaxError) as error:
        raise HanoiError(f"{name}, line 1: its header cannot be read ({error}).") from None
    if not form_indexes <= set(range(catalog.num_plurals)):
        raise HanoiError(f"{name}, line 1: its Plural-Forms has more forms than its nplurals.")
    # Babel silently keeps the first of two entries with one msgid.
    msgid_lines = [number for number, line in enumerate(lines, 1) if re.match(r"msgid\b", line)]
    if duplicates := set(msgid_lines[1:]) - {entry.lineno for entry in catalog}:
        raise HanoiError(
            f"{name}, line {min(duplicates)}: this message comes twice. Keep just one."
        )
    return catalog


def serialize_catalog(catalog: Catalog) -> bytes:
    """Babel's writer drops the fuzzy flag of obsolete entries, and breaks long "#|" lines."""
    catalog.charset = "utf-8"
    header, *entries = catalog
    header_lines = [catalog.header_comment, 'msgid ""', f"msgstr {normalize(str(header.string))}"]
    blocks = [header_lines, *(_format_entry(entry, "") for entry in entries)]
    blocks += (_format_entry(entry, "#~ ") for entry in catalog.obsolete.values())
    return "\n".join("\n".join(lines) + "\n" for lines in blocks).lstrip().encode()


def get_translations(catalog: Catalog) -> dict[Message, Translation]:
    get_form_index = c2py(catalog.plural_expr)
    return {
        get_entry_message(entry): Translation(tuple(get_forms(entry)), get_form_index)
        for entry in filter(is_translated, catalog)
    }


def find_translation_errors(catalog: Catalog, name: str) -> Iterator[str]:
    for entry in filter(is_translated, catalog):
        message = get_entry_message(entry)
        for form in get_forms(entry):
            if error := find_translation_error(form, message.plural or message.text):
                yield f"{name}, line {entry.lineno}: the translation {error}."


def get_entry_message(entry: Entry) -> Message:
    singular, plural = (entry.id, "") if isinstance(entry.id, str) else entry.id
    return Message(singular, plural, entry.context or "")


def get_forms(entry: Entry) -> list[str]:
    """Return the entry's msgstr, or each of its plural forms."""
    forms = entry.string if isinstance(entry.string, tuple | list) else [entry.string or ""]
    return [form.strip() for form in forms]


def is_translated(entry: Entry) -> bool:
    return bool(entry.id) and not entry.fuzzy and all(get_forms(entry))


def _normalize_lines(lines: list[str]) -> Iterator[str]:
    """Rewrite the valid PO syntax that Babel rejects. Line numbers do not change."""
    msgid_count = 0
    for line in lines:
        msgid_count += line.startswith("msgid")
        if msgid_count == 1 and IGNORED_HEADER.fullmatch(line):
            yield '""'
        elif line.startswith("#:"):
            yield ""  # Locations are regenerated, and gettext may wrap one inside a file name.
        else:
            yield ESCAPE_SEQUENCE.sub(_decode_octal_escapes, re.sub(r"^#~\|", "#|", line))


def _decode_octal_escapes(match: re.Match[str]) -> str:
    """`msgmerge --escape` writes each non-ASCII character as the octal codes of its bytes."""
    if not match["octal"]:
        return match[0]
    return bytes(int(digits, 8) for digits in match[0].split("\\")[1:]).decode()


def _format_entry(entry: Entry, prefix: str) -> list[str]:
    """`prefix` is "#~ " for an obsolete entry, and otherwise empty."""
    comments = [text for text in entry.user_comments if not text.startswith(PREVIOUS_PREFIX)]
    lines = [f"# {comment}".rstrip() for comment in comments]
    lines += (f"#. {comment}" for comment in entry.auto_comments)
    # gettext encloses a file name that contains spaces in Unicode isolates.
    lines += (
        f"#: \u2068{file}\u2069" if " " in file else f"#: {file}" for file, _ in entry.locations
    )
    # Babel sets these flags by guessing, as for "100% of".
    if flags := entry.flags - {"python-format", "python-brace-format"}:
        lines.append(f"#, {', '.join(sorted(flags))}")
    previous = [text[2:] for text in entry.user_comments if text.startswith(PREVIOUS_PREFIX)]
    if entry.fuzzy and all(map(STRING_LINE.fullmatch, previous)):
        lines += (f"{prefix.strip() or '#'}| {line}" for line in previous)
    return lines + [prefix + line for line in (*format_source_lines(entry), *_format_forms(entry))]


def format_source_lines(entry: Entry) -> list[str]:
    singular, plural, context = get_entry_message(entry)
    fields = {"msgctxt": context, "msgid": singular, "msgid_plural": plural}
    return [f"{keyword} {escape(text)}" for keyword, text in fields.items() if text]


def _format_forms(entry: Entry) -> list[str]:
    if not entry.pluralizable:
        return [f"msgstr {escape(get_forms(entry)[0])}"]
    return [f"msgstr[{index}] {escape(form)}" for index, form in enumerate(get_forms(entry))]
