"""The study's 51 claims and 8 hypotheses, in this book's words, and any of your own."""

from permeda.errors import InputError

from . import care, ex, field, own, rose, thesis

TOPICS = {
    "The field": [*thesis.CLAIMS, *field.RESULTS],
    "Representations": field.REPRESENTATIONS,
    "ROSE": rose.CLAIMS,
    "CARE": care.CLAIMS,
    "EX-COIN": ex.CLAIMS,
}
CLAIMS = sorted((claim for topic in TOPICS.values() for claim in topic), key=lambda claim: claim.id)
OWN = own.CLAIMS

_ids = [claim.id for claim in (*CLAIMS, *OWN)]
for _id in _ids:
    if _ids.count(_id) > 1:
        raise InputError(f"Two claims in study/claims have the id {_id}. Give each its own.")
