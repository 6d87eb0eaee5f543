"""The bytecode of the built-in templates is cached on disk, and is never stale."""

import sys

import pytest

from hanoi_pages.templating import code_cache, environment

BUILT_IN_TEXT = "Never put a disk on a smaller one"
SHEET = '{% include "parts/rules.md" %}\n\nThe secret answer'


@pytest.fixture
def cache_directory(tmp_path_factory, monkeypatch):
    directory = tmp_path_factory.mktemp("bytecode")
    monkeypatch.setattr(code_cache, "BYTECODE_DIRECTORY", directory)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    return directory


@pytest.fixture
def list_compiled_names(render_body, monkeypatch):
    """Return a function that renders SHEET as a new process would."""
    names, compile_source = [], environment._compile_source

    def record_compilation(jinja_environment, source):
        names.append(source.name)
        return compile_source(jinja_environment, source)

    def list_compiled_names():
        monkeypatch.setattr(code_cache, "_CODE_BY_SOURCE", {})
        names.clear()
        assert BUILT_IN_TEXT in render_body(SHEET).text()
        return set(names)

    monkeypatch.setattr(environment, "_compile_source", record_compilation)
    return list_compiled_names


def test_only_built_in_templates_are_stored(cache_directory, list_compiled_names):
    assert "parts/rules.md" in list_compiled_names()
    assert list_compiled_names() == {"bare.html", "parts/mine.md"}
    stored = b"".join(path.read_bytes() for path in cache_directory.iterdir())
    assert BUILT_IN_TEXT.encode() in stored
    assert b"secret" not in stored


def test_a_changed_program_replaces_the_files(cache_directory, list_compiled_names, monkeypatch):
    all_names, paths = list_compiled_names(), set(cache_directory.iterdir())
    monkeypatch.setattr(code_cache, "compute_program_fingerprint", lambda: "another release")
    assert list_compiled_names() == all_names
    assert set(cache_directory.iterdir()) == paths


@pytest.mark.parametrize("size", [0, -20])
def test_a_truncated_file_is_compiled_again(cache_directory, list_compiled_names, size):
    all_names = list_compiled_names()
    for path in cache_directory.iterdir():
        path.write_bytes(path.read_bytes()[:size])
    assert list_compiled_names() == all_names


def test_a_directory_that_cannot_be_written_is_no_error(cache_directory, list_compiled_names):
    cache_directory.rmdir()
    assert list_compiled_names() == list_compiled_names()


def test_nothing_is_stored_if_python_writes_no_bytecode(
    cache_directory, list_compiled_names, monkeypatch
):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    list_compiled_names()
    assert not any(cache_directory.iterdir())
