"""Which files in content/ are published, and the warnings about the others."""

import os
import re
import shutil
import sys
from urllib.parse import quote
from zipfile import ZipFile

import pytest

from tests.support.offline import HOSTED_FILES
from tests.support.running import (
    COMMAND,
    MINIMAL,
    SMALL,
    build_site,
    copy_project,
    get_error_message,
    run_build,
    run_cli,
    take_snapshot,
    write_file,
)

SECRET = "hunter2"
GIF = b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"


def build_and_check_archive(directory, *arguments, **options):
    """Return the site's paths and stderr. Assert that the zip has those paths and no SECRET."""
    if options:
        result = run_cli(*SMALL, *arguments, cwd=directory, **options)
    else:
        result = run_build(directory, *SMALL, *arguments)
    assert result.returncode == 0, result.stderr
    paths = {
        path for path in take_snapshot(directory / "output") if not path.startswith(".hanoi-pages")
    }
    with ZipFile(directory / "output/hanoi-offline.zip") as archive:
        zipped = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    assert zipped.keys() == paths - {"hanoi-offline.zip", *HOSTED_FILES}
    assert not [name for name, data in zipped.items() if SECRET.encode() in data]
    return paths, result.stderr


@pytest.mark.parametrize("in_a_checkout", [False, True])
def test_unused_files_are_not_published(tmp_path, in_a_checkout):
    options = (
        {"command": [sys.executable, copy_project(tmp_path) / "build.py"]} if in_a_checkout else {}
    )
    private = ["marks.xlsx", "private/notes.txt", "club.md.bak", "data", "parts/spare.md"]
    for name in [*private, "../.env"]:
        write_file(tmp_path / "content" / name, SECRET)
    (tmp_path / "content/settings.txt").symlink_to("../.env")
    paths, stderr = build_and_check_archive(tmp_path, **options)
    assert not paths & {*private, "settings.txt"}
    assert [name for name in [*private, "settings.txt"] if f"content/{name}" not in stderr] == []
    assert len(stderr.splitlines()) == 3, "no built-in file is listed"
    assert run_cli(*SMALL, "--quiet", cwd=tmp_path, **options).stderr == ""


def test_linked_files_are_published(tmp_path):
    files = {
        "club.md": "# Club\n\n[Letter](<my letter.odt?v=2#top>) [Quiz](quiz/start.html)\n\n"
        '<link rel="stylesheet" href="look/club.css">\n\n'
        '<video src="film.bin" poster="still.gif"></video>'
        '<img alt="" srcset="a.gif, b.gif 2x">\n\n'
        '<p style="background: url(tile.gif)">Hello</p>\n\n<!-- [old](old.txt) -->',
        "look/club.css": '@import "more.css"; /* url(../old.txt) */',
        "look/more.css": "@media screen { p { background: URL('../paper.gif') } }",
        "quiz/start.html": '<img src="../from-html.gif" alt="">',
        "unlinked.css": "p { background: url(old.txt) }",
        "old.txt": SECRET,
    }
    used = ["my letter.odt", "film.bin", "still.gif", "a.gif", "b.gif", "tile.gif", "paper.gif"]
    used += ["from-html.gif"]
    for name, text in (files | dict.fromkeys(used, GIF)).items():
        write_file(tmp_path / "content" / name, text)
    paths, stderr = build_and_check_archive(tmp_path, *MINIMAL)
    assert {*used, "look/club.css", "look/more.css", "quiz/start.html"} <= paths
    assert stderr.startswith("Left out content/old.txt and content/unlinked.css:")

    write_file(tmp_path / "content/club.md", "# Club")
    assert not build_and_check_archive(tmp_path, *MINIMAL)[0] & set(used)


def test_publish_setting_adds_unlinked_files(tmp_path):
    named = ["CNAME", ".nojekyll", "downloads/a.txt", "downloads/deep/read-me.md"]
    for name in named:
        write_file(tmp_path / "content" / name, "public")
    for name in "downloads/.env", "downloads/Thumbs.db", "other.txt":
        write_file(tmp_path / "content" / name, SECRET)
    write_file(tmp_path / "content/worksheets/mine.md", "# Mine")
    patterns = ["CNAME", ".nojekyll", r"content\downloads\*", "*/*.md", "typo"]
    write_file(tmp_path / "hanoi.toml", f"publish = {patterns}")
    paths, stderr = build_and_check_archive(tmp_path)
    assert set(named) <= paths
    assert "worksheets/mine.md" not in paths
    assert "typo, which matches nothing" in stderr


def test_drafts_are_excluded(tmp_path):
    draft = f"---\nDraft: true\n---\n# {SECRET}\n\n[Marks](marks.txt) {{{{ unfinished"
    for name in "club.md", "history.md", "worksheets/new.md", "private/ideas.md":
        write_file(tmp_path / "content" / name, draft)
    write_file(tmp_path / "content/marks.txt", SECRET)
    paths, stderr = build_and_check_archive(tmp_path)
    assert not paths & {"club.html", "new-worksheet.html"}
    assert "content/history.md: it is a draft, so the built-in one stands in" in stderr

    write_file(tmp_path / "content/news.md", "[Soon](club.md)")
    result = run_build(tmp_path, *SMALL, "--only", "news.html")
    assert "content/club.md, which is a draft" in get_error_message(result, 1)


