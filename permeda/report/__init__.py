"""Tables, figures, prose and LaTeX for the book's chapters."""

from permeda.report.cells import Markup
from permeda.report.chapter import Chapter

__all__ = ["Chapter", "Markup"]
