"""Times a command as a whole process, and measures the peak RSS of its largest process."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from time import perf_counter, sleep

import psutil

BENCHMARK_DIRECTORY = Path(__file__).resolve().parent
ROOT = BENCHMARK_DIRECTORY.parent.parent
HANOI = [sys.executable, ROOT / "build.py"]
# Users have bytecode compiled and output buffered.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
}


def measure_seconds(command, directory):
    with (directory / "stdout").open("wb") as stdout:
        start_time = perf_counter()
        subprocess.run(command, cwd=directory, env=ENVIRONMENT, stdout=stdout, check=True)
        return perf_counter() - start_time


def measure_peak_mebibytes(command, directory):
    """Sampled in a run of its own, because sampling slows the command."""
    peak = 0
    with psutil.Popen(
        command, cwd=directory, env=ENVIRONMENT, stdout=subprocess.DEVNULL
    ) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                processes = [process, *process.children(recursive=True)]
                peak = max(peak, *(member.memory_info().rss for member in processes))
            sleep(0.005)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak / 2**20
