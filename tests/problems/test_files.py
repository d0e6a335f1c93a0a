import numpy as np
import openpyxl
import pytest

import permeda
from permeda.errors import InputError
from permeda.problems.files import cells, read_instance

TIMES = [[5, 3, 6], [2, 8, 6], [7, 4, 2], [9, 1, 5]]
BY_JOB = "5 3 6\n2 8 6\n7 4 2\n9 1 5\n"
BY_MACHINE = "5 2 7 9\n3 8 4 1\n6 6 2 5\n"
PAIRS = "0 5 1 3 2 6\n0 2 1 8 2 6\n0 7 1 4 2 2\n0 9 1 1 2 5\n"
PAIRS_FROM_1 = "1 5 2 3 3 6\n1 2 2 8 3 6\n1 7 2 4 3 2\n1 9 2 1 3 5\n"
TAILLARD = "number of jobs, number of machines, seed and bounds :\n{}\nprocessing times :\n{}"
TABLE = "Job,M1,M2,M3\nAxle,5,3,6\nBolt,2,8,6\nCam,7,4,2\nDisc,9,1,5\n"
BARE = BY_JOB.replace(" ", ",")


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8", **options):
        (tmp_path / "shop.txt").write_bytes(content.encode(encoding))
        return read_instance(tmp_path / "shop.txt", **options)

    return read


LAYOUTS = {
    "taillard": TAILLARD.format("4 3 12345 40 30", BY_MACHINE),
    "taillard without captions": "4 3 12345 40 30\n" + BY_MACHINE,
    "matrix by job": "4 3\n" + BY_JOB,
    "matrix by machine": "4 3\n\n" + BY_MACHINE,
    "matrix with comments": "# from week 3\n4 3 # size\n" + BY_JOB.replace(" ", "\t"),
    "matrix with commas": "4 3\n" + BARE,
    "pairs": "instance toy\n+++++\nA 4x3 instance\n4 3\n" + PAIRS + "+++ END OF DATA +++\n",
    "pairs and due dates": "4 3\n" + PAIRS_FROM_1 + "Reldue\n" + "-1 30 -1 2\n" * 4 + "LB 20\n",
    "table": TABLE,
    "bare table": BARE,
    "bare table with job numbers": "1,5,3,6\n2,2,8,6\n3,7,4,2\n4,9,1,5\n",
    "bare table with names": TABLE.partition("\n")[2],
    "job numbers under any word": "Zadanie,M1,M2,M3\n2,5,3,6\n1,2,8,6\n3,7,4,2\n4,9,1,5\n",
    "named machines": "Cut,Weld,Paint\n" + BARE,
    "numbered machines": TABLE.replace("M", ""),
    "pandas defaults": ",0,1,2\n0,5,3,6\n1,2,8,6\n2,7,4,2\n3,9,1,5\n",
    "r defaults": '"M1" "M2" "M3"\n"a" 5 3 6\n"b" 2 8 6\n"c" 7 4 2\n"d" 9 1 5\n',
    "due dates and weights": "Weight,M1,M2,M3,Due date,Job ID\n"
    + "".join(f"2,{row},40,{9 - i}\n" for i, row in enumerate(BARE.split())),
    "a row per machine": "Machine,A,B,C,D\nCut,5,2,7,9\nWeld,3,8,4,1\nPaint,6,6,2,5\nDue,9,9,9,9\n",
    "semicolons": "sep=;\n" + TABLE.replace(",", ";"),
    "tabs and spaces in names": TABLE.replace(",", "\t").replace("Axle", "Job 1"),
    "upper case": TABLE.upper(),
    "title and empty rows": "Week 3; line 2\nExported,2024\n\n" + TABLE.replace("\nCam", "\n,,,\nCam"),
    "units and totals": TABLE.replace("\nAxle", "\n,min,min,min\nAxle") + "Total,23,16,19\n",
    "trailing separators": TABLE.replace("\n", ",\r\n"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_times(read, layout):
    assert read(LAYOUTS[layout]).times.tolist() == TIMES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_names_survive_each_encoding(read, encoding):
    shop = read(TABLE.replace("Axle", "Pièce"), encoding)
    assert list(shop.job_names) == ["Pièce", "Bolt", "Cam", "Disc"]
    assert list(shop.machine_names) == ["M1", "M2", "M3"]


@pytest.mark.parametrize("text", ["M1,M2\n2.5,0\n1.125,4", "M1;M2\n2,5;0\n1,125;4", "M1 M2\n2,5 0\n1,125 4"])
def test_zero_and_decimal_times_are_read(read, text):
    assert read(text).times.tolist() == [[2.5, 0], [1.125, 4]]


def test_two_bare_columns_are_not_one_column_of_decimals(read):
    assert read("5,3\n7,8\n4,4\n").times.tolist() == [[5, 3], [7, 8], [4, 4]]


@pytest.mark.parametrize("head", ["3 4\n", ""])
def test_an_unlabelled_wide_matrix_needs_rows(read, head):
    with pytest.raises(InputError, match="--rows"):
        read(head + BY_MACHINE)
    assert read(head + BY_MACHINE, rows="machines").times.tolist() == TIMES
    assert read(head + BY_MACHINE, rows="jobs").times.T.tolist() == TIMES


def test_a_square_matrix_needs_rows_unless_it_is_taillards(read):
    with pytest.raises(InputError, match="--rows"):
        read("2 2\n5 3\n7 8\n")
    assert read(TAILLARD.format("2 2 1 9 9", "5 3\n7 8\n")).times.tolist() == [[5, 7], [3, 8]]


def test_job_numbers_under_a_size_line_are_not_a_machine(read):
    assert read("4 2\n1 5 3\n2 2 8\n3 7 4\n4 9 1\n").times.tolist() == [row[:2] for row in TIMES]


def test_rows_cannot_contradict_the_labels(read):
    with pytest.raises(InputError, match="rows are jobs"):
        read(TABLE, rows="machines")


def test_index_chooses_among_several_instances(read):
    text = LAYOUTS["taillard"] + TAILLARD.format("4 3 1 9 9", BY_MACHINE.replace("9", "11"))
    assert read(text, index=0).times.tolist() == TIMES
    assert read(text, index=1).times[3, 0] == 11
    assert read(text, index=0).name != read(text, index=1).name
    assert read(TABLE, index=0).name == "shop"
    for index in (None, 2, -1):
        with pytest.raises(InputError, match="--index"):
            read(text, index=index)


def test_brackets_after_a_path_choose_the_instance_and_the_rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two.txt").write_text("3 3\n1 2 3\n4 5 6\n7 8 9\n3 3\n1 0 0\n2 0 0\n3 0 0\n")
    assert permeda.load("two.txt[1][machines]").times.tolist() == [[1, 2, 3], [0, 0, 0], [0, 0, 0]]
    assert permeda.load("two.txt[0]", rows="jobs").times.tolist() == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    runs = permeda.experiment("Random", "two.txt[0-1][jobs]", generations=1, store=False)
    assert runs[["instance", "value"]].values.tolist() == [["two[0]", 29], ["two[1]", 6]]
    with pytest.raises(InputError, match="contradicts"):
        permeda.load("two.txt[0][jobs]", index=1)


def test_a_file_whose_name_ends_in_brackets_is_itself(tmp_path):
    (tmp_path / "shop.txt[1]").write_text(TABLE)
    assert permeda.load(tmp_path / "shop.txt[1]").times.tolist() == TIMES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TABLE.replace("8", "-8"), "line 3: the time -8 is negative"),
        (TABLE.replace("8", ""), "line 3: a processing time is missing"),
        (TABLE.replace("8,6", "8"), "line 3: a processing time is missing"),
        (TABLE.replace("8", "8,1"), "line 3: found 5 values"),
        (TABLE.replace("8", "nan"), "line 3: 'nan' is not a number"),
        (TABLE.replace("8", "1e999"), "line 3: .* too large"),
        (TABLE.replace("5,3,6", "n/a,n/a,n/a"), "line 2: 'n/a'"),
        (TABLE.replace("5,3,6", "five,three,six"), "line 2"),
        (TABLE.replace("8", '"1,200"'), "line 3: .*thousands"),
        (TABLE.replace("Cam", "Axle"), "line 4: .*twice"),
        (TABLE.replace("M3", "Margin"), "'Margin'"),
        (TABLE.replace("M1,M2", "M2,M1"), "route"),
        (BARE.replace("7,4", "#DIV/0!,4"), "line 3: '#DIV/0!'"),
        (BARE.replace("5,3,6", "5,,6"), "line 1: .*missing"),
        (BARE + "23,16,19\n", "sum of the others"),
        ("1,5\n2,7\n3,4\n", "job numbers or times"),
        ("A,B,C\n1,1,5\n1,2,3\n2,1,4\n2,2,6\n", "row per operation"),
        ("4 3\n" + BY_JOB.replace("2 8 6", "2 8"), "line 3: found 2 values"),
        ("4 3\n" + BY_JOB.replace("8", "x"), "line 3: 'x'"),
        ("4 3\n" + BY_JOB[:-6], "line 1: .*4 rows, but 3"),
        ("4 3\n" + BY_JOB + "1 1 1\n", "line 6: .*more rows"),
        ("4 2\n5 3\n7 8\n4 4\n", "line 1"),
        ("4 3\n" + PAIRS.replace("0 2 1 8", "1 2 0 8"), "line 3: .*not a flow shop"),
        ("999999999 999999999\n1 2 3\n", "line 2"),
        ("Job,M1\n", "no processing times"),
        ("", "no processing times"),
    ],
)
def test_bad_files_are_refused_with_file_line_and_cause(read, text, message):
    with pytest.raises(InputError, match=f"shop.txt:? .*{message}"):
        read(text)


