"""docs/reference.md lists exactly the public names that the code defines."""

import re
from dataclasses import fields

import pytest
from jinja2 import Environment, nodes, pass_context
from jinja2.defaults import DEFAULT_NAMESPACE

from hanoi_pages.config import Settings
from hanoi_pages.i18n.translator import Translator
from hanoi_pages.site.locales import Language
from hanoi_pages.sources import front_matter
from hanoi_pages.templating import globals as template_globals
from hanoi_pages.templating.filters import create_public_filters
from tests.sheets.conftest import SETTINGS
from tests.support.running import ROOT

REFERENCE = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
MACROS = ROOT / "templates/macros"
# What the renderer and the handout pass to layouts, beside the globals.
LAYOUT_VARIABLES = {
    "description_of",
    "get_logo",
    "handout",
    "page_count",
    "path",
    "read_outline",
    "reading_pages",
    "text",
    "title_of",
    "wording",
}


def read_rows(heading):
    """Yield (name, parameters, second cell) for each name in a table's first column."""
    section = REFERENCE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    for first_cell, second_cell in re.findall(r"^\| (`.*?) \| (.*?) \|", section, re.MULTILINE):
        for name, parameters in re.findall(r"`([\w.]+)(?:\((.*?)\))?`", first_cell):
            yield name, parameters, second_cell


def read_names(heading):
    return {name for name, _, _ in read_rows(heading)}


def parse_template(path):
    return Environment(extensions=["jinja2.ext.do"]).parse(path.read_text(encoding="utf-8"))


def find_exported_names(path):
    """The macros that a file defines or re-exports, less those in its "Layout only" comment."""
    tree = parse_template(path)
    names = {macro.name for macro in tree.find_all(nodes.Macro)}
    if not names:
        names = {name.name for name in tree.find_all(nodes.Name) if name.ctx == "store"}
    layout_only = re.findall(r"\{# Layout only: (.*) #\}", path.read_text(encoding="utf-8"))
    return {name for name in names if name[0] != "_"} - set(", ".join(layout_only).split(", "))


def test_settings():
    assert read_names("Settings") == {field.name for field in fields(Settings)} - {"day"}


def test_front_matter_fields():
    assert read_names("Front matter") == set(front_matter.FIELDS)


def test_functions_and_values(render_custom, monkeypatch):
    arguments = SETTINGS, Language("en"), Translator("en", {})
    visible = set()
    record = pass_context(lambda context: visible.update(context.get_all()) or "")
    monkeypatch.setitem(template_globals.LAYOUT_GLOBALS, "record_names", record)
    render_custom("{{ record_names() }}")
    public = set(template_globals.create_public_globals(*arguments))
    variables = visible - set(template_globals.create_globals(*arguments)) - set(DEFAULT_NAMESPACE)
    variables -= LAYOUT_VARIABLES | find_exported_names(MACROS / "kit.html")
    # shared/sheet.html sets these for itself.
    variables -= {"words", "version", "letter"}
    assert read_names("Functions and values") == public | {n for n in variables if n[0] != "_"}


def test_filters():
    assert read_names("Filters") == set(create_public_filters(Translator("en", {})))


def test_kit_macros():
    assert read_names("Kit macros") == find_exported_names(MACROS / "kit.html")


def test_importable_macros():
    paths = [path for path in MACROS.glob("*.html") if path.stem not in ("kit", "scripts")]
    assert {(file, name) for name, _, file in read_rows("Importable macros")} == {
        (path.name, name) for path in paths for name in find_exported_names(path)
    }


@pytest.mark.parametrize("heading", ["Kit macros", "Importable macros"])
def test_macro_parameters(heading):
    signatures = {
        (macro.name, ", ".join(parameter.name for parameter in macro.args))
        for path in MACROS.rglob("*.html")
        for macro in parse_template(path).find_all(nodes.Macro)
    }
    documented = {(name, text) for name, text, _ in read_rows(heading) if "…" not in text}
    assert documented
    assert documented - signatures == set()


def test_blocks():
    assert {(directory, name) for name, _, directory in read_rows("Blocks")} == {
        (f"{path.parent.name}/", block.name)
        for path in (ROOT / "templates").rglob("*.html")
        for block in parse_template(path).find_all(nodes.Block)
    }
