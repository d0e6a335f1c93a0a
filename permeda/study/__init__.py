"""A project's study: what parameters/study.yml declares, and the code in its study/ folder."""

from permeda.study.declaration import Study
from permeda.study.grids import Grid

__all__ = ["Grid", "Study"]
