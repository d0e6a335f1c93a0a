"""A file is read rightly, or refused with the cause."""

import gzip
import json

import openpyxl
import pandas as pd
import pytest

import permeda
from permeda.errors import InputError
from permeda.problems.files import read_frame
from permeda.ranges import expand_instances

TIMES = [[15, 31, 60], [27, 8, 46], [72, 44, 2], [9, 13, 55], [38, 90, 21]]
COLUMNS = [list(column) for column in zip(*TIMES, strict=True)]
JOBS = ["Axle", "Bolt", "Cam", "Disc", "Eye"]
MACHINES = ["Cut", "Weld", "Paint"]
TOTALS = [sum(column) for column in COLUMNS]
DATES = [f"2031-03-{day}" for day in (11, 12, 12, 19, 14)]


def lines(rows, separator=" "):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def table(first=("Job", *JOBS), machines=MACHINES, last=None):
    rows = [[name, *row] for name, row in zip(first, [machines, *TIMES], strict=True)]
    return lines(rows if last is None else [[*row, cell] for row, cell in zip(rows, last, strict=True)], ",")


BY_JOB, BY_MACHINE = lines(TIMES), lines(COLUMNS)
PAIRS = lines([0, a, 1, b, 2, c] for a, b, c in TIMES)
SETUPS = lines([[3, 1, 4], [1, 5, 9], [2, 6, 5], [3, 5, 8], [9, 7, 9]])
OPERATIONS = [[JOBS[j], MACHINES[k], TIMES[j][k]] for j in range(5) for k in range(3)]


@pytest.fixture
def load(tmp_path):
    def load(text, **options):
        (tmp_path / "shop.txt").write_text(text, encoding="utf-8")
        return permeda.load(tmp_path / "shop.txt", **options)

    return load


READ = {
    "a row for each key": "jobs=5\nmachines=3\n"
    + "".join(f"row{k}={lines([row], ',')}" for k, row in enumerate(COLUMNS, 1)),
    "keys that name machines": "".join(f"M{k} = {row}\n" for k, row in enumerate(COLUMNS, 1)) + "n=5 m=3\n",
    "keys without a size": "".join(f"row{j}={lines([row], ',')}" for j, row in enumerate(TIMES, 1)),
    "keys with spaces": "".join(f"Machine {k}: {lines([row])}" for k, row in enumerate(COLUMNS, 1)),
    "a size in a comment": "# 5 jobs on 3 machines\n" + BY_JOB,
    "a size above a table": "5,3\n" + table(),
    "exponents": lines([f"{time:e}" for time in row] for row in TIMES),
    "json by job and machine": pd.DataFrame(TIMES, JOBS, MACHINES).to_json(orient="index"),
    "json operations": json.dumps(
        [{"ops": [{"machine": k, "time": time} for k, time in enumerate(row)]} for row in TIMES]
    ),
    "size in words": "jobs = 5\nmachines = 3\n\ntimes =\n" + BY_JOB,
    "size in a sentence": "5 jobs, 3 machines\n" + BY_MACHINE,
    "size under captions": "Number of machines\n3\nNumber of jobs\n5\n" + BY_JOB,
    "size in words above a table": "Jobs: 5\nMachines: 3\n" + table(),
    "size on two lines": "5\n3\n" + BY_JOB,
    "size on two lines, by machine": "5\n3\n" + BY_MACHINE,
    "size on two lines, machines first": "3\n5\n" + BY_JOB,
    "name after the size": "5 3 week_9\n" + BY_MACHINE,
    "name before the size": "toy 5 3\n" + BY_JOB,
    "size at the end": BY_MACHINE + "\njobs machines seed upper lower\n5 3 1234 300 280\n",
    "bare size at the end": BY_JOB + "5 3\n",
    "pairs without a size": PAIRS,
    "an answer": "5 3\n" + BY_JOB + "answer:\n280\n1 3 2 5 4\n",
    "minizinc": "n = 5; m = 3;\np = [|" + "\n|".join(lines(TIMES, ", ").splitlines()) + "|];\n",
    "minizinc on a line": "d = [|" + "|".join(lines(TIMES, ",").splitlines()) + "|]; % minutes\n",
    "ampl": "param n := 5;\nparam p : A B C :=\n" + lines([j, *row] for j, row in enumerate(TIMES, 1)) + ";",
    "json matrix": json.dumps(TIMES),
    "json object": json.dumps({"name": "x", "n_jobs": 5, "n_machines": 3, "processingTimes": COLUMNS}),
    "json names": json.dumps({"jobs": JOBS, "machines": MACHINES, "times": TIMES, "due": [9] * 5}),
    "json by name": json.dumps(dict(zip(JOBS, TIMES, strict=True))),
    "json jobs": json.dumps({"jobs": [{"id": j, "times": row, "due": 9} for j, row in enumerate(TIMES)]}),
    "json records": pd.DataFrame(TIMES, columns=MACHINES).to_json(orient="records"),
    "operations": "job_id,stage_id,duration\n" + lines(OPERATIONS, ","),
    "operations with steps": "Job,Machine,Time,Step\n"
    + lines(([*row, MACHINES.index(row[1])] for row in sorted(OPERATIONS, key=lambda row: row[:2])), ","),
    "jobs named like other things": table(
        ["Job", "Date loaf", "Date", "Total care", "Machine bed", "Setup kit"]
    ),
    "machines named like other things": table(machines=["Date stamp", "Weight check", "Order picking"]),
    "work orders": table(["Work Order", 2210, 2204, 2263, 2291, 2217]),
    "names that start with digits": table(["Teil", "3D hub", "10-A", "7b", "2x4", "8 mm pin"]),
    "a column of dates": table(last=["Wanted", *DATES]),
    "a total in another language": table() + lines([["Razem", *TOTALS]], ","),
    "a total below job numbers": table(["Tétel", 1, 2, 3, 4, 5]) + lines([["Összes", *TOTALS]], ","),
    "a total without a name": table() + lines([["", *TOTALS]], ","),
    "a column of totals": table(last=["Gesamt", *map(sum, TIMES)]),
    "release dates of zero": table(last=["Release date", 0, 0, 0, 0, 0]),
}


