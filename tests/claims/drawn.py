"""Evidence whose values are given, with no runs behind it."""

import pandas as pd

from permeda.claims import Evidence, Grid, Measure, Pool

SIZES = 60, 240, 900
COST = Measure("rpd")  # its margin is 0.1
BASE = Evidence({"drawn": Grid([], 1, (Grid([], 1), Grid([], 1)))})


def field(size, objectives=("makespan",)):
    names = BASE.study.names("main")[:size]
    return names, Pool("drawn", names, objectives)


class Drawn(Evidence):
    """`values` has a row for each shop and a column for each method. `asked` lists pools and stages."""

    def __init__(self, values):
        super().__init__(BASE.study)
        self._grids, self._cache = BASE._grids, BASE._cache
        self.values, self.asked = values, []

    def means(self, pool, measure):
        self.asked.append((pool, self.stage))
        labels = [arm.label for arm in self.arms(pool)]
        return pd.DataFrame(self.values[: SIZES[self.stage - 1], : len(labels)], columns=labels)

    def scope(self, pool):
        return f"{SIZES[self.stage - 1]} shops"
