"""What a benchmark reports, and how it measures."""

import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    name: str
    figure: str
    target: str = ""
    met: bool = True


def cpu_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The least of several runs. CPU time is steadier than wall time beside other programs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def peak_megabytes(work: Callable[[], object]) -> float:
    """The most that `work` has allocated at once, NumPy's arrays included."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def at_most(name: str, figure: float, limit: float, unit: str, digits: int = 0) -> Result:
    return Result(name, f"{figure:.{digits}f} {unit}", f"{limit} {unit}", figure <= limit)
