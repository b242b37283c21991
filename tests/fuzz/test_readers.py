"""Spoilt input, under a cap on time and memory: always a result or a clear refusal."""

import logging
import sys
from collections import Counter
from itertools import islice
from random import Random

import pytest

from tests.fuzz import readers, zipped
from tests.fuzz.caps import TooSlow, in_a_child, within
from tests.fuzz.sending import blame, rolled_back
from tests.fuzz.size import FULL, SEED

SECONDS_A_CASE, MEGABYTES = 10, 512
# The cases of each in a sample, and in full.
READERS = {
    readers.dice: (300, 3000),
    readers.tnt_character: (12, 150),
    readers.pool_character: (12, 100),
    readers.spreadsheet: (8, 60),
    readers.homebrew: (12, 150),
    readers.twee: (40, 1000),
    readers.twine_html: (40, 1000),
    readers.numbered_paragraphs: (30, 1000),
    zipped.tnt_archive: (0, 100),
    zipped.pool_archive: (5, 60),
    zipped.backup: (5, 60),
}


def fuzz(reader):
    tally, faults = Counter(), {}
    with rolled_back():
        for how, test in islice(reader(Random(SEED)), READERS[reader][FULL]):
            try:
                with rolled_back(), within(SECONDS_A_CASE):
                    tally["accepted" if test() else "refused"] += 1
            except (Exception, TooSlow) as error:
                tally["faults"] += 1
                faults.setdefault(blame(error)[:70], f"{reader.__name__}, {how}: {blame(error)}")
    print(f"\n{reader.__name__}: {dict(tally)}", file=sys.stderr)
    print(*faults.values(), sep="\n", file=sys.stderr)
    return tally, list(faults.values())


@pytest.mark.parametrize(
    "chosen",
    [pytest.param([each], id=each.__name__) for each in READERS]
    if FULL
    else [pytest.param([each for each in READERS if READERS[each][0]], id="sample")],
)
def test_a_reader_gives_a_result_or_a_clear_refusal(transactional_db, settings, tmp_path, caplog, chosen):
    settings.DICE_SEED, settings.DATA_DIR, settings.MEDIA_ROOT = 1, tmp_path, tmp_path / "uploads"
    caplog.set_level(logging.CRITICAL, "django.request")
    results = in_a_child(lambda: [fuzz(each) for each in chosen], MEGABYTES, seconds=1200 if FULL else 120)
    faults = [fault for _, found in results for fault in found]
    assert not faults, "\n".join(faults)
    total = sum((tally for tally, _ in results), Counter())
    assert min(total["accepted"], total["refused"]) >= 5


def test_the_caps_stop_work_that_is_too_large_or_too_slow():
    def outcome(work):
        try:
            with within(0.1):
                work()
        except (MemoryError, TooSlow) as error:
            return type(error)

    assert outcome(lambda: any(False for _ in range(10**10))) is TooSlow
    if sys.platform == "linux":
        assert in_a_child(lambda: outcome(lambda: bytes(2**30)), 64, 10) is MemoryError
