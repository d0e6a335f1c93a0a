"""Claims of your own. The claims chapter judges each, and counts them apart from the study's.

from permeda.claims import Claim, Pool, beats
from permeda.claims.measures import RPD

CLAIMS = [
    Claim(
        "X01",
        "NB-COIN/WT beats RK-EDA on flow time.",
        "scalar",  # related chapters, or ""
        [beats("NB-COIN/WT", "RK-EDA", Pool("claims", "main", ["flow_time"]), RPD)],
    ),
]
"""

from permeda.claims import Claim

CLAIMS: list[Claim] = []
