"""A problem over permutations, given as a function."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from permeda.errors import InputError, unknown
from permeda.settings import whole_number

MAX_JOBS = 5000
Evaluator = Callable[[np.ndarray], np.ndarray]
_LABELS = {"name", "best_known", "job_names", "machine_names"}
_DEFINING = {"definition", "jobs", "vectorized", "first_item", "times", "machines", "left_out"}


class Problem:
    """Minimise a function of an order of `jobs` items.

    Args:
        function: Takes one order, an array of 0-based items by position, and returns a number for each
            objective. If `vectorized`, it takes a (k, jobs) array and returns k rows.
        jobs: The length of an order.
        objectives: A name for each number that the function returns.
        name: What tables and charts call the problem; by default the function's name.

    Once it is made, only its labels can change. A subclass may keep attributes of its own, and may override
    `evaluate`.
    """

    first_item = 0
    """The number of the first item in the orders that users give and get."""
    _sealed = False

    def __init__(
        self,
        function: Callable[..., Any],
        jobs: int,
        objectives: Sequence[str] = ("value",),
        name: str = "",
        vectorized: bool = False,
    ) -> None:
        self.definition: Any = function
        self.jobs = whole_number("jobs", jobs, 1, MAX_JOBS)
        self.objectives = (objectives,) if isinstance(objectives, str) else tuple(objectives)
        self.name = name or getattr(function, "__name__", "problem")
        self.vectorized = vectorized
        self.best_known: dict[str, float] = {}
        if not self.objectives or len(set(self.objectives)) < len(self.objectives):
            raise InputError("Give each objective a name of its own.")
        self._computed = self.objectives
        self._sealed = True

    def __setattr__(self, name: str, value: Any) -> None:
        self._refuse_change(name)
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        self._refuse_change(name)
        super().__delattr__(name)

    def _refuse_change(self, name: str) -> None:
        is_subclass = not type(self).__module__.startswith("permeda.")
        if self._sealed and name not in _LABELS and (name in _DEFINING or not is_subclass):
            raise InputError(f"A problem's `{name}` cannot be set once it is made. Make a new problem.")

    def __repr__(self) -> str:
        return f"<Problem {self.name}: {self.jobs} items, {', '.join(self.objectives)}>"

    @property
    def default_objectives(self) -> tuple[str, ...]:
        return self.objectives

    def select(self, objectives: str | Sequence[str] | None) -> tuple[str, ...]:
        """The checked names in `"a"`, `"a+b"`, `"a,b"` or a list."""
        if objectives is None:
            return self.default_objectives
        if isinstance(objectives, str):
            objectives = [objectives] if objectives in self.objectives else re.split(r"[+,]", objectives)
        spellings = {_plain(name): name for name in self.objectives}
        chosen = tuple(
            name if name in self.objectives else spellings.get(_plain(name), name) for name in objectives
        )
        for name in chosen:
            if name not in self.objectives:
                raise unknown("objective", name, self.objectives)
        if not chosen or len(set(chosen)) < len(chosen):
            raise InputError("Give at least one objective, and each only once.")
        return chosen

    def evaluate(self, orders: Any) -> np.ndarray:
        """Every objective of each order: (k, jobs) gives (k, objectives), and one order gives one row."""
        checked = as_orders(orders, self.jobs, self.first_item)
        if self._overrides("evaluate"):  # A subclass is asking for the values that it builds on.
            values = self._evaluator(self._computed)(checked)
        else:
            values = self.evaluator(self.objectives)(checked)
        return values[0] if np.ndim(orders) == 1 else values

    @property
    def compiled(self) -> bool:
        """Whether the evaluator is the flow shop's kernel, which other kernels can call."""
        return False

    def evaluator(self, objectives: Sequence[str]) -> Evaluator:
        """A function from valid orders to the values of these objectives. It does not check the orders."""
        if self._overrides("evaluate"):
            return _columns(
                lambda orders: self.evaluate(orders + self.first_item), self.objectives, objectives
            )
        for name in objectives:
            if name not in self._computed:
                raise InputError(f"Nothing computes the objective '{name}'. Override `evaluate` to do so.")
        return self._evaluator(objectives)

    def _overrides(self, method: str) -> bool:
        return getattr(getattr(self, method), "__func__", None) is not getattr(Problem, method)

    def _evaluator(self, objectives: Sequence[str]) -> Evaluator:
        return _columns(self._call, self._computed, objectives)

    def _call(self, orders: np.ndarray) -> Any:
        return self.definition(orders) if self.vectorized else [self.definition(order) for order in orders]


def _columns(function: Callable[[np.ndarray], Any], names: Sequence[str], wanted: Sequence[str]) -> Evaluator:
    """The wanted ones of the named values that a user's function gives, checked."""
    columns = [names.index(name) for name in wanted]

    def evaluate(orders: np.ndarray) -> np.ndarray:
        return as_values(function(orders.astype(np.intp)), len(orders), len(names)).take(columns, axis=1)

    return evaluate


def as_orders(orders: Any, jobs: int, first: int = 0) -> np.ndarray:
    """Orders as the kernels take them. Kernels check no index, so anything but permutations is refused."""
    try:
        table = np.atleast_2d(np.asarray(orders))
    except ValueError:
        raise InputError(f"Each order must list {jobs} jobs, but their lengths differ.") from None
    if table.ndim != 2 or table.shape[1] != jobs or table.dtype.kind not in "iuf":
        raise InputError(
            f"Each order must list {jobs} jobs by number, but got shape {table.shape} of {table.dtype}."
        )
    invalid = (np.sort(table) != np.arange(first, first + jobs)).any(axis=1)
    if invalid.any():
        shown = np.array2string(table[invalid.argmax()], threshold=30)
        raise InputError(
            f"An order must hold each of the jobs {first} to {first + jobs - 1} once, but one is {shown}."
        )
    return np.array(table - first if first else table, np.int32, order="C")


def as_values(values: Any, orders: int, objectives: int) -> np.ndarray:
    """Objective values as the kernels take them: finite, a row for each order."""
    expected = f"Expected {objectives} objective value(s) for each of {orders} orders"
    try:
        table = np.array(values, np.float64, order="C")
    except (TypeError, ValueError) as error:
        raise InputError(f"{expected}: {error}") from None
    table = table[:, None] if table.ndim == 1 else table
    if table.shape != (orders, objectives):
        raise InputError(f"{expected}, but got shape {table.shape}. Does `objectives` name them all?")
    if not np.isfinite(table).all():
        raise InputError("An objective value is missing or infinite. Give a bad order a large finite value.")
    return table


def _plain(name: object) -> str:
    return re.sub(r"[\s_-]", "", str(name).lower())
