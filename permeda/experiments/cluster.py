"""Runs on a dask.distributed cluster. Workers need the same permeda, but no shared disk."""

import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from importlib.util import find_spec
from typing import Any

from permeda.errors import InputError
from permeda.experiments.batches import Batcher, Finished, Task, compute

CONNECT_SECONDS = 10
POLL_SECONDS = 0.02
# Long enough for a batch queue to replace its workers.
NO_WORKER_SECONDS = 600


def compute_on_cluster(batcher: Batcher, client: Any) -> Iterator[Finished]:
    """Finished runs as they come. Dask itself gives a lost worker's batches to the others."""
    if not find_spec("distributed"):
        raise InputError("A cluster needs Dask: pip install distributed.")
    from distributed import KilledWorker

    try:
        with _connected(client) as connection:
            yield from _compute(batcher, connection)
    except (KilledWorker, CancelledError, OSError) as error:
        raise InputError(f"The Dask cluster failed: {error} Finished runs are stored.") from None


def _compute(batcher: Batcher, client: Any) -> Iterator[Finished]:
    running: dict[Any, list[Task]] = {}
    threads, counted, staffed = 0, -1.0, time.monotonic()
    try:
        while batcher.waiting or running:
            if client.status != "running":
                raise OSError("the scheduler went away.")
            if time.monotonic() > counted + 1:
                threads, counted = sum(client.nthreads().values()), time.monotonic()
                staffed = counted if threads else staffed
            if counted - staffed > NO_WORKER_SECONDS:
                raise OSError(f"it has had no workers for {NO_WORKER_SECONDS} s.")
            while batcher.waiting and len(running) < 3 * max(threads, 1):
                tasks, batch = batcher.take(max(threads, 1))
                # Wrapped, or Dask would search the batch for tasks of its own.
                running[
                    client.submit(
                        lambda batch=batch: compute(batch), key=f"permeda-{batch.grid}-{len(batcher.waiting)}"
                    )
                ] = tasks
            time.sleep(POLL_SECONDS)
            done = [future for future in running if future.done()]
            done = [future for future in done if future.status == "finished"] or done
            yield []
            for future, outcomes in zip(done, client.gather(done), strict=True):
                yield batcher.finish(running.pop(future), outcomes)
    finally:
        for future in running:
            future.release()


@contextmanager
def _connected(client: Any) -> Iterator[Any]:
    """The user's own client, left open, or a new one for a scheduler's address."""
    from distributed import Client

    if not isinstance(client, str):
        yield client
        return
    try:
        connection = Client(client, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at '{client}': {error}") from None
    with closing(connection):
        yield connection
