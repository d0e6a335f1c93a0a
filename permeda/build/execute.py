"""Run one notebook with papermill, in a kernel of this very Python."""

import re
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import papermill
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import KernelManager
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from tqdm import tqdm

from permeda.build import BuildError
from permeda.build.parameters import Plan

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
LONGEST_SOCKET_FOLDER = 60  # the whole path of a Unix socket has about 100 bytes


class OwnKernel(KernelSpecManager):
    """Ignores installed kernels: a user's `python3` may be another environment."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        # Without history, kernels side by side do not contend for IPython's database.
        options = ["-f", "{connection_file}", "--HistoryManager.enabled=False"]
        return KernelSpec(argv=[sys.executable, "-m", "permeda.build.kernel", *options], language="python")


class Kernels:
    """The kernels that are running, so that one thread can stop them all."""

    def __init__(self) -> None:
        self._running: set[KernelManager] = set()
        self._stopped = False
        self._lock = threading.Lock()

    @contextmanager
    def start(self, environment: dict[str, str]) -> Iterator[KernelManager]:
        too_long = sys.platform != "win32" and len(tempfile.gettempdirb()) > LONGEST_SOCKET_FOLDER
        parent = "/tmp" if too_long else None
        with tempfile.TemporaryDirectory(dir=parent) as folder, tempfile.TemporaryFile() as log:
            kernel = KernelManager(
                kernel_spec_manager=OwnKernel(),
                client_class="jupyter_client.asynchronous.AsyncKernelClient",
                connection_file=str(Path(folder, "kernel.json")),
            )
            if sys.platform != "win32":  # no ports for builds to race over
                kernel.transport, kernel.ip = "ipc", str(Path(folder, "socket"))
            with self._lock:
                if self._stopped:
                    raise BuildError("The build was stopped.")
                kernel.start_kernel(env=environment, stdout=log, stderr=log)
                self._running.add(kernel)
            try:
                yield kernel
            except RuntimeError as error:  # it never answered
                log.seek(0)
                raise BuildError(f"{error}\n{log.read().decode(errors='replace')}") from error
            finally:
                with self._lock:
                    self._running.remove(kernel)
                # This reaches its workers too. SIGKILL would stop joblib from freeing their semaphores.
                kernel.signal_kernel(signal.SIGTERM)
                kernel.shutdown_kernel()

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for kernel in self._running:
                kernel.signal_kernel(signal.SIGTERM)


@dataclass(frozen=True)
class Stderr:
    """Shows what a chapter writes to stderr, at once and under its name."""

    chapter: str

    def write(self, text: str) -> None:
        for line in filter(str.strip, text.splitlines()):
            tqdm.write(f"{self.chapter}: {line}", file=sys.stderr)

    def flush(self) -> None:
        sys.stderr.flush()


def execute(plan: Plan, kernel: KernelManager) -> NotebookNode:
    """The executed notebook, or a BuildError that names the cell."""
    started: list[NotebookNode] = []

    def failure(cause: str) -> BuildError:
        lines = started[-1].source.splitlines() if started else []
        excerpt = "".join(f"\n    {line}" for line in lines[:6])
        return BuildError(f"Chapter '{plan.name}' failed in cell {len(started)}:{excerpt}\n{cause}")

    def on_error(cell: NotebookNode, execute_reply: dict[str, Any], **_: Any) -> None:
        # Raised from here, since papermill takes `sys.exit(0)` for success.
        error = execute_reply["content"]
        if error["ename"] in ("InputError", "StoreError", "OSError", "SystemExit"):
            raise failure(f"{error['ename']}: {error['evalue']}")
        if "raises-exception" not in cell.metadata.get("tags", []):
            raise failure(re.sub(r"\x1b\[[\d;]*m", "", "\n".join(error["traceback"])))

    plan.notebook.metadata.kernelspec = KERNEL
    try:
        notebook = papermill.execute_notebook(
            plan.notebook,
            None,
            stderr_file=Stderr(plan.name),
            progress_bar=False,
            km=kernel,
            start_timeout=300,
            on_cell_start=lambda cell, **_: started.append(cell),
            on_cell_error=on_error,
        )
    except DeadKernelError as error:
        raise failure("Its kernel died, perhaps for lack of memory.") from error
    # These hold times and paths of this machine. Jupytext's would pair the download with a missing file.
    for key in "papermill", "jupytext":
        notebook.metadata.pop(key, None)
    for cell in notebook.cells:
        cell.metadata.pop("papermill", None)
        cell.metadata.pop("execution", None)
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    return notebook
