"""Runs tools/system-packages on a fake system, where apt and sudo are stubs."""

import shutil
import subprocess

import pytest

from tests.support.running import ROOT, write_file

PANGO = ["libpango-1.0-0", "libpangoft2-1.0-0"]
SUBSET = "libharfbuzz-subset0"
# The state is in files, which list the packages installed, available, and known to apt.
STUBS = {
    "id": "echo 1000",
    "sudo": 'echo sudo_calls >> sudo_calls; [ ! -e no-root ] && exec "$@"',
    "dpkg-query": 'grep -qx "$4" installed && echo install ok installed',
    "apt-cache": 'grep -qx "$2" known && echo "Candidate: 1.0" || echo "Candidate: (none)"',
    "apt-get": """[ "$1" = update ] && exec cp available known
        shift 3
        for name; do grep -qx "$name" known || exit 100; done
        for name; do echo "$name" >> installed; done""",
}


@pytest.fixture
def fake_system(tmp_path):
    for name, script in STUBS.items():
        write_file(tmp_path / "bin" / name, f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    for name in "sh", "grep", "cp", "mkdir", "touch":
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    return tmp_path


def run_job(fake_system, job, **state):
    """Run the job three times. Return the statuses, installed packages and sudo call count."""
    for name in "installed", "available", "known", "sudo_calls":
        write_file(fake_system / name, "".join(f"{package}\n" for package in state.get(name, [])))
    command, path = [ROOT / "tools/system-packages", job], {"PATH": str(fake_system / "bin")}
    statuses = {subprocess.run(command, cwd=fake_system, env=path).returncode for _ in range(3)}
    installed, sudo_calls = (
        (fake_system / name).read_text().split() for name in ("installed", "sudo_calls")
    )
    return statuses, installed, len(sudo_calls)


def test_a_new_machine_gets_the_optional_library_too(fake_system):
    assert run_job(fake_system, "pdf", available=[*PANGO, SUBSET]) == ({0}, [*PANGO, SUBSET], 2)


def test_where_apt_lacks_it_the_rest_is_installed_once(fake_system):
    assert run_job(fake_system, "pdf", available=PANGO) == ({0}, PANGO, 1)


def test_without_root_the_optional_package_is_tried_once(fake_system):
    write_file(fake_system / "no-root", "")
    assert run_job(fake_system, "pdf", installed=PANGO, known=[SUBSET]) == ({0}, PANGO, 1)


def test_without_root_a_needed_package_fails_with_the_command_to_run(fake_system, capfd):
    write_file(fake_system / "no-root", "")
    assert run_job(fake_system, "pdf", available=PANGO)[:2] == ({1}, [])
    assert f"--no-install-recommends {' '.join(PANGO)}\n" in capfd.readouterr().err


def test_a_new_machine_gets_firefox_webkit_and_a_display(fake_system):
    browsers = ["firefox-esr", "webkit2gtk-driver", "xvfb"]
    statuses, installed, _ = run_job(fake_system, "other-browsers", available=browsers)
    assert (statuses, set(installed)) == ({0}, set(browsers))


def run_make(fake_system):
    """Run the rule that creates .venv."""
    (fake_system / "tools").symlink_to(ROOT / "tools")
    command = [shutil.which("make"), "--file", ROOT / "Makefile", ".venv/bin/pip"]
    environment = {"PATH": str(fake_system / "bin")}
    return subprocess.run(command, cwd=fake_system, env=environment, capture_output=True, text=True)


def test_without_python_make_says_how_to_get_it(fake_system):
    result = run_make(fake_system)
    assert result.returncode != 0
    assert "Install uv" in result.stderr
    assert not (fake_system / "sudo_calls").exists()


def test_without_python_make_uses_uv(fake_system):
    write_file(fake_system / "bin/uv", "#!/bin/sh\ntouch uv-was-run\n")
    (fake_system / "bin/uv").chmod(0o755)
    assert run_make(fake_system).returncode == 0
    assert (fake_system / "uv-was-run").exists()
