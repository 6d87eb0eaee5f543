"""The worker processes, started when the first job is submitted."""

import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from hanoi_pages.errors import HanoiError
from hanoi_pages.pdf import worker
from hanoi_pages.sources.overlay import Sources

# The booklet alone is a tenth of the work, so more would only cost memory.
MAX_DEFAULT_WORKERS = 8
PRELOADED_MODULES = ["hanoi_pages.pdf.renderer", worker.__name__]


class WorkerPool(ExitStack):
    def __init__(self, sources: Sources, worker_count: int | None, temp_directory: Path) -> None:
        super().__init__()
        self._sources, self._temp_directory = sources, temp_directory
        self.worker_count = worker_count or min(os.process_cpu_count() or 1, MAX_DEFAULT_WORKERS)
        # The jobs whose callbacks have not run yet.
        self.pending_job_count = 0
        self._completed_jobs: SimpleQueue[tuple[Future[Any], Callable[[Any], None]]] = SimpleQueue()

    def submit_job[Result](self, job: Callable[[], Result], then: Callable[[Result], None]) -> None:
        executor = self._executor  # created before _submit_executor, so closed after it

        def submit_job() -> Future[Path]:
            with _block_sigint():
                return executor.submit(worker.run_job, job)

        def track_job(submission: Future[Future[Path]]) -> None:
            is_failed = submission.cancelled() or submission.exception()
            future: Future[Any] = submission if is_failed else submission.result()
            future.add_done_callback(lambda done: self._completed_jobs.put((done, then)))

        self.pending_job_count += 1
        self._submit_executor.submit(submit_job).add_done_callback(track_job)

    def iter_completed_jobs(self, wait: bool = True) -> Iterator[None]:
        """Pass each job's result to its callback as it completes, and yield after each."""
        # A callback may submit another job.
        while self.pending_job_count and (wait or not self._completed_jobs.empty()):
            future, then = self._completed_jobs.get()
            self.pending_job_count -= 1
            if isinstance(future.exception(), BrokenExecutor):
                raise HanoiError("A PDF worker died. If memory is short, try --jobs 1.")
            result_path: Path = future.result()
            result = pickle.loads(result_path.read_bytes())
            result_path.unlink()
            yield then(result)

    @cached_property
    def _submit_executor(self) -> ThreadPoolExecutor:
        """Submitting the first job blocks until WeasyPrint is loaded, so a thread submits."""
        executor = ThreadPoolExecutor(1)
        self.callback(executor.shutdown, cancel_futures=True)
        return executor

    @cached_property
    def _executor(self) -> ProcessPoolExecutor:
        preload_worker_modules()
        executor = ProcessPoolExecutor(
            self.worker_count,
            initializer=worker.initialize_worker,
            initargs=(self._sources, str(self._temp_directory)),
        )
        # Workers write only temporary files, so there is no need to wait for them.
        self.callback(executor.kill_workers)
        return executor


def preload_worker_modules() -> None:
    """Load WeasyPrint, once for all workers, while this process renders templates."""
    if multiprocessing.get_start_method() != "forkserver":
        return
    from multiprocessing import forkserver

    forkserver.set_forkserver_preload(PRELOADED_MODULES)
    with _block_sigint():
        forkserver.ensure_running()


@contextmanager
def _block_sigint() -> Iterator[None]:
    """A child process inherits the signal mask, so Ctrl-C cannot interrupt its imports."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
