"""Mechanism diagrams. Each is a figure one column wide, so that it reads on a phone; `matrices` is two.

Edges are green, positions orange, templates blue and relative distances purple.
"""

from permeda.report.diagrams.flows import care_loop, dual_sne, ex_coin, reward_and_punishment
from permeda.report.diagrams.learned import learn, matrices, small_shop, whole_matrices
from permeda.report.diagrams.rankings import mallows, plackett_luce, random_keys
from permeda.report.diagrams.relative import representations, rose
from permeda.report.diagrams.samplers import sampler

__all__ = [
    "care_loop", "dual_sne", "ex_coin", "learn", "mallows", "matrices", "plackett_luce", "random_keys",
    "representations", "reward_and_punishment", "rose", "sampler", "small_shop", "whole_matrices",
]  # fmt: skip
