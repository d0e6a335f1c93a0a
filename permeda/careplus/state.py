"""What a run of CARE+ carries from one batch of moves to the next."""

from typing import NamedTuple

import numpy as np

BATCH = 8
# The entries of `Lineages.clock`.
ALIVE, TURN, TEMPERATURE = range(3)


class Lineages(NamedTuple):
    orders: np.ndarray
    """A row each, with the end marker on both sides."""
    values: np.ndarray
    weights: np.ndarray
    """How each weighs the objectives."""
    scales: np.ndarray
    """The mean change that a move makes to each objective: the unit in which they are weighed.
    Infinite until a move has changed it."""
    clock: np.ndarray


class Proposer(NamedTuple):
    model: np.ndarray
    rates: np.ndarray
    """The learning rate of each slot of a move's evidence."""
    seen: np.ndarray
    """Hashes of evaluated orders. A newer one may overwrite an older."""
    multipliers: np.ndarray
    stream: np.ndarray
    draws: np.ndarray
    """Room for the random numbers of one step."""


class Controller(NamedTuple):
    credits: np.ndarray
    shares: np.ndarray
    gains: np.ndarray
    uses: np.ndarray
    log: np.ndarray
    """The shares, a row for each generation's worth of evaluations."""


class Batch(NamedTuple):
    """The moves awaiting their values."""

    children: np.ndarray
    experts: np.ndarray
    parents: np.ndarray
    parent_values: np.ndarray
    cells: np.ndarray
    logits: np.ndarray


class Plan(NamedTuple):
    """The settings, fitted to a problem's size and budget."""

    budget: int
    candidates: int
    longest_block: int
    attempts: int
    first_lineages: float
    last_lineages: float
    first_acceptance: float
    last_acceptance: float
    first_jump: float
    last_jump: float
    tolerance: float
    tie_reward: float
    memory: float
    softness: float
    least_share: float
