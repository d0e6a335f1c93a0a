"""The pools that the study's claims share. Their grids and fields are declared in parameters/study.yml."""

from permeda.claims import Pool
from permeda.claims.measures import EXCESS, RPD

SCALAR = MAKESPAN, FLOW, IDLE = "makespan", "flow_time", "idle_time"
PAIR = (f"{MAKESPAN}+{FLOW}",)
PARETO = (*PAIR, f"{MAKESPAN}+{IDLE}", f"{FLOW}+{IDLE}", f"{MAKESPAN}+{FLOW}+{IDLE}")
# The best idle time is often near 0, where RPD has a pole and its mean no usable interval.
USUAL = {MAKESPAN: RPD, FLOW: RPD, IDLE: EXCESS}

FIELD = Pool("claims", "main", SCALAR)
FRONTS = FIELD.on(*PARETO)
SMALL, MEDIUM, LARGE = (Pool("claims", "main", SCALAR, machines=machines) for machines in (5, 10, 20))
