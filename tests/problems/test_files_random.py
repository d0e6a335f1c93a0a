"""Random shops survive each layout, and a mangled file gives a shop or an InputError."""

import contextlib
import csv
import io
import json

import numpy as np
import pytest

from permeda.errors import InputError
from permeda.problems.files import read_instance

JOBS = [
    "Date loaf",
    "Total care",
    "Light weight",
    'Pipe 3"',
    "Nut, hex",
    "Żuraw",
    "部品",
    "3D hub",
    "Order form",
]
JOBS += ["Machine bed", "Sum of parts", "a;b", "=A1", "Release lever", "Notes app", "M8 bolt"]
MACHINES = [
    "Weight check",
    "Date stamp",
    "Total wash",
    "Fräse",
    "塗装",
    "Cut, rough",
    "Price tagging",
    "Oven 2",
]


def lines(rows, separator=" "):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def labelled(corner, across, down, rows):
    return [[corner, *across], *([label, *row] for label, row in zip(down, rows, strict=True))]


def write_all(times, jobs, machines):
    """The shop in each layout, and whether that layout keeps names."""
    n, m = times.shape
    by_job, by_machine = times.tolist(), times.T.tolist()
    pairs = lines([value for pair in enumerate(row) for value in pair] for row in by_job)
    operations = [[jobs[j], machines[k], by_job[j][k]] for j in range(n) for k in range(m)]
    bars = "\n|".join(lines(by_job, ",").splitlines())
    return {
        "taillard": (f"{n} {m} 123456789 900 800\n" + lines(by_machine), False),
        "sized pairs": (f"{n} {m}\n" + pairs, False),
        "pairs": (pairs, False),
        "matrix": (f"{n} {m}\n" + lines(by_job), False),
        "two lines": (f"{n}\n{m}\n" + lines(by_machine), False),
        "keys": (f"jobs = {n}\nmachines = {m}\ntimes =\n" + lines(by_job), False),
        "minizinc": (f"n = {n};\nm = {m};\np = [|{bars}|];\n", False),
        "ampl": ("param p :" + lines(labelled("", [*range(m), ":="], range(n), by_job)) + ";\n", False),
        "json": (json.dumps({"jobs": jobs, "machines": machines, "times": by_job}), True),
        "records": (
            json.dumps([dict(zip(["job", "machine", "time"], row, strict=True)) for row in operations]),
            True,
        ),
        "commas": (lines(labelled("Job", machines, jobs, by_job), ","), True),
        "semicolons": (lines(labelled("Job", machines, jobs, by_job), ";"), True),
        "turned": (lines(labelled("Machine", jobs, machines, by_machine), "\t"), True),
        "operations": (lines([["Job", "Machine", "Time"], *operations], ","), True),
    }


def random_shop(rng):
    m = rng.integers(2, 7)
    n = rng.integers(m + 1, 13)
    jobs, machines = rng.permutation(JOBS)[:n].tolist(), rng.permutation(MACHINES)[:m].tolist()
    return rng.integers(0, 100, (n, m)), jobs, machines


@pytest.mark.parametrize("seed", range(30))
def test_a_shop_is_read_back_from_every_layout(tmp_path, seed):
    times, jobs, machines = random_shop(np.random.default_rng(seed))
    for layout, (text, has_names) in write_all(times, jobs, machines).items():
        file = tmp_path / layout
        file.write_text(text, encoding="utf-8")
        shop = read_instance(file)
        assert shop.times.tolist() == times.tolist(), layout
        if has_names:
            assert (list(shop.job_names), list(shop.machine_names)) == (jobs, machines), layout


def mangle(text, rng):
    scraps = [
        *'\n,; \t"[]{}|=:#-.0',
        "",
        "",
        "\n\n",
        "Total",
        "nan",
        "1e999",
        "²",
        "9" * 30,
        "\n3 2\n",
        "null",
    ]
    for _ in range(rng.integers(1, 5)):
        at = rng.integers(len(text) + 1)
        text = text[:at] + str(rng.choice(scraps)) + text[at + rng.choice([0, 1, 5, 30, 1000]) :]
    return text


@pytest.mark.parametrize("seed", range(30))
def test_a_mangled_file_gives_a_shop_or_an_input_error(tmp_path, seed):
    rng = np.random.default_rng(seed)
    for text, _ in write_all(*random_shop(rng)).values():
        (tmp_path / "shop").write_text(mangle(text, rng), encoding="utf-8")
        with contextlib.suppress(InputError):
            assert (read_instance(tmp_path / "shop", index=0).times >= 0).all()
