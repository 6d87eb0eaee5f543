import os
import pty
import re
import subprocess
import termios
import tomllib

import pytest

from tests.support.running import (
    COMMAND,
    MINIMAL,
    ROOT,
    SMALL,
    build_site,
    get_error_message,
    get_text,
    read_page,
    run_build,
    run_cli,
    take_snapshot,
    write_file,
)


def list_site_paths(output):
    return {path for path in take_snapshot(output) if not path.startswith(".")}


def test_summary_line(tmp_path, minimal_output):
    minimal_output.rename(tmp_path / "site")
    line = run_build(tmp_path, *MINIMAL, "--output", "site").stdout
    assert re.fullmatch(r"Built \d+ pages, 0 PDFs .* in [\d.]+ s\. Open site/index\.html\n", line)
    assert run_build(tmp_path, *MINIMAL, "--output", "site", "--quiet").stdout == ""


def test_checkout_builds_without_warnings(small_output):
    result = run_build(ROOT, *SMALL, "--output", small_output)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_partial_build_points_to_a_page_and_not_to_its_picture(tmp_path):
    write_file(tmp_path / "content/club.md", "# Club\n\n![A square](a.svg)")
    write_file(tmp_path / "content/a.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    assert run_build(tmp_path, *SMALL, "--only=club.html").stdout.endswith("club.html\n")


def test_progress_bar_on_terminal(tmp_path):
    controller, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = [*COMMAND, "--only", "*/class-set-3-disks.pdf"]
    subprocess.run(command, cwd=tmp_path, stderr=terminal, check=True)
    os.set_blocking(controller, False)
    assert b"Building" in os.read(controller, 4096)
    os.close(controller)
    os.close(terminal)


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        ("--disks 0", "1 to 15"),
        ("--disks 40", "1 to 15"),
        ("--disks 8-3", "1 to 15"),
        ("--paper a5", "a4 and letter"),
        ("--jobs 0", "1<="),
        ("--seed -1", "from 0"),
        ("--only nothing*", "matches no file"),
        ("--config absent.toml", "absent.toml"),
    ],
)
def test_invalid_option_prints_one_line_and_writes_nothing(tmp_path, arguments, limit):
    (line,) = get_error_message(run_build(tmp_path, *arguments.split()), 2).splitlines()
    assert limit in line
    assert not list(tmp_path.iterdir())


def test_only_builds_matches_and_dependencies(tmp_path):
    output = build_site(tmp_path, "--only", "thumbnails/cutouts.png", "--only", "data/5-*.csv")
    assert list_site_paths(output) == {
        "thumbnails/cutouts.png",
        "pdf/a4/cutouts.pdf",
        "data/5-disks.csv",
    }


def test_only_leaves_other_files_unchanged(tmp_path, small_output):
    before = take_snapshot(small_output)
    write_file(tmp_path / "hanoi.toml", 'title = "Other"')
    after = take_snapshot(build_site(tmp_path, *SMALL, "--only", "play.html"))
    changed = {path for path in before if before[path] != after[path]}
    assert changed == {"play.html", ".hanoi-pages/record.json"}


def test_pages_link_only_to_built_files(tmp_path):
    output = build_site(tmp_path, "--disks", "1,2,11", "--no-pdf")
    paths = list_site_paths(output)
    for page in output.glob("*.html"):
        links = [link.attrs["href"] for link in read_page(page).css("a[href]")]
        local = {link.partition("#")[0] for link in links if ":" not in link}
        assert local <= paths | {""}
    assert get_text(read_page(output / "1-disks.html").css_first("h1")) == "1 disk in 1 move"
    assert not [path for path in paths if path.startswith(("pdf/", "3-disks"))]


def test_without_pango(tmp_path):
    write_file(tmp_path / "libraries/weasyprint.py", "print('a banner')\nraise OSError('libpango')")
    env = {"PYTHONPATH": str(tmp_path / "libraries")}
    result = run_cli("--only", "*/cutouts.pdf", cwd=tmp_path, env=env)
    assert "apt install libpango" in get_error_message(result, 1)
    assert result.stdout == ""
    assert (build_site(tmp_path, *MINIMAL, env=env) / "index.html").exists()


def test_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert run_cli("--version").stdout == f"hanoi-pages {version}\n"


def test_verbose_logs_reason_and_duration(tmp_path):
    def get_reasons():
        log = run_build(tmp_path, "--verbose", "--only", "club.html").stderr
        return [
            re.fullmatch(r"club\.html: (.*) \([\d.]+ s\)", line)[1] for line in log.splitlines()
        ]

    write_file(tmp_path / "content/club.md", "# Club")
    assert get_reasons() == ["no copy from an earlier build"]
    assert get_reasons() == []
    write_file(tmp_path / "content/club.md", "# Club\n\nFridays.")
    assert get_reasons() == ["content/club.md changed"]
    write_file(tmp_path / "hanoi.toml", "seed = 2")
    assert get_reasons() == ["the settings, date, menu or list of handouts changed"]
