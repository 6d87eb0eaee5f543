"""Simulates the file system behaviour of Windows, macOS and network disks."""

import errno
import os

import portalocker
import pytest

from hanoi_pages.errors import HanoiError
from hanoi_pages.output.directory import OutputDirectory
from hanoi_pages.output.manifest import BuiltFile, CacheKey, ManifestEntry
from hanoi_pages.sources.overlay import compute_digest
from tests.support.running import take_snapshot


def publish_texts(directory, texts, is_complete=True):
    data = {path: text.encode() for path, text in texts.items()}
    files = {
        path: BuiltFile(d, ManifestEntry(compute_digest(d), CacheKey("", [])))
        for path, d in data.items()
    }
    with OutputDirectory(directory, []) as output:
        return output.publish(files, is_complete)


def test_file_held_open_aborts_publishing(tmp_path, monkeypatch):
    def replace(source, target, replace=os.replace):
        if str(target).endswith("b.pdf"):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    publish_texts(tmp_path, {"a.html": "1", "b.pdf": "1"})
    before = take_snapshot(tmp_path)
    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(HanoiError, match=r"b\.pdf: Access is denied\. If it is open"):
        publish_texts(tmp_path, {"a.html": "2", "b.pdf": "2"})
    assert take_snapshot(tmp_path) == before


@pytest.mark.parametrize("is_complete", [True, False])
@pytest.mark.parametrize("text", ["old", "new"])
def test_case_rename_on_case_insensitive_file_system(tmp_path, text, is_complete):
    publish_texts(tmp_path, {"Club.html": "old"})
    (tmp_path / "club.html").hardlink_to(tmp_path / "Club.html")  # both names, one file
    changes = publish_texts(tmp_path, {"club.html": text}, is_complete)
    assert (changes.removed, changes.written) == (["Club.html"], ["club.html"])
    assert (tmp_path / "club.html").read_text() == text


def test_owned_file_can_become_directory(tmp_path):
    for path in "notes", "notes/a.txt", "notes":
        publish_texts(tmp_path, {path: path})
        assert (tmp_path / path).read_text() == path


def test_lock_is_polled_until_free(tmp_path, monkeypatch):
    lock_errors = [portalocker.AlreadyLocked()] * 3

    def lock(_, flags):
        assert flags & portalocker.LOCK_NB
        if lock_errors:
            raise lock_errors.pop()

    monkeypatch.setattr(portalocker, "lock", lock)
    assert publish_texts(tmp_path, {"a": "1"}).written == ["a"]
    assert lock_errors == []


def test_unsupported_locking_is_reported(tmp_path, monkeypatch):
    def flock(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(portalocker.portalocker.PosixLocker, "locker", staticmethod(flock))
    with pytest.raises(HanoiError, match=r"cannot lock .*No locks available"):
        publish_texts(tmp_path, {"a": "1"})


def test_files_are_flushed_before_rename(tmp_path, monkeypatch):
    flushed, renamed = set(), []

    def replace(source, target, replace=os.replace):
        renamed.append(source.stat().st_ino in flushed)
        replace(source, target)

    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.add(os.fstat(descriptor).st_ino))
    monkeypatch.setattr(os, "replace", replace)
    publish_texts(tmp_path, {"a": "1", "b/c": "2"})
    assert renamed == [True] * 4
