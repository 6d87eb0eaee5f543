"""Parameters for the browser tests that run once per sheet."""

import pytest

from tests.support.key_pages import SHEETS

# One sheet of each kind runs in the first tier. The others repeat the check on different text.
SAMPLE_SHEETS = {"lesson-primary", "lesson-middle-quiz", "lesson-computing", "64-disks"}


def mark_slow_except(names, samples):
    """Return `names` as test parameters, of which only `samples` run in the first tier."""
    assert set(names) >= samples
    return [pytest.param(name, marks=[] if name in samples else pytest.mark.slow) for name in names]


SHEET_CASES = mark_slow_except(SHEETS, SAMPLE_SHEETS)
