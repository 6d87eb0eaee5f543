"""The commands that create files in a school's directory."""

from pathlib import Path

import pytest

from hanoi_pages.cli import run_command
from hanoi_pages.config import load_settings
from tests.support.running import ROOT, build_site, get_text, read_page, take_snapshot, write_file


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_init_creates_a_site_that_builds(tmp_path, capsys):
    assert run_command(["init", "maths/hanoi"]) == 0
    assert "hanoi-pages serve" in capsys.readouterr().out
    output = build_site(tmp_path / "maths/hanoi", "--only", "club.html", "--only", "example-*.html")
    assert "1,023 moves" in get_text(read_page(output / "club.html").body)
    assert "which makes 31" in get_text(read_page(output / "example-key.html").body)
    assert "/output/" in (output.parent / ".gitignore").read_text().split()


def test_init_overwrites_nothing(tmp_path):
    write_file(tmp_path / "hanoi.toml", "seed = 7")
    (tmp_path / ".gitignore").symlink_to("absent")
    assert run_command(["init"]) == 0
    assert (tmp_path / "hanoi.toml").read_text() == "seed = 7"
    assert not (tmp_path / "absent").exists()


def test_commented_settings_are_valid():
    run_command(["init"])
    lines = [line for line in Path("hanoi.toml").read_text().splitlines() if " = " in line]
    Path("hanoi.toml").write_text("\n".join(line.removeprefix("# ") for line in lines))
    assert load_settings(None, {}, no_pdf=False).accent_color == "#7b1e3a"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("lesson-middle-homework", "content/lessons/middle-homework.md"),
        ("lesson-middle-homework.md", "content/lessons/middle-homework.md"),
        ("Lesson-Middle-Plan", "content/lessons/middle-plan.md"),
        ("5-disks-worksheet", "content/worksheets/small.md"),
        ("https://example.org/hanoi/es/5-disks-key.html#present", "content/worksheets/small.md"),
        ("output\\pdf\\a4\\9-disks-worksheet-large.pdf", "content/worksheets/large.md"),
        ("https://example.org/hanoi/", "content/index.md"),
        ("5-disks.html", "content/parts/solution.md"),
        ("four-pegs", "content/four-pegs.md"),
        ("four-pegs-worksheet", "content/worksheets/four-pegs.md"),
        ("cutouts", "content/parts/cutouts.md"),
        ("index.html", "content/index.md"),
        ("screen/index.html", "templates/screen/index.html"),
        ("templates/print/base.html", "templates/print/base.html"),
        ("custom.css", "templates/static/css/custom.css"),
    ],
)
def test_copy_puts_the_source_where_it_overrides(tmp_path, name, source):
    assert run_command(["copy", name]) == 0
    assert list(take_snapshot(tmp_path)) == [source]
    assert Path(source).read_bytes() == (ROOT / source).read_bytes()


def test_copy_names_the_other_outputs_and_overwrites_nothing(capsys):
    run_command(["copy", "5-disks-worksheet"])
    assert "3-disks-worksheet" in capsys.readouterr().out
    Path("content/worksheets/small.md").write_text("# Edited")
    assert run_command(["copy", "3-disks-key"]) == 1
    assert Path("content/worksheets/small.md").read_text() == "# Edited"


@pytest.mark.parametrize(
    ("name", "suggestion"),
    [
        ("midle-homework", "lesson-middle-homework"),
        ("base.html", "templates/screen/base.html"),
        ("../pyproject.toml", "lists the names"),
    ],
)
def test_copy_suggests_near_names(tmp_path, capsys, name, suggestion):
    assert run_command(["copy", name]) == 2
    assert suggestion in capsys.readouterr().err
    assert take_snapshot(tmp_path) == {}


def test_copy_without_a_name_lists_the_names(capsys):
    assert run_command(["copy"]) == 0
    assert {"history", "templates/screen/base.html"} <= set(capsys.readouterr().out.split())
