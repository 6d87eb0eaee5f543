"""Shares the current build between the server's threads, and replaces it when a source changes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from threading import Condition, Lock
from time import monotonic, sleep, time_ns
from typing import NamedTuple
from urllib.parse import urlsplit

import click

from hanoi_pages.build.pipeline import SiteBuild
from hanoi_pages.cli.build_options import BuildOptions
from hanoi_pages.cli.preview.on_demand import OnDemandBuild, Steps
from hanoi_pages.errors import HanoiError
from hanoi_pages.output.manifest import BuiltFile

NOT_FOUND_PAGE = "404.html"
# Background steps wait this long after a change or a request, since more requests usually follow.
IDLE_SECONDS = 0.3
WORKER_POLL_SECONDS = 0.01


class BuildState(NamedTuple):
    build_id: str
    is_building: bool = True
    errors: tuple[str, ...] = ()


class PreviewSession:
    def __init__(
        self, options: BuildOptions, output: Path | None, temporary_directory: Path, url: str
    ) -> None:
        self._options, self._output, self._url = options, output, url
        self._temporary_directory = temporary_directory
        self._lock, self.state_changed = Lock(), Condition()
        self._cached: dict[str, BuiltFile] = {}
        self._build: OnDemandBuild | None = None
        self._background_steps: Steps = iter(())
        self._start_time = self._last_request_time = monotonic()
        self.state = BuildState("")
        # The path of base_url, which the 404 page's links use. The site is also served at /.
        self.base_path = "/"

    def restart_build(self) -> None:
        with self._lock:
            self._close_build()
            self._start_time = self._last_request_time = monotonic()
            self._set_state(BuildState(str(time_ns())))
            with self._record_errors():
                self._settings = self._options.load_settings()
                self.base_path = urlsplit(self._settings.base_url).path
                self._build = self._create_build(SiteBuild(self._settings, self._options.only))
                self._background_steps = self._build.iter_background_steps(self._output)

    def close(self) -> None:
        """Keeps the lock, so that no request starts more work. Ctrl-C may have left it held."""
        self._lock.acquire(timeout=1)
        self._close_build()

    def run_background_steps(self, duration: float) -> None:
        """Work for about `duration` seconds. Like `build`, this stops at the first error."""
        deadline = monotonic() + duration
        while self.state.is_building and monotonic() < deadline:
            if monotonic() < self._last_request_time + IDLE_SECONDS or not self._run_step():
                sleep(WORKER_POLL_SECONDS)
        sleep(max(0, deadline - monotonic()))

    def has_file(self, path: str) -> bool:
        with self._lock:
            return bool(self._build and path in self._build.artifacts)

    def request_file(self, path: str) -> tuple[BuiltFile, bool] | None:
        """Return the file and whether it is a draft, or None if it is not in the site or fails."""
        while True:
            with self._lock:
                if not (build := self._build) or not build.can_publish_path(path):
                    return None
                has_progressed = False
                with self._record_errors():
                    list(build.pool.iter_completed_jobs(wait=False))
                    has_progressed = not build.find_file(path) and build.run_request_step(path)
                if has_progressed:
                    self._last_request_time = monotonic()
                if file := build.find_file(path):
                    return file, path not in build.files
                if self.state.errors and not (has_progressed or build.pool.pending_job_count):
                    return None
            sleep(0 if has_progressed else WORKER_POLL_SECONDS)

    def render_not_found_page(self) -> BuiltFile | None:
        """The 404 page requires a base URL, which must not change the site's other files."""
        with self._lock, self._record_errors():
            if self._build:
                settings = replace(self._settings, base_url=self._settings.base_url or self._url)
                build = self._create_build(SiteBuild(settings, [NOT_FOUND_PAGE]))
                with build.pool:
                    build.run_request_step(NOT_FOUND_PAGE)
                return build.find_file(NOT_FOUND_PAGE)
        return None

    def _create_build(self, build: SiteBuild) -> OnDemandBuild:
        if self._output and not self._cached:
            self._cached = build.open_output(self._output).read_snapshot()
        return OnDemandBuild(build, self._cached, self._options.jobs, self._temporary_directory)

    def _close_build(self) -> None:
        if build := self._build:
            self._build = None
            build.pool.close()
            self._cached = {
                path: file
                for path, file in (self._cached | build.files).items()
                if isinstance(file.content, bytes) or file.content.exists()
            }
            self._remove_superseded_files()

    def _remove_superseded_files(self) -> None:
        """Each edit would otherwise leave its PDFs in the temporary directory."""
        current = {file.content for file in self._cached.values() if isinstance(file.content, Path)}
        for path in set(self._temporary_directory.iterdir()) - current:
            with suppress(OSError):  # It is a directory, or Windows is still sending it.
                path.unlink()

    def _run_step(self) -> bool:
        with self._lock, self._record_errors():
            assert self._build
            list(self._build.pool.iter_completed_jobs(wait=False))
            if not self.state.errors and next(self._background_steps, False):
                return True
            if result := self._build.result:
                duration = monotonic() - self._start_time
                self._options.report_result(result, self._output, self._url, duration)
                self._set_state(self.state._replace(is_building=False))
        return False

    @contextmanager
    def _record_errors(self) -> Iterator[None]:
        try:
            yield
        except (HanoiError, OSError) as error:
            if str(error) not in self.state.errors:
                click.echo(f"Error: {error}", err=True)
                errors = (*self.state.errors, str(error))
                self._set_state(self.state._replace(is_building=False, errors=errors))

    def _set_state(self, state: BuildState) -> None:
        with self.state_changed:
            self.state = state
            self.state_changed.notify_all()
