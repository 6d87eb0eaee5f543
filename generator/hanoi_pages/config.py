"""The site's settings. Flags override hanoi.toml, which overrides the defaults."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from difflib import get_close_matches
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import quote, urlsplit

import msgspec

from hanoi_pages.classroom.class_sets import get_max_set_size
from hanoi_pages.errors import InputError
from hanoi_pages.i18n.codes import ENGLISH, normalize_language_code
from hanoi_pages.i18n.english import format_list
from hanoi_pages.pdf.papers import PAPERS
from hanoi_pages.sources.discovery import IMAGE_SUFFIX
from hanoi_pages.sources.overlay import SOURCE_DIRECTORIES, decode_text

CONFIG_FILE = Path("hanoi.toml")
# Other words in the name of a file that was meant to be CONFIG_FILE.
CONFIG_STEMS = ("hanoipages", "hanoitoml", "config", "settings")
CONFIG_SUFFIXES = (
    "toml",
    "txt",
    "rtf",
    "json",
    "docx",
    "odt",
    "md",
    "ini",
    "cfg",
    "conf",
    "yaml",
    "pages",
    "copy",
)
MAX_TOWER_DISKS = 15
MAX_SEED = 999_999_999
# Advice for common syntax errors, by a pattern that matches the invalid line.
TOML_ADVICE = {
    r"^[^\"']*\xa0": "It has a no-break space, as pasted text may: type that space again.",
    "^```": "Leave out the ``` lines round a pasted example.",
    r"=\s*[“”‘’„«]": 'Put text between "straight quotes": a word processor has curled these.',
    r"=\s*'.*'.*'": 'Text with an apostrophe needs "double quotes" round it.',
    r'=\s*".*\\': "Put text between 'single quotes' to keep its backslashes as typed.",
    r'=\s*".*".*"': "Text with quotation marks needs 'single quotes' round it.",
    r"(?i)=\s*(true|false|yes|no)\s*$": "Write true or false, in small letters.",
    "": 'Write each line as name = "text", with the quotes.',
}


@dataclass(frozen=True)
class Settings:
    day: date
    title: str = "Tower of Hanoi"
    header: str = ""
    base_url: str = ""
    disks: tuple[int, ...] = tuple(range(3, 11))
    # Empty for a site with no PDFs.
    paper: tuple[str, ...] = tuple(PAPERS)
    seed: int = 1
    class_set_size: int = 32
    # False for a site for pupils, with no keys or plans.
    keys: bool = True
    publish: tuple[str, ...] = ()
    languages: tuple[str, ...] = (ENGLISH,)
    # Patterns of the names of shelves, handouts and reading pages.
    exclude: tuple[str, ...] = ()
    # A path within content/.
    logo: str = ""
    # Always #rrggbb, so it is safe to put in a style sheet.
    accent_color: str = ""


def load_settings(config: Path | None, flags: Mapping[str, object], no_pdf: bool) -> Settings:
    """`flags` has the keys of the file, with None for a flag that was not given."""
    if not config and (misnamed := find_misnamed_config_files()):
        action = "Move its settings into" if CONFIG_FILE.exists() else "Rename it to"
        raise InputError(
            f"{misnamed[0]} looks like a settings file, but would not be read. {action} "
            f"{CONFIG_FILE.resolve()}, or name it with --config."
        )
    values: dict[str, Any] = {}
    if config or CONFIG_FILE.exists():
        values = _read_config_file(config or CONFIG_FILE)
    values |= parse_flags(flags)
    if no_pdf:
        values["paper"] = ()
    return Settings(day=_get_build_date(), **values)


def find_misnamed_config_files() -> list[Path]:
    """Files such as hanoi.toml.txt, Hanoi.toml or content/hanoi.toml, which set a known key."""
    paths = (path for name in (".", *SOURCE_DIRECTORIES) for path in sorted(Path(name).glob("*")))
    return [
        path
        for path in paths
        if _resembles_config_name(path.name)
        and path.is_file()
        and not (CONFIG_FILE.exists() and CONFIG_FILE.samefile(path))
        and _contains_setting(path)
    ]


def _resembles_config_name(name: str) -> bool:
    """Not hanoi-pupils.toml or hanoi.toml.bak, which the user has named so on purpose."""
    stem, *suffixes = re.findall(r"[^\W\d_]+", name.lower().removeprefix("copy of ")) or [""]
    # Beside hanoi.toml, "hanoi (1).toml" and "hanoi - Copy.toml" are backups.
    if CONFIG_FILE.exists() and re.search(r"(?i)\d|copy", name):
        return False
    is_similar = get_close_matches(stem, ["hanoi"], cutoff=0.7) or stem in CONFIG_STEMS
    return bool(is_similar) and all(
        get_close_matches(s, CONFIG_SUFFIXES, cutoff=0.75) for s in suffixes
    )


def _contains_setting(path: Path) -> bool:
    with path.open("rb") as file:
        text = file.read(2**16).decode("ascii", "ignore").replace("\0", "").replace("-", "_")
    assignment = (
        rf"(?im)(^|\\\w+ )[\s{{\"]*({'|'.join(PARSERS)})\"?\s*[=:]"  # RTF has control words
    )
    return path.suffix.lower() in (".docx", ".odt") or bool(re.search(assignment, text))


def parse_flags(flags: Mapping[str, object]) -> dict[str, object]:
    given = {key: value for key, value in flags.items() if value is not None}
    flag_names = {key: key.replace("_", "-").replace("languages", "language") for key in given}
    return {key: _parse_setting(key, given[key], f"--{flag_names[key]}") for key in given}


def _read_config_file(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(decode_text(path.read_bytes(), path))
    except tomllib.TOMLDecodeError as error:
        line = error.doc.split("\n")[error.lineno - 1]
        advice = next(text for pattern, text in TOML_ADVICE.items() if re.search(pattern, line))
        raise InputError(f"{path}: {error}. {advice}") from None
    values = {}
    for raw_key, value in table.items():
        key = raw_key.lower().replace("-", "_").replace("colour", "color")
        if key not in PARSERS:
            raise InputError(
                f"{path}: unknown key {raw_key!r}. The keys are {format_list(PARSERS)}."
            )
        if key in values:
            raise InputError(f"{path}: {key} is set twice.")
        values[key] = _parse_setting(key, value, f"{path}: {raw_key}")
    return values


def _parse_setting(key: str, value: object, location: str) -> object:
    value_type, parse = PARSERS[key]
    if isinstance(value, str) and value_type in (int, bool):
        expected = "true or false" if value_type is bool else "a whole number"
        raise InputError(f"{location}: write {expected}, with no quotes.")
    try:
        return parse(msgspec.convert(value, value_type))
    except ValueError as error:
        raise InputError(f"{location}: {error}.") from None


def _get_build_date() -> date:
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    if not epoch:
        return datetime.now(UTC).date()
    if not re.fullmatch(r"[0-9]{1,11}", epoch):
        raise InputError(f"SOURCE_DATE_EPOCH must be a number of seconds, not {epoch!r}.")
    return datetime.fromtimestamp(int(epoch), UTC).date()


def _parse_line(text: str, min_length: int, max_length: int) -> str:
    text = text.strip()
    if re.search(r"[\x00-\x1f\x7f]", text):
        raise ValueError("must be one line; use 'single quotes' to keep backslashes as typed")
    if not min_length <= len(text) <= max_length:
        raise ValueError(f"must have {min_length} to {max_length} characters, not {len(text)}")
    return text


def _parse_base_url(url: str) -> str:
    parts = urlsplit(url)
    is_http_url = parts.scheme in ("http", "https") and parts.hostname and not parts.username
    if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", url):
        raise ValueError(f"{url!r} needs https:// in front")
    if url and (not is_http_url or re.search(r'[\s?#"<>\\]', url)):
        raise ValueError(f"{url!r} is not an address such as https://example.org/hanoi/")
    path = quote(parts.path.rstrip("/"), safe="/%&+,;=@:!$'()*") + "/"
    return url and parts._replace(netloc=parts.netloc.encode("idna").decode(), path=path).geturl()


def _parse_patterns(spec: str | list[str]) -> tuple[str, ...]:
    raw_patterns = [spec] if isinstance(spec, str) else spec
    patterns = [
        re.sub(r"[\\/]+", "/", raw.strip()).removeprefix("content/") for raw in raw_patterns
    ]
    for pattern in patterns:
        if not pattern or PureWindowsPath(pattern).anchor or ".." in pattern.split("/"):
            raise ValueError(f"{pattern!r} is not a path within content/, such as downloads/*")
    return tuple(patterns)


def _parse_names(spec: str | list[str]) -> tuple[str, ...]:
    names = spec.split(",") if isinstance(spec, str) else spec
    return tuple(name.strip() for name in names if name.strip())


def _parse_logo(path: str) -> str:
    if path and not IMAGE_SUFFIX.search(path.strip()):
        raise ValueError(f"{path!r} is not a PNG, JPEG or SVG file, such as logo.png")
    return path and _parse_patterns(path.removeprefix("./"))[0]


def _parse_color(text: str) -> str:
    from tinycss2.color3 import RGBA, parse_color  # slow to import

    color = parse_color(text) or parse_color(f"#{text}")
    if text and not (isinstance(color, RGBA) and color.alpha == 1):
        raise ValueError(f'{text!r} is not a colour such as "#7b1e3a" or "maroon"')
    return text and "#" + bytes(round(255 * min(max(value, 0), 1)) for value in color[:3]).hex()


def parse_tower_sizes(spec: str | int | list[int]) -> tuple[int, ...]:
    text = ",".join(map(str, spec)) if isinstance(spec, list) else str(spec)
    sizes: set[int] = set()
    for part in text.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,3})\s*(?:[-–]\s*([0-9]{1,3})\s*)?", part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= first <= last <= MAX_TOWER_DISKS:
            raise ValueError(
                f"{text!r} is not 1 to {MAX_TOWER_DISKS} disks, as in 5, 3-10 or 3,5,8-12"
            )
        sizes.update(range(first, last + 1))
    return tuple(sorted(sizes))


def _parse_papers(spec: str | list[str]) -> tuple[str, ...]:
    text = spec if isinstance(spec, str) else ",".join(spec)
    names = {name.strip().lower() for name in text.split(",")}
    if not names <= set(PAPERS):
        raise ValueError(f"{text!r} is not a paper; the papers are {format_list(PAPERS)}")
    return tuple(paper for paper in PAPERS if paper in names)


def _parse_languages(spec: str | list[str]) -> tuple[str, ...]:
    text = spec if isinstance(spec, str) else ",".join(spec)
    return tuple(dict.fromkeys(map(normalize_language_code, text.split(","))))


def _check_range(value: int, minimum: int, maximum: int) -> int:
    if not minimum <= value <= maximum:
        raise ValueError(f"must be from {minimum} to {maximum:,}, not {value}")
    return value


# For each key: its TOML type, and the function that validates and normalizes its value.
PARSERS: dict[str, tuple[Any, Callable[[Any], object]]] = {
    "title": (str, partial(_parse_line, min_length=1, max_length=60)),
    "header": (str, partial(_parse_line, min_length=0, max_length=100)),
    "base_url": (str, _parse_base_url),
    "disks": (str | int | list[int], parse_tower_sizes),
    "paper": (str | list[str], _parse_papers),
    "seed": (int, partial(_check_range, minimum=0, maximum=MAX_SEED)),
    "class_set_size": (int, lambda size: _check_range(size, 1, get_max_set_size())),
    "keys": (bool, bool),
    "publish": (str | list[str], _parse_patterns),
    "languages": (str | list[str], _parse_languages),
    "exclude": (str | list[str], _parse_names),
    "logo": (str, _parse_logo),
    "accent_color": (str, _parse_color),
}
