"""The flow shop's recurrence, for eight orders and four machines at a time."""

import numpy as np

from permeda.errors import InputError
from permeda.kernels.jit import kernel
from permeda.kernels.simd import LANES, columns, full, lane, load, maximum, store

# What `schedule` computes, by the numbers in its argument `wanted`.
COMPUTED = ("makespan", "flow_time", "idle_time")
_MOST_DECIMALS = 6
_EXACT_IN_FLOATS = 2**53


def pack(times: np.ndarray) -> tuple[np.ndarray, float, float]:
    """The times as `schedule` takes them, their sum, and the scale that made them whole numbers.

    Whole numbers add up exactly, so that equal schedules tie. They are 32-bit integers if no objective
    can overflow one.
    """
    jobs, machines = times.shape
    largest = float(times.max()) * (jobs + machines) * max(jobs, machines)
    if largest >= _EXACT_IN_FLOATS:
        raise InputError(f"Times up to {times.max():g} are too large to add up exactly. Use a larger unit.")
    decimals = next((d for d in range(_MOST_DECIMALS + 1) if (np.round(times, d) == times).all()), None)
    if decimals is None or largest * 10**decimals >= _EXACT_IN_FLOATS:
        scale, scaled = 1.0, times.astype(np.float64)
    else:
        scale = 10.0**decimals
        scaled = np.round(times * scale).astype(np.int32 if largest * scale < 2**31 else np.float64)
    # Machines that take no time, put first, change no objective.
    groups = np.pad(scaled, ((0, 0), (-machines % 4, 0))).reshape(jobs, -1, 4).transpose(1, 0, 2)
    return np.ascontiguousarray(groups), float(scaled.sum(dtype=np.float64)), scale


@kernel
def schedule(
    times: np.ndarray,
    work: float,
    scale: float,
    wanted: np.ndarray,
    finished: np.ndarray,
    jobs_at: np.ndarray,
    orders: np.ndarray,
) -> np.ndarray:
    """The wanted objectives of each order.

    `finished` and `jobs_at` are scratch space. Orders may leave jobs out; their idle time is then too low
    by the work left out.
    """
    count, length = orders.shape
    values = np.empty((count, len(wanted)))
    zero = full(0, times.dtype)
    for first in range(0, count, LANES):
        members = min(LANES, count - first)
        for position in range(length):
            store(finished, (position, 0), zero)
        if members == LANES and length >= 4:
            for start in range(0, length, 4):
                position = min(start, length - 4)
                for offset, jobs in enumerate(columns(orders, first, position)):
                    store(jobs_at, (position + offset, 0), jobs)
        else:  # Lanes left over keep the valid jobs that they had.
            for member in range(members):
                for position in range(length):
                    jobs_at[position, member] = orders[first + member, position]
        manned = flow = d = zero
        for index in range(len(times)):
            group = times[index]
            a = b = c = d = flow = zero
            for position in range(length):
                on_a, on_b, on_c, on_d = columns(group, load(jobs_at, (position, 0)), 0)
                arrival = load(finished, (position, 0))
                a = maximum(a, arrival) + on_a
                b = maximum(b, a) + on_b
                c = maximum(c, b) + on_c
                d = maximum(d, c) + on_d
                store(finished, (position, 0), d)
                flow += d
                if position == 0:
                    manned -= arrival + a + b + c
            manned += a + b + c + d
        for column, objective in enumerate(wanted):
            if objective > 2:
                raise NotImplementedError("The schedule kernel has no formula for this objective.")
            found = d if objective == 0 else flow if objective == 1 else manned - work
            if length == len(finished):  # Times that no scale makes whole can round idle time below 0.
                found = maximum(found, 0)
            for member in range(members):
                values[first + member, column] = lane(found, member) / scale
    return values
