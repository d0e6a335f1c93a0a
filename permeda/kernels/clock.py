"""CPU time that leaves out compiling and loading kernels, so that a process's first run is timed fairly."""

import sys
import threading
import time

from numba.core import event

# Windows counts a thread's time in ticks of 15.6 ms, longer than a run, so elapsed time stands in there.
_now = time.perf_counter if sys.platform == "win32" else time.thread_time


class _Stopwatch(threading.local, event.Listener):
    depth = 0
    compiling = 0.0

    def on_start(self, _: event.Event) -> None:
        self.compiling -= _now() * (self.depth == 0)
        self.depth += 1

    def on_end(self, _: event.Event) -> None:
        self.depth -= 1
        self.compiling += _now() * (self.depth == 0)


_STOPWATCH = _Stopwatch()
event.register("numba:compiler_lock", _STOPWATCH)


def running_time() -> float:
    return _now() - _STOPWATCH.compiling