def test_special_files_are_excluded(tmp_path):
    write_file(tmp_path / "pictures/a.gif", "")
    write_file(tmp_path / "content" / os.fsdecode(b"caf\xe9.md"), "# Café")
    os.mkfifo(tmp_path / "content/pipe.md")
    (tmp_path / "content/pictures").symlink_to("../pictures")
    (tmp_path / "content/loop").symlink_to("loop")
    (tmp_path / "content/gone.md").symlink_to("nowhere")
    _, stderr = build_and_check_archive(tmp_path, *MINIMAL)
    assert len(stderr.splitlines()) == 5
    assert "content/caf?.md: it has a name that is not UTF-8" in stderr

    write_file(tmp_path / "content/club.md", "![A](pictures/a.gif)")
    assert "which is a link to a folder" in get_error_message(
        run_build(tmp_path, *MINIMAL, "--only", "club.html"), 1
    )


def test_attachment_cannot_replace_directory(tmp_path):
    write_file(tmp_path / "content/data", "1 2 3")
    write_file(tmp_path / "content/club.md", "[Ours](data)")
    assert "content/data has the name of a folder" in get_error_message(
        run_build(tmp_path, *SMALL, "--only", "club.html"), 1
    )


def test_no_keys_excludes_answers(tmp_path):
    sheet = "# Mine\n\n## Why?\n\n{% call lines(2) %}" + SECRET + " [Proof](proof.txt){% endcall %}"
    write_file(tmp_path / "content/lessons/mine.md", sheet)
    write_file(tmp_path / "content/lessons/mine-plan.md", SECRET)
    write_file(tmp_path / "content/proof.txt", SECRET)
    assert (build_site(tmp_path, *SMALL, "--only", "lesson-mine-*") / "proof.txt").exists()
    paths, _ = build_and_check_archive(tmp_path, "--no-keys")
    assert "lesson-mine-worksheet.html" in paths
    assert not [path for path in paths if path.endswith(("-key.html", "-plan.html"))]

    write_file(tmp_path / "hanoi.toml", "keys = false")
    for pattern in "*-key.*", "*-plan.*":
        assert "matches no file" in get_error_message(run_build(tmp_path, "--only", pattern), 2)
    write_file(tmp_path / "content/club.md", "[Answers](3-disks-key.html)")
    assert "this site has no keys" in get_error_message(
        run_build(tmp_path, *SMALL, "--only", "club.html"), 1
    )


def test_a_large_file_is_streamed(tmp_path):
    (tmp_path / "content").mkdir()
    with (tmp_path / "content/archive.bin").open("wb") as file:
        file.truncate(220 * 2**20)
    measure_peak_memory = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", measure_peak_memory, *COMMAND]
    for title in "First", "Second":
        write_file(tmp_path / "content/club.md", f"# {title}\n\n[Data](archive.bin)")
        assert int(run_cli(*MINIMAL, "--quiet", cwd=tmp_path, command=command).stdout) < 200 * 1024
    assert (tmp_path / "output/hanoi-offline.zip").stat().st_size > 220 * 2**20
    shutil.rmtree(tmp_path)


def test_wildcard_withholds_copies_of_sources(tmp_path):
    plan = f"# Plan\n\nStart with three disks.\n\nThe answer is {SECRET}.\n"
    backups = ["f.md.bak", "f.md.txt", "f.MD.orig", "f.bak", "f.md.1", ".f.md.swp", "es.po"]
    files = dict.fromkeys([*backups, "worksheets/f.old", "assignment/answers/extra.py"], SECRET) | {
        "worksheets/f.md": "# Friday",
        "worksheets/f-plan.md": plan,
        "notes.txt": (plan + "A new line.").encode("utf-16"),
        "old/sheet.txt": f'{{{{ blank("{SECRET}") }}}}',
        "translations/es.txt": f'msgid "Answer"\nmsgstr "{SECRET}"',
    }
    public = {"letter.txt": "Dear parents", "exact.bak": "Named in full", "f.csv": "1,2"}
    for name, content in (files | public).items():
        write_file(tmp_path / "content" / name, content)
    write_file(tmp_path / "hanoi.toml", 'keys = false\npublish = ["*", ".*", "exact.bak"]')
    paths, stderr = build_and_check_archive(tmp_path)
    assert paths & (files | public).keys() == public.keys()
    assert re.search(r"content/f\.md\.bak.*may hold answers", stderr)


@pytest.mark.parametrize("name", ["notes.", "a /b.txt", "nul.txt", "Com1/a.txt", "a|b.txt"])
@pytest.mark.parametrize("is_linked", [False, True])
def test_path_invalid_on_windows_is_refused(tmp_path, name, is_linked):
    write_file(tmp_path / "content" / name, "text")
    write_file(tmp_path / "content/club.md", f"[Notes]({quote(name)})" if is_linked else "# Club")
    write_file(tmp_path / "hanoi.toml", "" if is_linked else 'publish = ["*"]')
    message = get_error_message(run_build(tmp_path, *SMALL, "--only", "club.html"), 1)
    assert f"content/{name} would be" in message
