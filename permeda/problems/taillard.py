"""The 120 flow shops of Taillard (1993), made from their seeds.

Best-known makespans are from Taillard's own table of June 2026. Flow times are the least in the tables
of Pan and Ruiz, of Libralesso et al. and of Fontan. Idle time has no published best values.
"""

import csv
import hashlib
from functools import cache
from importlib.resources import files

import numpy as np

from permeda.problems.flowshop import MAX_MACHINES, FlowShop
from permeda.problems.problem import MAX_JOBS
from permeda.settings import whole_number

_MODULUS = 2**31 - 1


def generate(jobs: int, machines: int, seed: int, name: str = "") -> FlowShop:
    """A flow shop from Taillard's generator: times from 1 to 99, drawn machine by machine."""
    times = []
    for _ in range(jobs * machines):
        seed = 16807 * seed % _MODULUS
        times.append(1 + 99 * seed // _MODULUS)
    return FlowShop(np.reshape(times, (machines, jobs)).T, name)


def numbered(jobs: int, machines: int, number: int) -> FlowShop:
    """The generated shop called `JOBSxMACHINES#NUMBER`.

    Its seed is a hash of that name, since the generator gives related times for neighbouring seeds.
    """
    whole_number("jobs", jobs, 1, MAX_JOBS)
    whole_number("machines", machines, 1, MAX_MACHINES)
    name = f"{jobs}x{machines}#{number}"
    seed = 1 + int.from_bytes(hashlib.sha256(name.encode()).digest()[:8]) % (_MODULUS - 1)
    return generate(jobs, machines, seed, name)


@cache
def catalogue() -> dict[str, dict[str, str]]:
    lines = files(__package__).joinpath("taillard.csv").read_text(encoding="utf-8").splitlines()
    return {row["name"]: row for row in csv.DictReader(lines)}


def taillard(name: str) -> FlowShop:
    row = catalogue()[name]
    shop = generate(int(row["jobs"]), int(row["machines"]), int(row["seed"]), name)
    shop.best_known = {objective: int(row[objective]) for objective in ("makespan", "flow_time")}
    return shop