@pytest.mark.parametrize("layout", READ)
def test_each_layout_is_read(load, layout):
    assert load(READ[layout]).times.tolist() == TIMES


REFUSED = {
    "a captioned second block": ("# times\n" + BY_JOB + "\n# setup times\n" + SETUPS, "setup times"),
    "a second block": (BY_JOB + "\n" + SETUPS, "second block"),
    "a second block in another language": (BY_JOB + "# Umbau\n" + SETUPS, "second block"),
    "a second table": (table() + "Changeover\n" + table(), "setup times"),
    "setups below a size": ("5 3\n" + PAIRS + "SSD\nM0\n" + SETUPS, "setup times"),
    "setups under their own size": ("5 3\n" + BY_JOB + "Setup times\n5 3\n" + SETUPS, "setup times"),
    "setups by key": (json.dumps({"times": TIMES, "setup": [TIMES, TIMES]}), "setup times"),
    "a second matrix": (json.dumps({"times": TIMES, "extra": TIMES}), "second block"),
    "a second series": ("Job,p1,p2,s1,s2\nA,5,6,1,2\nB,7,3,2,2\n", "setup times"),
    "a setup column": (table(last=["Weld setup", 1, 2, 1, 3, 1]), "setup times"),
    "release dates": (table(last=["Release date", 0, 90, 0, 0, 0]), "release dates.*machine columns"),
    "release dates on a calendar": (table(last=["Ready", *DATES]), "release dates"),
    "release dates below a size": ("5 3\n" + BY_JOB + "release 0 90 0 0 0\n", "release dates"),
    "release dates beside due dates": ("5 3\n" + PAIRS + "Reldue\n" + "7 30 -1 2\n" * 5, "release dates"),
    "release dates by key": ("n=5\nm=3\nr=0,9,0,0,0\np=\n" + BY_JOB, "release dates"),
    "ids": (table(["Ref", 2210, 2204, 2263, 2291, 2217]), "'Ref' looks like ids"),
    "short ids": (table(["Ref", 101, 104, 103, 109, 117]), "'Ref' looks like ids"),
    "scattered ids": (table(["Ref", 531, 207, 951, 363, 770]), "'Ref' looks like ids"),
    "a symbol": (table(last=["r", 0, 5, 0, 0, 9]), "column 'r'"),
    "a maximum": (table() + "Maximum,72,90,60\n", "'Maximum'"),
    "a repeated header": (table() + table(["Job", *"VWXYZ"]), "second block"),
    "day counts": (table(last=["Wanted", 47910, 47912, 47912, 47920, 47915]), "'Wanted' looks like"),
    "a weight of some kind": (table(last=["Net weight", 3, 1, 4, 1, 5]), "'Net weight'"),
    "a subtotal": (table() + lines([["Suma", *TOTALS], ["Fork", 3, 4, 5]], ","), "'Suma' is the sum"),
    "a mean": (table() + lines([["Media", *(total / 5 for total in TOTALS)]], ","), "'Media' is the mean"),
    "clock times": ("Job,Mix,Bake\nA,0:20:00,0:40:00\nB,0:10:00,1:00:30\n", "line 2: .*h:mm:ss"),
    "factories": ("5 3\n2\n" + PAIRS, "factories"),
    "factories by key": ("jobs: 5\nmachines: 3\nfactories: 2\n" + BY_JOB, "factories"),
    "machines at each stage": ("5 3\n2 1 3\n" + BY_JOB, "hybrid"),
    "machines at each stage, by machine": ("5 3\n2 1 3\n" + BY_MACHINE, "hybrid"),
    "machines at each stage, by key": (json.dumps({"machines": [2, 1, 3], "times": TIMES}), "hybrid"),
    "machines at each stage, in a table": (table() + "Machines,2,1,3\n", "parallel machines"),
    "a job shop in pairs": (PAIRS.replace("0 27 1", "1 27 0"), "not a flow shop"),
    "a job shop in operations": ("Job,Machine,Time\nA,X,1\nA,Y,2\nB,Y,3\nB,X,4\n", "not a flow shop"),
    "a missing operation": ("Job,Machine,Time\n" + lines(OPERATIONS[:-1], ","), "'Eye' has no time"),
    "an ampl list": ("param p :=\n1 1 5\n1 2 6\n2 1 7\n2 2 8;\n", "AMPL"),
    "broken json": (json.dumps(TIMES)[:-1], "JSON"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_each_doubt_is_refused_with_its_cause(load, fault):
    text, cause = REFUSED[fault]
    with pytest.raises(InputError, match=f"shop.txt: .*{cause}"):
        load(text)


def test_a_slow_machine_is_still_a_machine(load):
    assert load(table(last=["Oven", 480, 600, 480, 720, 540])).machine_names == (*MACHINES, "Oven")


def test_the_shop_lists_what_was_left_out(load):
    text = table(last=["Due date", 9, 9, 9, 9, 9]) + lines([["Suma", *TOTALS]], ",")
    assert load(text).left_out == ("column 'Due date'", "row 'Suma' (a total)")
    assert load(table()).left_out == ()


def test_answers_between_instances_are_left_out(load):
    text = f"case 0:\n5 3\n{BY_JOB}\nanswer:\n280\n1 3 2 5 4\n\ncase 1:\n3 2\n5 9\n7 3\n8 8\n\nanswer:\n28\n"
    assert load(text, index=0).times.tolist() == TIMES
    assert load(text, index=1).times.tolist() == [[5, 9], [7, 3], [8, 8]]


def test_named_machines_give_the_route_and_settle_doubts(load):
    text = table(machines=["Cut", "Weight", "Paint"], last=["Release date", 0, 90, 0, 0, 0])
    shop = load(text, machines="Paint, Weight")
    assert shop.times.tolist() == [[c, b] for _, b, c in TIMES]
    assert shop.job_names == tuple(JOBS)
    assert set(shop.left_out) == {"column 'Cut'", "column 'Release date'"}
    for machines, cause in ((["Pant"], "Paint"), (["Cut", "Cut"], "twice")):
        with pytest.raises(InputError, match=cause):
            load(text, machines=machines)


@pytest.mark.parametrize("text", [BY_JOB, PAIRS, "5 3\n" + BY_JOB + "setup times\n" + SETUPS])
def test_machines_without_labels_are_named_by_number(load, text):
    assert load(text, machines="M3,M1").times.tolist() == [[c, a] for a, _, c in TIMES]


def test_machines_may_be_named_in_a_grid(tmp_path):
    (tmp_path / "a.csv").write_text(table())
    [source] = expand_instances(f"{tmp_path / 'a.csv'}[0-0][machines=Weld,Cut]")
    assert permeda.load(source).machine_names == ("Weld", "Cut")


def test_set_does_not_split_the_machines_of_an_instance():
    from permeda.build.parameters import _parse_like

    expected = ["a.csv[machines=Cut,Weld]", "ta001"]
    assert _parse_like(["ta002"], "instances", ",".join(expected)) == expected


def test_gzipped_text_is_read(tmp_path):
    file = tmp_path / "shop.csv.gz"
    file.write_bytes(gzip.compress(table().encode()))
    assert permeda.load(file).times.tolist() == TIMES
    assert permeda.load(file).name == "shop"
    file.write_bytes(file.read_bytes()[:-12])
    with pytest.raises(InputError, match="gzip"):
        permeda.load(file)


def test_working_columns_beside_the_times_are_left_out(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Job", *MACHINES, None, "Job", *MACHINES])
    for job, (a, b, c) in zip(JOBS, TIMES, strict=True):
        book.active.append([job, a, b, c, None, job, a, a + b, a + b + c])
    book.save(tmp_path / "shop.xlsx")
    shop = permeda.load(tmp_path / "shop.xlsx")
    assert shop.times.tolist() == TIMES
    assert shop.left_out == ("the side table after column 4",)


def test_a_frame_is_read_like_a_table():
    frame = pd.DataFrame(TIMES, columns=MACHINES).assign(Job=[7, 3, 9, 4, 1], Due=99)
    for same in (frame, frame.set_index("Job"), frame.set_index("Job").rename_axis("ref")):
        shop = read_frame(same)
        assert (shop.times.tolist(), shop.job_names) == (TIMES, tuple("73941"))
        assert shop.left_out == ("column 'Due'",)
    assert read_frame(pd.DataFrame(COLUMNS)).times.tolist() == COLUMNS
