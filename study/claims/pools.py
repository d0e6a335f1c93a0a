"""The pools that the study's claims share. Their grids and fields are declared in parameters/study.yml."""

from permeda.claims import Pool

SCALAR = MAKESPAN, FLOW, IDLE = "makespan", "flow_time", "idle_time"
PAIR = (f"{MAKESPAN}+{FLOW}",)
PARETO = (*PAIR, f"{MAKESPAN}+{IDLE}", f"{FLOW}+{IDLE}", f"{MAKESPAN}+{FLOW}+{IDLE}")

FIELD = Pool("claims", "main", SCALAR)
FRONTS = FIELD.on(*PARETO)
SMALL, MEDIUM, LARGE = (Pool("claims", "main", SCALAR, machines=machines) for machines in (5, 10, 20))
WIDE = Pool("claims", "wide", SCALAR, machines=20)
WITH_CARE = Pool("claims", "with-care", SCALAR)
FOUR = Pool("claims", "experts", SCALAR)
