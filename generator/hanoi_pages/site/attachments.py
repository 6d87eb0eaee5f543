"""The files in content/ that are not pages. One is published only if it is linked to or named."""

import ntpath
import posixpath
import re
from collections.abc import Collection, Iterable, Iterator

from hanoi_pages.errors import HanoiError
from hanoi_pages.output.directory import STATE_DIRECTORY
from hanoi_pages.site.artifacts import Artifact, Copy
from hanoi_pages.site.locales import is_translation
from hanoi_pages.sources.overlay import Sources, is_markdown

ANSWERS_DIRECTORY = "assignment/answers/"
# As in f.md.txt, es.po, f.bak and f.swp.
BACKUP_NAME = re.compile(
    r"\.(md|markdown|po)[^a-z/][^/]*$|\.[pm]o$|~\d*~?$"
    r"|\.(bac?k|backup|old|orig|rej|save?|sw[a-p](?<!swf)|kate-swp|tmp)[\d.]*$",
    re.IGNORECASE,
)
ANSWER_SYNTAX = re.compile(rb"\{\{-?\s*blank\(|\{%-?\s*(call|if key)\b|^msgstr\b", re.MULTILINE)
MAX_COMPARED_BYTES = 2**18


def find_attachments(sources: Sources) -> dict[str, Copy]:
    """Every file that a page could link to, by output path."""
    names = (name for name in sources.list_names("content/") if not is_markdown(name))
    copies = (_create_copy(name) for name in names if not is_translation(name))
    return {copy.path: copy for copy in copies}


def find_published_files(sources: Sources, source_directories: Collection[str]) -> Iterator[Copy]:
    """The files that `publish` matches, except those that may hold answers.

    The site's Markdown and translations are never published. A copy of them, or an answer to the
    assignment, is published only if `publish` has its exact path.
    """
    matches = {
        name for names in sources.publish_matches.values() for name in names if name in sources
    }
    if not matches:
        return
    private = {name for name in sources.names if _is_site_source(name, source_directories)}
    private_texts = [_split_lines(sources.read_bytes(name)) for name in private]
    for copy in map(_create_copy, sorted(matches - private)):
        if copy.path in sources.publish_matches or not _may_hold_answers(
            copy, sources, private_texts
        ):
            yield copy


def _is_site_source(name: str, source_directories: Collection[str]) -> bool:
    directory, _, remainder = name.removeprefix("content/").partition("/")
    is_rendered = not remainder or directory.lower() in source_directories
    return is_translation(name) or (is_markdown(name) and is_rendered)


def _may_hold_answers(copy: Copy, sources: Sources, private_texts: list[set[bytes]]) -> bool:
    if copy.path.startswith(ANSWERS_DIRECTORY) or BACKUP_NAME.search(copy.path):
        return True
    with sources.get_path(copy.source).open("rb") as file:
        lines = _split_lines(file.read(MAX_COMPARED_BYTES))
    is_near_copy = any(2 * len(lines & text) > len(lines | text) for text in private_texts)
    return is_near_copy or any(map(ANSWER_SYNTAX.search, lines))


def _split_lines(content: bytes) -> set[bytes]:
    """The distinct lines, reduced to ASCII so that the file's encoding does not matter."""
    ascii_content = content.translate(None, bytes([0, *range(128, 256)]))
    return {line.strip() for line in ascii_content.splitlines()} - {b""}


def check_path_collisions(artifacts: Iterable[Artifact]) -> None:
    """Raise unless every path is valid and distinct on Windows, where letter case is ignored."""
    files: dict[str, Artifact] = {}
    directories = {STATE_DIRECTORY}
    for artifact in artifacts:
        _check_windows_path(artifact)
        path = artifact.path.casefold()
        if duplicate := files.get(path):
            names = " and ".join(a.source or "a built-in file" for a in (duplicate, artifact))
            raise HanoiError(f"{names} would both be {artifact.path}. Rename yours.")
        files[path] = artifact
        while (path := posixpath.dirname(path)) and path not in directories:
            directories.add(path)
    for path, artifact in files.items():
        if path in directories or path.startswith(f"{STATE_DIRECTORY}/"):
            name = artifact.source or artifact.path
            raise HanoiError(f"{name} has the name of a folder that the site needs. Rename it.")


def _check_windows_path(artifact: Artifact) -> None:
    # Without "./", the start of "a:b.html" would be parsed as a drive.
    if "\\" in artifact.path or ntpath.isreserved(f"./{artifact.path}"):
        raise HanoiError(
            f"{artifact.source or artifact.path} would be {artifact.path!r}, which Windows cannot "
            'unpack from the zip. Rename it: a name cannot contain < > : " \\ | ? *, end with a '
            "dot or a space, or be CON, PRN, AUX, NUL, COM1 to COM9 or LPT1 to LPT9."
        )


def _create_copy(source_name: str) -> Copy:
    return Copy(source_name.removeprefix("content/"), source=source_name)
