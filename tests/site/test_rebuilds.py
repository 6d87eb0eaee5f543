"""An incremental build equals a clean build, and skips unchanged work."""

import json
import os
import shutil
import sys
from unittest.mock import patch

import pytest

from hanoi_pages.build import context
from tests.support import pdfs
from tests.support.running import (
    MINIMAL,
    ROOT,
    SMALL,
    build_site,
    copy_project,
    get_error_message,
    run_build,
    run_cli,
    take_snapshot,
    write_file,
)

# Options that build one artifact of each type.
SAMPLE = [
    *("--disks", "3", "--paper", "a4"),
    *(
        f"--only={glob}"
        for glob in ("[hi6]*.html", "static/css/*", "data/3-*", "*/3-disks-worksheet.*")
    ),
]
COPIED_PROGRAM = {"command": [sys.executable, "build.py"]}
BOLD = "templates/print/fonts/SourceSans3-Bold.ttf"


def create_edit(name, old, new):
    def apply_edit(project):
        path, times = project / name, (project / name).stat()
        assert old in path.read_text()
        write_file(path, path.read_text().replace(old, new))
        os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))

    return apply_edit


CHANGES = {
    "content": create_edit("content/parts/rules.md", "Never", "NEVER"),
    "heading": create_edit("content/history.md", "# History and", "# History or"),
    "new page": lambda project: write_file(project / "content/ours.md", "# Ours"),
    "template": create_edit("templates/macros/drawing.html", "#ddd", "#eee"),
    "shared css": create_edit("templates/static/css/sheet/tables.css", "1.9em", "1.8em"),
    "print css": create_edit("templates/print/css/page.css", "6.5pt", "6pt"),
    "font": lambda project: shutil.copy(project / BOLD.replace("Bold", "It"), project / BOLD),
    "setting": lambda project: write_file(project / "hanoi.toml", 'header = "7B"'),
    # Python would keep its bytecode for a file of the same time and size.
    "code": create_edit("generator/hanoi_pages/figures/boards.py", "HEIGHT = 2.4", "HEIGHT = 3.25"),
    "pdf code": create_edit("generator/hanoi_pages/pdf/adapter/writer.py", "/None", "/AppDefault"),
}


@pytest.fixture(scope="module")
def built_project(tmp_path_factory):
    return build_site(copy_project(tmp_path_factory.mktemp("project")), *SAMPLE).parent


@pytest.fixture
def project(built_project, tmp_path):
    return shutil.copytree(built_project, tmp_path / "project")


@pytest.mark.parametrize("change", CHANGES)
def test_rebuild_equals_clean_build(project, change):
    # Only a subprocess runs the project's copy of the code.
    options = COPIED_PROGRAM if change.endswith("code") else {}
    before = take_snapshot(project / "output")
    CHANGES[change](project)
    rebuilt = take_snapshot(build_site(project, *SAMPLE, **options))
    shutil.rmtree(project / "output")
    assert rebuilt == take_snapshot(build_site(project, *SAMPLE, **options))
    assert [path for path in before if before[path] != rebuilt[path] and path[0] != "."]


def test_deleted_output_is_rebuilt(project):
    before = take_snapshot(project / "output")
    shutil.rmtree(project / "output/pdf")
    (project / "output/index.html").unlink()
    assert take_snapshot(build_site(project, *SAMPLE)) == before


def test_included_style_sheet_invalidates_page(tmp_path):
    write_file(tmp_path / "templates/screen/play.html", '{% include "static/ours.css" %}')
    for text in "first", "second":
        write_file(tmp_path / "templates/static/ours.css", text)
        assert (build_site(tmp_path, "--only", "play.html") / "play.html").read_text() == text


