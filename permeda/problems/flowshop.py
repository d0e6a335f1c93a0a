"""The permutation flow shop."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from permeda.errors import InputError
from permeda.kernels.simd import LANES, aligned_zeros
from permeda.problems.problem import MAX_JOBS, Problem, as_orders
from permeda.problems.schedule import COMPUTED, pack, schedule

OBJECTIVES = COMPUTED
MAX_MACHINES = 1000


class FlowShop(Problem):
    """Jobs that visit every machine in turn, all in one order, with unlimited buffers.

    The job at position i leaves machine k at C(i,k) = max(C(i-1,k), C(i,k-1)) + p(job, k). `makespan` is
    the last completion, `flow_time` the sum of completions on the last machine, and `idle_time` the time
    that machines wait between their first start and their last completion.

    Args:
        times: The processing times p, a row for each job and a column for each machine. A pandas
            DataFrame with named columns is read as a file's table is, so that its labels give the names.
        left_out: What the source held and the shop does not, in phrases such as "column 'Due date'".
    """

    times: np.ndarray
    job_names: tuple[str, ...]
    machine_names: tuple[str, ...]
    left_out: tuple[str, ...]
    objectives: tuple[str, ...] = OBJECTIVES
    _computed = COMPUTED

    def __init__(
        self,
        times: Any,
        name: str = "",
        job_names: Sequence[str] | None = None,
        machine_names: Sequence[str] | None = None,
        *,
        left_out: Sequence[str] = (),
    ) -> None:
        if any(isinstance(label, str) for label in getattr(times, "columns", ())):
            from permeda.problems.files import read_frame

            read = read_frame(times)
            times, left_out = read.times, (*read.left_out, *left_out)
            job_names = read.job_names if job_names is None else job_names
            machine_names = read.machine_names if machine_names is None else machine_names
        self.times = self.definition = _checked_times(times)
        self.jobs, self.machines = self.times.shape
        self.name = name or f"{self.jobs}x{self.machines}"
        self.best_known = {}
        self.job_names = _names(job_names, self.jobs, "J")
        self.machine_names = _names(machine_names, self.machines, "M")
        self.left_out = tuple(left_out)
        self._packed = pack(self.times)
        self._sealed = True

    def __setattr__(self, name: str, value: Any) -> None:
        if self._sealed and name in ("job_names", "machine_names"):
            value = _names(value, self.jobs if name == "job_names" else self.machines, name[0].upper())
        super().__setattr__(name, value)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.times.flags.writeable = False  # A copy of an array is writeable again.

    def __repr__(self) -> str:
        return f"<FlowShop {self.name}: {self.jobs} jobs, {self.machines} machines>"

    @property
    def default_objectives(self) -> tuple[str, ...]:
        return tuple(self.objectives[:1])

    @property
    def compiled(self) -> bool:
        return not (self._overrides("evaluate") or self._overrides("evaluator"))

    def _evaluator(self, objectives: Sequence[str]) -> partial[np.ndarray]:
        return _evaluator(self._packed, objectives)

    def completions(self, order: Any) -> np.ndarray:
        """C(i,k): when the job at each position (row) leaves each machine (column)."""
        orders = as_orders([order], self.jobs)
        found = np.empty(self.times.shape)
        for machine in range(self.machines):
            # The recurrence keeps only its last machine's completions, so cut the shop off after each.
            evaluate = _evaluator(pack(self.times[:, : machine + 1]), COMPUTED)
            evaluate(orders)
            _, _, scale, _, finished, _ = evaluate.args
            found[:, machine] = finished[:, 0] / scale
        return found


def _evaluator(packed: tuple[np.ndarray, float, float], objectives: Sequence[str]) -> partial[np.ndarray]:
    times = packed[0]
    wanted = np.array([COMPUTED.index(name) for name in objectives], np.uint32)
    scratch = (times.shape[1], LANES)
    # A fresh copy, as a store or a worker may hand back a read-only array, which would compile anew.
    return partial(
        schedule,
        times.copy(),
        *packed[1:],
        wanted,
        aligned_zeros(scratch, times.dtype),
        aligned_zeros(scratch, np.int32),
    )


def _checked_times(times: Any) -> np.ndarray:
    try:
        table = np.array(times, np.float64, order="C")
    except (TypeError, ValueError):
        raise InputError("Times must be numbers, with as many for each job as there are machines.") from None
    if table.ndim != 2 or not table.size:
        raise InputError(f"Times must be a table of jobs by machines, but their shape is {table.shape}.")
    jobs, machines = table.shape
    if jobs > MAX_JOBS or machines > MAX_MACHINES:
        raise InputError(f"{jobs} jobs on {machines} machines is past {MAX_JOBS} on {MAX_MACHINES}.")
    for job, machine in np.argwhere(~np.isfinite(table) | (table < 0))[:1]:
        raise InputError(
            f"Job {job + 1} takes {table[job, machine]:g} on machine {machine + 1}; times must be 0 or more."
        )
    whole = (table == np.round(table)).all() and table.max() < 2**53
    table = table.astype(np.int64) if whole else table
    table.flags.writeable = False
    return table


def _names(names: Sequence[str] | None, count: int, prefix: str) -> tuple[str, ...]:
    if names is None:
        return tuple(f"{prefix}{number}" for number in range(1, count + 1))
    if len(names) != count:
        raise InputError(f"Expected {count} names, but got {len(names)}.")
    return tuple(map(str, names))
