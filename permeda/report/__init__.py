"""Tables, figures, prose and LaTeX for the book's chapters."""

from permeda.report.cells import Markup
from permeda.report.chapter import Chapter
from permeda.report.source import listing

__all__ = ["Chapter", "Markup", "listing"]
