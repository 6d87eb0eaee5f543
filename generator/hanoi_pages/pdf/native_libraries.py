"""The system's libraries that shape and embed text. A PDF's bytes depend on their versions."""

import ctypes
from contextlib import suppress
from functools import cache

# Each library's name, with the function that gives its version. The subsetter has HarfBuzz's.
VERSION_FUNCTIONS = {
    "pango-1.0": "pango_version_string",
    "harfbuzz": "hb_version_string",
    "harfbuzz-subset": "hb_version_string",
}
FILE_NAMES = ("lib{}.so.0", "lib{}.0.dylib", "lib{}-0.dll")


@cache
def get_native_versions() -> list[str]:
    return [
        f"{library} {_read_version(library, function)}"
        for library, function in VERSION_FUNCTIONS.items()
    ]


def _read_version(library: str, function: str) -> str:
    for file_name in FILE_NAMES:
        with suppress(OSError, AttributeError):
            # Mode 0 searches PATH on Windows, where MSYS2 puts the libraries.
            get_version = getattr(ctypes.CDLL(file_name.format(library), winmode=0), function)
            get_version.restype = ctypes.c_char_p
            return str(get_version().decode())
    return "missing"
