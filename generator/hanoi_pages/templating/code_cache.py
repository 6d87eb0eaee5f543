"""Caches compiled templates: all of them in memory, and the built-in ones on disk too."""

import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from jinja2 import Environment, FileSystemBytecodeCache

from hanoi_pages.sources.fingerprints import compute_fingerprint, compute_program_fingerprint

# The built-in templates are part of the program, so their bytecode is beside its modules'.
BYTECODE_DIRECTORY = Path(cache_from_source(__file__)).parent


class TemplateSource(NamedTuple):
    """All that a template's code depends on. A layout is translated as it runs, not before."""

    name: str
    text: str
    # These two are only for Markdown, whose `text` is translated from `original_language`.
    original_language: str = ""
    on_sheet: bool = False


type Compiler = Callable[[Environment, TemplateSource], CodeType]

# Shared by all languages, and by the successive builds of a preview.
_CODE_BY_SOURCE: dict[TemplateSource, CodeType] = {}


def load_code(
    environment: Environment, source: TemplateSource, compile_source: Compiler, disk_key: str | None
) -> CodeType:
    """`disk_key` names a file that holds the latest code for that key. None keeps it off disk."""
    if source not in _CODE_BY_SOURCE:
        _CODE_BY_SOURCE[source] = (
            _load_bytecode(environment, source, compile_source, disk_key)
            if disk_key
            else compile_source(environment, source)
        )
    return _CODE_BY_SOURCE[source]


def _load_bytecode(
    environment: Environment, source: TemplateSource, compile_source: Compiler, disk_key: str
) -> CodeType:
    disk_cache = FileSystemBytecodeCache(str(BYTECODE_DIRECTORY))
    checksum = compute_fingerprint(compute_program_fingerprint(), source)
    bucket = disk_cache.get_bucket(environment, disk_key, None, checksum)
    if bucket.code is None:
        bucket.code = compile_source(environment, source)
        if not sys.dont_write_bytecode:
            with suppress(OSError):  # The installation may be read-only.
                disk_cache.set_bucket(bucket)
    return bucket.code
