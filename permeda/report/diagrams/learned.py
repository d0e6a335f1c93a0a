"""Finished runs whose models can be looked at, and pictures of their matrices."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from permeda.errors import InputError
from permeda.models.matrices import Matrices
from permeda.problems.flowshop import FlowShop
from permeda.problems.taillard import taillard
from permeda.report.escaping import plot_text
from permeda.report.plots import EDGE, POSITION, heatmap, subplots
from permeda.search.eda import EdaSearch
from permeda.solving import start

MOST_VECTOR_JOBS = 50


def small_shop() -> FlowShop:
    """The first eight jobs of ta001: few enough to draw a weight for each."""
    return FlowShop(taillard("ta001").times[:8])


def learn(*args: Any, **kwargs: Any) -> EdaSearch:
    """`permeda.start`, run to its end. Unlike a result, it still has its `models` and its `orders`."""
    search = start(*args, **kwargs)
    if not isinstance(search, EdaSearch):
        raise InputError("Only an EDA has a model to look at.")
    search.finish()
    return search


def whole_matrices(search: EdaSearch) -> dict[str, np.ndarray]:
    """The `positions` and `edges` that a run learned in full, with jobs renumbered by its best order."""
    model, best = search.models[0], search.result().orders[0]
    if not isinstance(model, Matrices):
        raise InputError("Only the COIN and histogram methods learn position and edge matrices.")
    both = {"positions": model.positions[:, best], "edges": model.edges[np.ix_(best, best)]}
    unused = {"position": "edges", "edge": "positions"}.get(model.evidence)
    return {kind: matrix for kind, matrix in both.items() if kind != unused}


def matrices(searches: Mapping[str, EdaSearch]) -> Figure:
    """A panel for each of the runs' `whole_matrices`, all on one scale from 0 to 1."""
    panels = [(name, *item) for name, search in searches.items() for item in whole_matrices(search).items()]
    across = 4 if len(panels) <= 4 else 5
    rows = -(-len(panels) // across)
    figure, axes = subplots(rows, across, height=0.6 + (0.35 + 5.8 / across) * rows, squeeze=False)
    meshes = {}
    for ax, (name, kind, matrix) in zip(axes.flat, panels, strict=False):
        color, row = (EDGE, "Previous job") if kind == "edges" else (POSITION, "Position")
        heatmap(matrix, ax, rows=row, columns="Job", color=color, limits=(0, 1))
        ax.set(title=plot_text(name), xticks=[], yticks=[])
        ax.spines[:].set(visible=True, color="#cccccc")
        meshes[kind] = ax.collections[0]
        meshes[kind].set_rasterized(len(matrix) > MOST_VECTOR_JOBS)
    for ax in axes.flat[len(panels) :]:
        ax.set_axis_off()
    half = -(-across // 2)
    for (kind, mesh), under in zip(meshes.items(), (axes[:, :half], axes[:, half:]), strict=False):
        figure.colorbar(
            mesh, ax=under, location="bottom", shrink=0.7, aspect=25, label=f"Probability: {kind}"
        )
    return figure