def test_date_invalidates_pages(project, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800000000")
    output = build_site(project, *SAMPLE)
    assert "15 January 2027" in (output / "64-disks.html").read_text()


def test_unchanged_pdfs_skip_layout(site, tmp_path):
    """Importing WeasyPrint raises here, so any PDF layout would fail the build."""
    shutil.copytree(site, tmp_path / "output")
    write_file(tmp_path / "libraries/weasyprint.py", "raise OSError")
    write_file(tmp_path / "content/play.md", "# Play\n\nReworded.")
    write_file(tmp_path / "content/teachers.md", '{% include "teachers.md" %}')
    write_file(tmp_path / "templates/screen/sections.html", '{% include "screen/sections.html" %}')
    output = build_site(tmp_path, env={"PYTHONPATH": str(tmp_path / "libraries")})
    before, after = take_snapshot(site), take_snapshot(output)
    changed = {path for path in after if before[path] != after[path]}
    assert changed == {
        *("play.html", "search-index.js", "offline-bundle.bin", "service-worker.js"),
        *("hanoi-offline.zip", ".hanoi-pages/record.json"),
    }


def test_indirect_include_invalidates_page(tmp_path):
    files = {
        "listed.md": '# Listed\n\n{% include ["absent.md", "parts/motto.md"] ignore missing %}',
        "parts/shared.md": '{% set motto %}{% include "parts/motto.md" %}{% endset %}',
        "one.md": '{% import "parts/shared.md" as shared %}\n# One\n\n{{ shared.motto }}',
        "two.md": '{% import "parts/shared.md" as shared %}\n# Two\n\n{{ shared.motto }}',
    }
    for name, text in files.items():
        write_file(tmp_path / "content" / name, text)
    pages = "listed", "one", "two"
    for motto in "Be bold", "Be kind":
        write_file(tmp_path / "content/parts/motto.md", motto)
        output = build_site(tmp_path, *SMALL, *(f"--only={name}.html" for name in pages))
        assert all(motto in (output / f"{n}.html").read_text() for n in pages)


def test_library_version_invalidates_pdfs(project):
    write_file(project / "libraries/tinycss2-99.dist-info/METADATA", "Name: tinycss2\nVersion: 99")
    write_file(project / "libraries/weasyprint.py", "raise OSError")
    result = run_cli(*SAMPLE, cwd=project, env={"PYTHONPATH": "libraries"}, **COPIED_PROGRAM)
    assert "Pango" in get_error_message(result, 1), "the PDF cache was not invalidated"


def test_only_leaves_no_dead_link_after_a_page_is_renamed(tmp_path):
    write_file(tmp_path / "content/club.md", "# Club")
    build_site(tmp_path, *MINIMAL)
    write_file(tmp_path / "content/chess.md", "# Chess\n\n[Rules](rules.txt)")
    write_file(tmp_path / "content/rules.txt", "Touch, move.")
    (tmp_path / "content/club.md").unlink()
    output = build_site(tmp_path, *MINIMAL, "--only", "index.html")
    assert "chess.html" in (output / "index.html").read_text()
    assert {"chess.html", "rules.txt", "club.html"} <= take_snapshot(output).keys()


def test_an_unchanged_pages_links_are_checked_without_parsing_it(tmp_path):
    write_file(tmp_path / "content/club.md", "# Club\n\n[Rules](chess.md#rules)")
    write_file(tmp_path / "content/chess.md", "# Chess\n\n## Rules")
    build_site(tmp_path, *MINIMAL)
    write_file(tmp_path / "content/chess.md", "# Chess\n\n## Laws")
    with patch.object(context, "extract_links", wraps=context.extract_links) as spy:
        message = get_error_message(run_build(tmp_path, *MINIMAL), 1)
    assert "club.md: the link to 'chess.html#rules' points to no heading" in message
    paths = {call.args[0] for call in spy.call_args_list}
    assert paths & {"chess.html", "club.html"} == {"chess.html"}


def test_page_does_not_depend_on_link_target(site):
    files = json.loads((site / ".hanoi-pages/record.json").read_text())["files"]
    assert "(play.md)" in (ROOT / "content/questions.md").read_text()
    source_names = files["questions.html"]["made"]["sources"]
    assert "content/questions.md" in source_names
    assert "content/play.md" not in source_names


def test_a_pack_is_rebuilt_if_an_item_changes_and_its_cover_does_not(tmp_path):
    for word in "Apples", "Pears":
        for name in "first", "second":
            text = f"---\nshelf: club\n---\n# Club\n\n{word} in the {name} sheet."
            write_file(tmp_path / f"content/worksheets/{name}.md", text)
        output = build_site(tmp_path, "--jobs", "1", "--only", "pdf/a4/pack-club.pdf")
        assert f"{word} in the first" in pdfs.read_text(output / "pdf/a4/pack-club.pdf")
