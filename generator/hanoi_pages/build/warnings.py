"""Warns about each of the user's files that is not in the site."""

import re
from collections.abc import Iterator, Mapping

from hanoi_pages.i18n.english import format_count, format_list
from hanoi_pages.output.manifest import BuiltFile
from hanoi_pages.site.artifacts import Artifact
from hanoi_pages.site.locales import TRANSLATIONS, get_po_language, is_translation
from hanoi_pages.site.pages import find_reading_pages
from hanoi_pages.site.printables import POSTER_FILE
from hanoi_pages.site.selection import find_staff_attachments
from hanoi_pages.site.sheets import PLAN, find_sheet_files
from hanoi_pages.sources.overlay import ORIGINAL, Sources, is_markdown

MAX_LISTED_NAMES = 20
EXCLUDE_ADVICE = " To leave that out too, name it in `exclude` in hanoi.toml."
QUOTED_PART_PREFIX = re.compile(r'"(parts/[^"%]+)')


def collect_warnings(sources: Sources, files: Mapping[str, BuiltFile]) -> Iterator[str]:
    for name, reason in sorted(sources.exclusion_reasons.items()):
        fallback = ", so the built-in one stands in" if name in sources else ""
        advice = EXCLUDE_ADVICE if fallback and reason == "is a draft" else ""
        yield f"Left out {name}: it {reason}{fallback}.{advice}"
    used = {name for file in files.values() for name in file.entry.cache_key.sources}
    unused = [
        name for name in sources.user_names if name.startswith("content/") and name not in used
    ]
    for name in _filter_unreferenced(list(filter(is_markdown, unused)), sources):
        yield f"Left out {name}: {_explain_unused(name, sources)}."
    for name in (
        name for name in unused if name.lower().endswith(".po") and not get_po_language(name)
    ):
        yield f"Left out {name}: a translation is named for its language, as {TRANSLATIONS}es.po."
    others = [name for name in unused if not is_markdown(name) and not is_translation(name)]
    staff_names = (
        {f"content/{path}" for path in find_staff_attachments(sources)} if others else set()
    )
    yield from _collect_publish_warnings([n for n in others if n not in staff_names], sources)
    built_in = {name.casefold(): name for name in sources.names if ORIGINAL + name in sources}
    for name in (name for name in sources.user_names if name.startswith("templates/")):
        if name not in used and (original := built_in.get(name.casefold(), name)) != name:
            yield f"Left out {name}: to replace {original}, spell its name exactly."


def _collect_publish_warnings(unused: list[str], sources: Sources) -> Iterator[str]:
    matched = {name for names in sources.publish_matches.values() for name in names}
    if unmatched := [name for name in unused if name not in matched]:
        yield (
            f"Left out {format_truncated_list(unmatched, MAX_LISTED_NAMES)}: a file is published "
            "only if a page uses it, or `publish` in hanoi.toml names it."
        )
    if withheld := [name for name in unused if name in matched]:
        yield (
            f"Left out {format_truncated_list(withheld, MAX_LISTED_NAMES)}: a backup or a copy of "
            "a source may hold answers. To publish one, give its exact path in `publish`."
        )
    for pattern in (pattern for pattern, names in sources.publish_matches.items() if not names):
        yield f"`publish` names {pattern}, which matches nothing in content/."


def collect_translation_warnings(
    artifacts: Mapping[str, Artifact], files: Mapping[str, BuiltFile]
) -> Iterator[str]:
    messages: dict[str, set[str]] = {}
    for path in sorted(files.keys() & artifacts.keys()):
        if (language := artifacts[path].language) and (ids := files[path].entry.untranslated):
            messages.setdefault(language.code, set()).update(ids)
    for code, missing in messages.items():
        yield (
            f"{code}: {format_count(len(missing), 'paragraph')} with no translation, "
            f"shown as written. `hanoi-pages translate {code}` lists what to translate."
        )


def format_truncated_list(names: list[str], max_count: int) -> str:
    remainder = [f"{len(names) - max_count:,} more"] if len(names) > max_count else []
    return format_list(names[:max_count] + remainder)


def _filter_unreferenced(markdown_names: list[str], sources: Sources) -> list[str]:
    """Omits files that only the settings exclude, as --no-pdf does the text of the cut-outs."""
    pages = {
        *find_sheet_files(sources).values(),
        *find_reading_pages(sources).values(),
        POSTER_FILE,
    }
    texts = (sources.read_bytes(n) for n in sources.names if n.endswith(".html") or is_markdown(n))
    # A template may give only a prefix, and compute the rest of the name.
    prefixes = (
        tuple(QUOTED_PART_PREFIX.findall(b"".join(texts).decode("latin-1")))
        if markdown_names
        else ()
    )
    names = (source.removeprefix("content/") for source in markdown_names)
    return [f"content/{n}" for n in names if n not in pages and not n.startswith(prefixes)]


def _explain_unused(name: str, sources: Sources) -> str:
    if ORIGINAL + name in sources:
        return "no page includes it"
    if name.lower().startswith("content/parts/"):
        return "no page includes it, and it replaces no built-in file"
    if name.count("/") == 2 and name.lower().rpartition(".")[0].endswith(PLAN):
        return "it is named as a plan, but no sheet of that name is beside it"
    return "a sheet must be directly in content/worksheets/ or content/lessons/"
