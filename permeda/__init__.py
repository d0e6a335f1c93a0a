"""Permutation estimation-of-distribution algorithms, and the flow shops that they are studied on."""

from importlib import import_module
from typing import Any

from permeda.experiments import snapshot  # noqa: F401  # Run keys must describe the source as it is now.

# Each name is imported on first use, so that a command starts without the libraries it does not need.
_HOMES = {
    "FIELD": "methods",
    "FlowShop": "problems.flowshop",
    "InputError": "errors",
    "Method": "methods",
    "Model": "models.model",
    "Problem": "problems.problem",
    "ROSES": "methods",
    "Result": "result",
    "Store": "experiments.store",
    "experiment": "experiments.grid",
    "generate": "problems.taillard",
    "load": "problems.loading",
    "method": "methods",
    "solve": "solving",
    "start": "solving",
    "tune": "experiments.tuning",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    if name not in _HOMES:
        raise AttributeError(f"module 'permeda' has no attribute '{name}'")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
