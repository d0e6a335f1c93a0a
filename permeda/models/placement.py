"""The sampler of the ROSE family: each job in turn draws a free position."""

from typing import Any

import numpy as np

from permeda.kernels.jit import inline, kernel, lean, unsigned
from permeda.kernels.maths import LOG2_E, exp2, largest
from permeda.kernels.random import below, normals, uniforms
from permeda.kernels.roulette import batch_size, spin
from permeda.kernels.simd import LANES, full, lane_numbers, load, maximum, minimum, store

RELATIONS = ("mean", "range", "histogram")
_BY_MEAN, _BY_RANGE, _BY_HISTOGRAM = range(3)
MEAN, DEVIATION, LOWEST, HIGHEST = range(4)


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
    most = batch_size(count, width)
    orders = templates.copy()
    free, sums = np.zeros((most, width), np.float32), np.zeros((most, width), np.float32)
    places, queue = np.empty((most, jobs + 1), np.int32), np.empty((most, jobs), np.uint32)
    kept, references, chosen = np.empty(most, np.uint32), np.zeros(most, np.uint32), np.empty(most, np.uint32)
    targets, spreads = np.zeros(most, np.float32), np.ones(most, np.float32)
    window_sums = np.empty((2, window), np.float32)
    for first in range(0, count, most):
        batch = orders[first : first + most]
        members = len(batch)
        for step in range(_line_up(batch, free, places, queue, kept, uniforms(stream, members * jobs)), jobs):
            draws = uniforms(stream, 3 * most)
            if step and relation == _BY_MEAN:
                _average_window(
                    pairs, places, queue[:members], step, window, draws, targets, spreads, window_sums
                )
            elif step:
                _pick_references(places, queue[:members], step, window, draws, references, targets)
            if step and relation == _BY_RANGE:
                _add_distances(pairs, queue[:members], step, references, stream, targets, spreads)
            if step and relation == _BY_HISTOGRAM:
                for member in range(members):
                    job, running = queue[member, step], full(0, np.float32)
                    reference, offset = references[member], jobs - np.int64(targets[member])
                    for start in range(0, width, LANES):
                        related = load(distance_weights, (reference, job, offset + start))
                        running += (
                            related * load(position_weights, (job, start)) * load(free, (member, start))
                        )
                        store(sums, (member, start), running)
            else:
                _weigh_by_nearness(
                    position_weights, free, queue[:members], step, power * (step > 0), targets, spreads, sums
                )
            spin(sums, draws, 2 * most, chosen)
            for member in range(members):
                if step >= kept[member]:
                    job, position = queue[member, step], chosen[member]
                    batch[member, position], places[member, job], free[member, position] = job, position, 0
    return orders


@kernel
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
            places[member, job] = -1
        for position in range(jobs):
            job = unsigned(orders[member, position])
            free[member, position] = job >> 31
            places[member, min(job, unsigned(jobs))] = position  # A hole lands in the spare column.
        front, back = 0, jobs - 1
        for index in range(jobs):
            job = shuffled[index]
            is_kept = (places[member, job] >> 31) + 1
            queue[member, unsigned(front)] = queue[member, unsigned(back)] = job
            front += is_kept
            back -= 1 - is_kept
        kept[member] = front
        fewest = min(fewest, front)
    return fewest


@lean
def _average_window(
    pairs: np.ndarray,
    places: np.ndarray,
    queue: np.ndarray,
    step: int,
    window: int,
    draws: np.ndarray,
    targets: np.ndarray,
    spreads: np.ndarray,
    window_sums: np.ndarray,
) -> None:
    for member in range(len(queue)):
        job, size = queue[member, unsigned(step)], min(step, 1 + below(window, draws[member]))
        target = spread = np.float32(0)
        for back in range(min(step, window)):  # A loop of random length would be mispredicted.
            reference = queue[member, unsigned(step - 1 - back)]
            target += np.float32(places[member, reference]) + pairs[MEAN, reference, job]
            spread += pairs[DEVIATION, reference, job]
            window_sums[0, back], window_sums[1, back] = target, spread
        targets[member] = window_sums[0, size - 1] / np.float32(size)
        spreads[member] = window_sums[1, size - 1] / np.float32(size)


@lean
def _pick_references(
    places: np.ndarray,
    queue: np.ndarray,
    step: int,
    window: int,
    draws: np.ndarray,
    references: np.ndarray,
    targets: np.ndarray,
) -> None:
    for member in range(len(queue)):
        size = min(step, 1 + below(window, draws[member]))
        reference = queue[member, unsigned(step - 1 - below(size, draws[len(queue) + member]))]
        references[member], targets[member] = reference, places[member, reference]


@kernel
def _add_distances(
    pairs: np.ndarray,
    queue: np.ndarray,
    step: int,
    references: np.ndarray,
    stream: np.ndarray,
    targets: np.ndarray,
    spreads: np.ndarray,
) -> None:
    """Move each target by a truncated normal distance, drawn by rejection."""
    member = 0
    while member < len(queue):
        for noise in normals(stream, len(queue) - member + 2 * LANES)[: len(queue) - member + 2 * LANES]:
            job, reference = queue[member, step], references[member]
            spreads[member] = pairs[DEVIATION, reference, job]
            distance = pairs[MEAN, reference, job] + spreads[member] * noise
            if pairs[LOWEST, reference, job] <= distance <= pairs[HIGHEST, reference, job]:
                targets[member] += distance
                member += 1
                if member == len(queue):
                    break


@lean
def _weigh_by_nearness(
    position_weights: np.ndarray,
    free: np.ndarray,
    queue: np.ndarray,
    step: int,
    power: float,
    targets: np.ndarray,
    spreads: np.ndarray,
    sums: np.ndarray,
) -> None:
    """Running sums of the weights, in three passes: each is short enough for several to overlap."""
    members, width = len(queue), sums.shape[1]
    for member in range(members):
        slope = np.float32(power * LOG2_E) / max(np.float32(1), spreads[member])
        # Far from the target every weight would underflow, so measure from the nearest free position.
        nearest = _nearest(free, member, targets[member]) if slope * width > 40 else np.float32(0)
        offsets = lane_numbers(np.float32) - targets[member]
        for start in range(0, width, LANES):
            store(sums, (member, start), minimum(nearest - maximum(offsets, 0 - offsets), 0) * slope)
            offsets += LANES
    for start in range(0, members * width, LANES):
        store(sums, (0, start), exp2(load(sums, (0, start))))
    for member in range(members):
        job, running = queue[member, unsigned(step)], full(0, np.float32)
        for start in range(0, width, LANES):
            running += (
                load(sums, (member, start))
                * load(position_weights, (job, start))
                * load(free, (member, start))
            )
            store(sums, (member, start), running)


@inline
def _nearest(free: np.ndarray, member: int, target: float) -> Any:
    far = np.float32(2 * free.shape[1])
    offsets, closeness = lane_numbers(np.float32) - target, full(0, np.float32)
    for start in range(0, free.shape[1], LANES):
        closeness = maximum(closeness, (far - maximum(offsets, 0 - offsets)) * load(free, (member, start)))
        offsets += LANES
    return far - largest(closeness)
