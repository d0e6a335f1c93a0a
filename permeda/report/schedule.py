"""Schedules as a table."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

if TYPE_CHECKING:
    from permeda.problems.flowshop import FlowShop


def schedule(shop: "FlowShop", orders: Any) -> pd.DataFrame:
    """A row per operation of one or more 0-based orders: `solution, position, job, machine, start, end`."""
    orders = np.atleast_2d(orders)
    ends = np.stack([shop.completions(order) for order in orders])
    solution, position, machine = np.indices(ends.shape).reshape(3, -1)
    return pd.DataFrame(
        {
            "solution": solution + 1,
            "position": position + 1,
            "job": np.array(shop.job_names)[orders[solution, position]],
            "machine": np.array(shop.machine_names)[machine],
            "start": (ends - shop.times[orders]).ravel().round(9) + 0,
            "end": ends.ravel(),
        }
    )
