"""The files of templates/ and content/: the built-in ones, overlaid by the working directory's."""

import re
from collections.abc import Iterable
from hashlib import file_digest, sha256
from pathlib import Path

import webencodings

from hanoi_pages.errors import InputError
from hanoi_pages.sources.discovery import (
    find_hidden_images,
    find_matching_files,
    get_exclusion_reason,
    scan_directories,
)
from hanoi_pages.sources.drafts import is_draft
from hanoi_pages.sources.front_matter import MarkdownSource, Metadata, parse_front_matter

PACKAGE_ROOT = Path(__file__).resolve().parent.parent
# A wheel carries the directories inside the package; a checkout has them at its root.
BUILT_IN_ROOT = (
    PACKAGE_ROOT if (PACKAGE_ROOT / "templates").is_dir() else PACKAGE_ROOT.parent.parent
)
SOURCE_DIRECTORIES = ("templates", "content")
# Before a name, this means the built-in file even where the working directory overrides it.
ORIGINAL = "original/"
FONT_DIRECTORY = "templates/print/fonts/"


def read_content(content: bytes | Path) -> bytes:
    return content if isinstance(content, bytes) else content.read_bytes()


def compute_digest(content: bytes | Path) -> str:
    if isinstance(content, bytes):
        return sha256(content).hexdigest()
    with content.open("rb") as file:
        return file_digest(file, sha256).hexdigest()


def decode_text(data: bytes, path: Path | str) -> str:
    """UTF-8, or whatever a byte order mark says, with plain line ends."""
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        line_number = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path}, line {line_number}: this is not UTF-8. Save it as UTF-8."
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def is_markdown(name: str) -> bool:
    return name.lower().endswith((".md", ".markdown"))


def get_source_name(template_name: str) -> str:
    """Markdown comes from content/, and all else from templates/."""
    layer = ORIGINAL if template_name.startswith(ORIGINAL) else ""
    directory = "content" if is_markdown(template_name) else "templates"
    return f"{layer}{directory}/{template_name.removeprefix(ORIGINAL)}"


class Sources:
    """Files by names such as "content/index.md". Each is read once, so a build sees one version."""

    def __init__(self, working_directory: Path, publish: Iterable[str] = ()) -> None:
        root = working_directory.resolve()
        self.roots = [base / name for base in (BUILT_IN_ROOT, root) for name in SOURCE_DIRECTORIES]
        self._contents: dict[str, bytes] = {}
        self._digests: dict[str, str] = {}
        self._parsed: dict[Path, MarkdownSource] = {}
        matches = {pattern: dict(find_matching_files(root, pattern)) for pattern in publish}
        # The names that each pattern of the `publish` setting matches.
        self.publish_matches = {pattern: sorted(files) for pattern, files in matches.items()}
        user_files = dict(scan_directories(root, SOURCE_DIRECTORIES))
        for files in matches.values():
            user_files |= files
        # Drafts, pipes and the like, each with the reason. They count as absent.
        self.exclusion_reasons = {
            name: reason
            for name, path in user_files.items()
            if (reason := self._get_exclusion_reason(name, path, root))
        }
        user_files = {
            name: path for name, path in user_files.items() if name not in self.exclusion_reasons
        }
        built_in_files = (
            user_files
            if root == BUILT_IN_ROOT
            else dict(scan_directories(BUILT_IN_ROOT, SOURCE_DIRECTORIES))
        )
        files = dict(find_hidden_images(root)) | built_in_files | user_files
        self.user_names, self.names = sorted(user_files), sorted(files)
        self._paths = files | {ORIGINAL + name: path for name, path in built_in_files.items()}
        # The user's style sheets that include the built-in one that they override.
        self.expanded_styles = {name for name in user_files if self._expand_self_include(name)}

    def __contains__(self, name: str) -> bool:
        return name in self._paths

    def __getstate__(self) -> dict[str, object]:
        """A worker gets this process's style sheets. Fonts and images are too large to send."""
        styles = {name: self.read_bytes(name) for name in self.names if name.endswith(".css")}
        return vars(self) | {"_contents": styles, "_digests": {}, "_parsed": {}}

    def list_names(self, prefix: str) -> list[str]:
        return [name for name in self.names if name.startswith(prefix)]

    def get_path(self, name: str) -> Path:
        return self._paths[name]

    def read_bytes(self, name: str) -> bytes:
        if name not in self._contents:
            self._contents[name] = self._paths[name].read_bytes()
        return self._contents[name]

    def read_text(self, name: str) -> str:
        return decode_text(self.read_bytes(name), name)

    def read_markdown(self, name: str) -> MarkdownSource:
        return self._parse_markdown(name, self._paths[name])

    def get_metadata(self, name: str) -> Metadata:
        """A Markdown file's front matter, over that of the built-in file that it overrides."""
        metadata = self.read_markdown(ORIGINAL + name).metadata if ORIGINAL + name in self else {}
        return metadata | self.read_markdown(name).metadata

    def compute_digests(self, names: Iterable[str]) -> dict[str, str]:
        """A missing file has an empty digest."""
        names = sorted(names)
        for name in names:
            if name in self and name not in self._digests:
                self._digests[name] = compute_digest(self._contents.get(name, self._paths[name]))
        return {name: self._digests.get(name, "") for name in names}

    def _expand_self_include(self, name: str) -> bool:
        """CSS is not a template, but as in one, a file that names itself gets the original."""
        if not name.endswith(".css") or ORIGINAL + name not in self:
            return False
        file_name = re.escape(name.rpartition("/")[2])
        tag = rf"""\{{%-?\s*(?:include|extends)\s+["'](?:.*/)?{file_name}["']\s*-?%\}}"""
        text, count = re.subn(tag, lambda _: self.read_text(ORIGINAL + name), self.read_text(name))
        self._contents[name] = text.encode()
        return count > 0

    def _parse_markdown(self, name: str, path: Path) -> MarkdownSource:
        if path not in self._parsed:
            content = self._contents.setdefault(name, path.read_bytes())
            self._parsed[path] = parse_front_matter(decode_text(content, name), name)
        return self._parsed[path]

    def _get_exclusion_reason(self, name: str, path: Path, root: Path) -> str | None:
        if reason := get_exclusion_reason(name, path, root):
            return reason
        if is_markdown(name) and is_draft(self._parse_markdown(name, path), name):
            self._contents.pop(name, None)  # a built-in file of this name stands in
            return "is a draft"
        return None
