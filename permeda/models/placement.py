"""The sampler of the ROSE family: each job in turn draws a free position."""

from typing import Any

import numpy as np

from permeda.kernels.jit import inline, kernel, unsigned
from permeda.kernels.maths import exp2, largest
from permeda.kernels.random import below, normals, spin, uniforms
from permeda.kernels.simd import LANES, full, lane_numbers, load, maximum, minimum, store, where
from permeda.models.fill import BATCH

RELATIONS = ("mean", "range", "histogram")
_BY_MEAN, _BY_RANGE, _BY_HISTOGRAM = range(3)
MEAN, DEVIATION, LOWEST, HIGHEST = range(4)
_LOG2_E = float(np.log2(np.e))


@kernel
def place(
    templates: np.ndarray,
    position_weights: np.ndarray,
    pairs: np.ndarray,
    distance_weights: np.ndarray,
    stream: np.ndarray,
    relation: int,
    window: int,
    power: float,
) -> np.ndarray:
    """The templates with every free job placed."""
    count, jobs = templates.shape
    width = position_weights.shape[1]
    orders = templates.copy()
    free = np.zeros((BATCH, width), np.float32)
    places = np.empty((BATCH, jobs + 1), np.int32)
    queue = np.empty((BATCH, jobs), np.uint32)
    kept = np.empty(BATCH, np.int64)
    references = np.empty(BATCH, np.uint32)
    targets, slopes = np.zeros(BATCH, np.float32), np.empty(BATCH, np.float32)
    sums = np.empty(width, np.float32)
    noise, used = normals(stream, 0), 0
    for first in range(0, count, BATCH):
        batch = orders[first : first + BATCH]
        for step in range(_line_up(batch, free, places, queue, kept, uniforms(stream, BATCH * jobs)), jobs):
            draws = uniforms(stream, 3 * BATCH)
            for member in range(len(batch) if step else 0):
                job = queue[member, step]
                size = min(step, 1 + below(window, draws[member]))
                if relation == _BY_MEAN:
                    target, spread = _window_mean(pairs, places, queue, member, step, size, window)
                else:
                    reference = references[member] = queue[
                        member, unsigned(step - 1 - below(size, draws[BATCH + member]))
                    ]
                    target, spread = np.float32(places[member, reference]), pairs[DEVIATION, reference, job]
                    while relation == _BY_RANGE:
                        if used % (BATCH * jobs) == 0:
                            noise, used = normals(stream, BATCH * jobs), 0
                        distance = pairs[MEAN, reference, job] + spread * noise[used]
                        used += 1
                        if pairs[LOWEST, reference, job] <= distance <= pairs[HIGHEST, reference, job]:
                            target += distance
                            break
                targets[member], slopes[member] = (
                    target,
                    np.float32(power * _LOG2_E) / max(np.float32(1), spread),
                )
            for member in range(len(batch)):
                if step < kept[member]:
                    continue
                job, target = queue[member, step], targets[member]
                slope = slopes[member] if step else np.float32(0)
                # Far from the target every weight would underflow, so measure from the nearest free position.
                nearest = _nearest(free, member, target) if slope * jobs > 40 else np.float32(0)
                running = full(0, np.float32)
                for start in range(0, width, LANES):
                    if relation == _BY_HISTOGRAM and step:
                        related = load(
                            distance_weights, (references[member], job, jobs - np.int64(target) + start)
                        )
                    else:
                        related = exp2(minimum(nearest - _distances(start, target), 0) * slope)
                    running += related * load(position_weights, (job, start)) * load(free, (member, start))
                    store(sums, start, running)
                position = spin(sums, draws[2 * BATCH + member])
                batch[member, position], places[member, job], free[member, position] = job, position, 0
    return orders


@inline
def _line_up(
    orders: np.ndarray,
    free: np.ndarray,
    places: np.ndarray,
    queue: np.ndarray,
    kept: np.ndarray,
    draws: np.ndarray,
) -> int:
    """Queue each order's kept jobs and then its free ones, both in random order. Return the fewest kept."""
    jobs = fewest = orders.shape[1]
    shuffled = np.zeros(jobs, np.uint32)
    for member in range(len(orders)):
        for job in range(jobs):
            other = below(job + 1, draws[member * jobs + job])
            shuffled[job], shuffled[other] = shuffled[other], job
            places[member, job] = 0
        for position in range(jobs):
            job = unsigned(orders[member, position])
            free[member, position] = job > jobs
            places[member, min(job, unsigned(jobs))] = position  # A hole lands in the spare column.
        front, back = 0, jobs - 1
        for index in range(jobs):
            job = shuffled[index]
            is_kept = orders[member, unsigned(places[member, job])] == job
            queue[member, unsigned(front)] = queue[member, unsigned(back)] = job
            front += is_kept
            back -= not is_kept
        kept[member] = front
        fewest = min(fewest, front)
    return fewest


@inline
def _window_mean(
    pairs: np.ndarray, places: np.ndarray, queue: np.ndarray, member: int, step: int, size: int, window: int
) -> tuple[Any, Any]:
    job = queue[member, step]
    target = spread = np.float32(0)
    # Walking the longest window and ignoring the rest is faster than a loop whose length is random.
    for back in range(min(window, step)):
        reference, counts = queue[member, unsigned(step - 1 - back)], np.float32(back < size)
        target += counts * (np.float32(places[member, reference]) + pairs[MEAN, reference, job])
        spread += counts * pairs[DEVIATION, reference, job]
    return target / np.float32(size), spread / np.float32(size)


@inline
def _distances(start: int, target: float) -> Any:
    offsets = lane_numbers(np.float32) + (np.float32(start) - target)
    return maximum(offsets, 0 - offsets)


@inline
def _nearest(free: np.ndarray, member: int, target: float) -> Any:
    far = np.float32(2 * free.shape[1])
    closeness = full(0, np.float32)
    for start in range(0, free.shape[1], LANES):
        closeness = maximum(
            closeness, where(load(free, (member, start)) > 0, far - _distances(start, target), 0)
        )
    return far - largest(closeness)
