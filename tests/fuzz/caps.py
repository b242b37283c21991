"""Limits on what one input may cost. Time is the processor's, so a busy machine does not trip them."""

import multiprocessing
import resource
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

from django.db import connection


class TooSlow(BaseException):
    """Not an Exception, so that the code under test cannot take it for a fault in its input."""


@contextmanager
def within(seconds):
    def stop(*_):
        raise TooSlow(f"over {seconds} seconds")

    before = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def in_a_child(work, megabytes, seconds):
    """What `work` returns, from a process that may grow by so much. It makes its own connection."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe(duplex=False)

    def run():
        _limit(megabytes, seconds)
        theirs.send(work())

    child = context.Process(target=run)
    child.start()
    theirs.close()
    try:
        return ours.recv()
    except EOFError:
        child.join()
        raise AssertionError(f"The child ended with code {child.exitcode}.") from None
    finally:
        child.kill()
        child.join()


def _limit(megabytes, seconds):
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    # Only Linux keeps to a limit on address space.
    if sys.platform == "linux":
        pages = int(Path("/proc/self/statm").read_text().split()[0])
        most = pages * resource.getpagesize() + megabytes * 2**20
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
