"""Long runs stay within reach: they show their progress, and Ctrl-C stops them.

Python sees Ctrl-C only between calls of compiled code. So a compiled loop runs in short stints, and a
single long call, such as a huge generation, runs on a thread while Python waits.
"""

import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any

_STINT_SECONDS = 0.05
_QUIET_SECONDS = 1.0
_REFRESH_SECONDS = 0.2


class Pace:
    """How many evaluations a compiled loop makes before it returns. No result may depend on it."""

    def __init__(self) -> None:
        self._evaluations = 16

    def stint(self, loop: Callable[..., None], *state: Any) -> None:
        """Call `loop(*state, evaluations)`, and fit the next stint to the time that it took."""
        began = time.perf_counter()
        loop(*state, self._evaluations)
        growth = _STINT_SECONDS / max(time.perf_counter() - began, _STINT_SECONDS / 16)
        self._evaluations = min(max(16, int(self._evaluations * growth)), 10**7)


def on_a_thread(function: Callable[[], Any], meanwhile: Callable[[], None] | None) -> Any:
    """Call a function. Ctrl-C ends the wait at once, and leaves the call to end by itself."""
    outcome: Future[Any] = Future()

    def work() -> None:
        try:
            outcome.set_result(function())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()  # An executor's thread would hold up the exit.
    while not wait([outcome], _STINT_SECONDS).done:  # On Windows, Ctrl-C does not end an endless wait.
        if meanwhile:
            meanwhile()
    return outcome.result()


def is_interrupt(error: BaseException | None) -> bool:
    """numba wraps a Ctrl-C in a SystemError if it lands while a kernel hands back an array."""
    while isinstance(error, SystemError):
        error = error.__cause__
    return isinstance(error, KeyboardInterrupt)


@contextmanager
def progress_bar(
    total: int, status: Callable[[], tuple[int, str]], show: bool
) -> Iterator[Callable[[], None] | None]:
    """Yields a function to call often, or None if silent. `status` gives the work done, and a remark."""
    if not show or "PERMEDA_PROGRESS" in os.environ:  # A book build has a bar of its own.
        yield None
        return
    bar, due = None, time.monotonic() + _QUIET_SECONDS

    def refresh() -> None:
        nonlocal bar, due
        if time.monotonic() < due:
            return
        due = time.monotonic() + _REFRESH_SECONDS
        done, remark = status()
        if bar is None:  # Not sooner, since importing tqdm takes longer than most runs.
            from tqdm import tqdm

            bar = tqdm(
                total=total, initial=done, postfix=remark, unit=" orders", unit_scale=True, leave=False
            )
        bar.n = done
        bar.set_postfix_str(remark)

    try:
        yield refresh
    finally:
        if bar is not None:
            bar.close()
