"""How far a grid is: a bar with the time left or, inside a build, a file for the build's own bar."""

import json
import os
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tqdm import tqdm

from permeda.sharing import patiently, write_whole


@contextmanager
def reporting(total: int, show: bool | None) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with the number of runs done so far."""
    folder = os.environ.get("PERMEDA_PROGRESS")
    file = Path(folder, f"{uuid.uuid4().hex}.json") if folder else None
    written = 0.0

    def report(done: int) -> None:
        nonlocal written
        bar.update(done - bar.n)
        if file and time.monotonic() > written + 0.5:
            written = time.monotonic()
            with suppress(OSError):  # A progress bar is no reason to stop.
                write_whole(file, json.dumps({"done": done, "total": total}))

    silent = show is False or bool(file)
    with tqdm(total=total, unit="run", disable=silent, delay=0 if show else 1, smoothing=0.05) as bar:
        try:
            report(0)
            yield report
        finally:
            if file:
                with suppress(OSError):
                    patiently(file.unlink)
