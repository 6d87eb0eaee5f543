"""Digests of values, and of the program itself, for cache keys."""

from functools import cache
from importlib.metadata import version

import msgspec

from hanoi_pages.sources.discovery import scan_directories
from hanoi_pages.sources.overlay import PACKAGE_ROOT, compute_digest

# The libraries that can change an artifact's bytes.
LIBRARIES = (
    *("jinja2", "markupsafe", "markdown", "markdown-it-py", "pygments", "pyyaml", "selectolax"),
    *("weasyprint", "cssselect2", "tinycss2", "tinyhtml5", "webencodings", "pyphen", "pydyf"),
    *("babel", "fonttools", "pillow", "pypdfium2", "av", "filetype", "mdit-py-plugins"),
    "pikepdf",
    *("latex2mathml", "ziamath", "ziafont"),
)


def compute_fingerprint(*values: object) -> str:
    return compute_digest(msgspec.json.encode(values))


@cache
def compute_program_fingerprint() -> str:
    """The fingerprint of this package's code and of the versions of LIBRARIES."""
    # In a wheel, content/ and its example programs are inside the package too.
    subpackages = [path.parent.name for path in PACKAGE_ROOT.glob("*/__init__.py")]
    modules = [
        *((path.name, path) for path in PACKAGE_ROOT.glob("*.py")),
        *scan_directories(PACKAGE_ROOT, subpackages),
    ]
    module_digests = sorted(
        (name, compute_digest(path.read_bytes())) for name, path in modules if name.endswith(".py")
    )
    return compute_fingerprint(module_digests, [version(library) for library in LIBRARIES])