def test_a_workbook_is_read_wherever_its_table_sits(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (["Week 3"], [], [None, None, "Cut", "Weld", "Paint"]):
        sheet.append(row)
    for job, times in enumerate(TIMES, 1):
        sheet.append([None, f"Job {job}", *times])
    book.save(tmp_path / "shop.xlsx")
    shop = read_instance(tmp_path / "shop.xlsx")
    assert np.array_equal(shop.times, TIMES)
    assert list(shop.machine_names) == ["Cut", "Weld", "Paint"]


def test_unreadable_and_oversized_files_are_refused(tmp_path, read, monkeypatch):
    (tmp_path / "broken.xlsx").write_text(TABLE)
    for name in ("broken.xlsx", "absent.csv", "."):
        with pytest.raises(InputError):
            read_instance(tmp_path / name)
    monkeypatch.setattr(cells, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="limit"):
        read(TABLE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TABLE + "Total,23,16,19\nCapacity,40,40,40\n", "below the total"),
        (TABLE.replace("M1,M2,M3", "Cut (min),Weld (min),Paint (h)"), "different units"),
        (TABLE.replace("M1,M2,M3", "Cut,Weld,Lot size"), "Lot size"),
        ("Model,Cut,Weld\nM3,5,3\nM4,2,8\nM5,7,4\n", "jobs or machines"),
    ],
)
def test_a_planners_sheet_that_could_be_misread_is_refused(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)
