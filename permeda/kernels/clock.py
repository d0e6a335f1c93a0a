"""CPU time that leaves out compiling and loading kernels, so that a process's first run is timed fairly."""

import threading
import time

from numba.core import event


class _Stopwatch(threading.local, event.Listener):
    depth = 0
    compiling = 0.0

    def on_start(self, _: event.Event) -> None:
        self.compiling -= time.thread_time() * (self.depth == 0)
        self.depth += 1

    def on_end(self, _: event.Event) -> None:
        self.depth -= 1
        self.compiling += time.thread_time() * (self.depth == 0)


_STOPWATCH = _Stopwatch()
event.register("numba:compiler_lock", _STOPWATCH)


def running_time() -> float:
    return time.thread_time() - _STOPWATCH.compiling
