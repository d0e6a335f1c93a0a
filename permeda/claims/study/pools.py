"""The grids and fields that the study's claims share."""

from dataclasses import replace

from permeda.analysis.protocols import EXPERTS, PARETO, SIXTEEN, TWENTY_ONE
from permeda.claims.evidence import Grid, Pool

MAKESPAN, FLOW, IDLE = "makespan", "flow_time", "idle_time"

FIELD = Pool("main", SIXTEEN)
FRONTS = Pool("main", SIXTEEN, PARETO)
STRATA, SMALL, MEDIUM, LARGE = (Pool(grid, SIXTEEN) for grid in ("strata", "small", "medium", "large"))
WIDE = Pool("large", TWENTY_ONE)
PILOT = Pool("pilot", (*SIXTEEN, "CARE/WT"))
FOUR = Pool("pilot", EXPERTS)


def grids(
    main: Grid, strata: Grid, pilot: Grid, followup: Grid, case: Grid, example: Grid
) -> dict[str, Grid]:
    """Every grid that a claim names. `strata` is cut in three; `case` and `example` are tested by seed."""
    small, medium, large = map(strata.third, range(3))
    return {
        "main": main,
        "strata": strata,
        "small": small,
        "medium": medium,
        "large": large,
        "long": replace(large, seeds=followup.seeds),
        "thesis": replace(strata, seeds=main.seeds),
        "pilot": pilot,
        "followup": followup,
        "case": replace(case, unit="seed"),
        "example": replace(example, unit="seed"),
    }
