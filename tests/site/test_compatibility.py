"""Files from release 1.0 still open."""

import json
from hashlib import sha256

from hanoi_pages.config import load_settings
from tests.support.running import MINIMAL, build_site, take_snapshot, write_file

CONFIG = """title = "Maths club"
header = "Year 8"
base_url = "https://example.org/hanoi/"
disks = "3-5"
paper = "letter"
seed = 7
class_set_size = 28
keys = false
publish = ["downloads/*"]
languages = ["en", "es"]
"""


def test_config_file(tmp_path):
    write_file(tmp_path / "hanoi.toml", CONFIG)
    settings = vars(load_settings(tmp_path / "hanoi.toml", {}, no_pdf=False))
    expected = {
        "title": "Maths club",
        "header": "Year 8",
        "base_url": "https://example.org/hanoi/",
        "disks": (3, 4, 5),
        "paper": ("letter",),
        "seed": 7,
        "class_set_size": 28,
        "keys": False,
        "publish": ("downloads/*",),
        "languages": ("en", "es"),
    }
    assert {key: settings[key] for key in expected} == expected


def test_output_directory_with_format_1_manifest(tmp_path, minimal_site):
    cache_key = {"key": "0" * 64, "sources": ["content/index.md"]}
    entry = {"sha256": sha256(b"old").hexdigest(), "made": cache_key}
    pdf_entry = entry | {"printed": cache_key, "untranslated": ["0123abcd"]}
    files, replacing = {"index.html": entry, "pdf/a4/mat.pdf": pdf_entry}, {"gone.html": entry}
    manifest = {"format": 1, "files": files, "replacing": replacing}
    write_file(tmp_path / "output/.hanoi-pages/record.json", json.dumps(manifest))
    for path in files | replacing:
        write_file(tmp_path / "output" / path, "old")
    assert take_snapshot(build_site(tmp_path, *MINIMAL)) == take_snapshot(minimal_site)
