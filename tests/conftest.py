import os
import shutil
from pathlib import Path

import portalocker
import pytest
from hypothesis import settings

from tests.support.running import MINIMAL, SMALL, build_site
from tests.support.translating import SHIPPED

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def build_shared_site(tmp_path_factory, name, *arguments):
    """Build once for all xdist workers. Tests must not modify the result."""
    base = tmp_path_factory.getbasetemp()
    directory = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    with directory.with_suffix(".lock").open("a") as lock:
        portalocker.lock(lock, portalocker.LockFlags.EXCLUSIVE)
        if not (directory / "output").exists():
            build_site(directory, *arguments)
    return directory / "output"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The default site."""
    prebuilt = os.environ.get("HANOI_TEST_SITE")
    return Path(prebuilt) if prebuilt else build_shared_site(tmp_path_factory, "default")


@pytest.fixture(scope="session")
def small_site(tmp_path_factory):
    return build_shared_site(tmp_path_factory, "small", *SMALL)


@pytest.fixture
def small_output(small_site, tmp_path):
    """A writable copy of `small_site`, as the output of an earlier build in `tmp_path`."""
    return shutil.copytree(small_site, tmp_path / "output")


@pytest.fixture(scope="session")
def minimal_site(tmp_path_factory):
    return build_shared_site(tmp_path_factory, "minimal", *MINIMAL)


@pytest.fixture
def minimal_output(minimal_site, tmp_path):
    """Like `small_output`, for `minimal_site`."""
    return shutil.copytree(minimal_site, tmp_path / "output")


@pytest.fixture(scope="session", params=SHIPPED)
def code(request):
    return request.param


@pytest.fixture(scope="session")
def translated(tmp_path_factory, code):
    """The site in each language that we ship. Letter is the shorter paper."""
    return build_shared_site(tmp_path_factory, code, "--language", code, "--paper", "letter")
