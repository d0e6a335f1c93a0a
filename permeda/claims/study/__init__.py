"""The study's 51 claims and 8 hypotheses, in this book's words."""

from permeda.claims.study import care, ex, field, rose
from permeda.claims.study.pools import grids

__all__ = ["CLAIMS", "TOPICS", "grids"]

TOPICS = {
    "The field": field.RESULTS,
    "Representations": field.REPRESENTATIONS,
    "ROSE": rose.CLAIMS,
    "CARE": care.CLAIMS,
    "EX-COIN": ex.CLAIMS,
}
CLAIMS = sorted((claim for topic in TOPICS.values() for claim in topic), key=lambda claim: claim.id)
