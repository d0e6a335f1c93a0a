"""Kernels check no index, so what a user's model returns is checked before they see it."""

from collections.abc import Callable
from functools import partial

import numpy as np

from permeda.errors import InputError
from permeda.models.model import HOLE, Model
from permeda.problems.problem import as_orders


def sampler(model: Model) -> Callable[[np.ndarray], np.ndarray]:
    return model.sample if type(model).__module__.startswith("permeda.") else partial(_checked_sample, model)


def _checked_sample(model: Model, templates: np.ndarray) -> np.ndarray:
    returned = model.sample(templates.copy())
    try:
        orders = as_orders(returned, model.jobs)
        if len(orders) != len(templates):
            raise InputError(f"Expected {len(templates)} orders, but got {len(orders)}.")
        if ((orders != templates) & (templates != HOLE)).any():
            raise InputError("It must fill only the holes, but moved a job that the template keeps.")
    except InputError as error:
        raise InputError(f"{type(model).__name__}.sample is at fault. {error}") from None
    return orders
