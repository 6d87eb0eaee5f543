"""Measures build steps. Workers import this module, so it must stay light."""

from collections.abc import Callable
from time import perf_counter


def time_call[*Arguments, Result](
    function: Callable[[*Arguments], Result], *arguments: *Arguments
) -> tuple[Result, float]:
    """Return the function's result, and its duration in seconds."""
    start_time = perf_counter()
    return function(*arguments), perf_counter() - start_time
