import os
import sys
import threading
from types import ModuleType

import pytest

from permeda.errors import InputError
from permeda.experiments.fingerprint import fingerprint

CELL = """
import dataclasses, functools, re
import numba, numpy as np

RATE = 0.5
TABLE = np.arange(2000.0)
NAMES = {"a", "b", "c"}
PATTERN = re.compile("x")

@functools.cache
def cached(n):
    return n if n < 2 else cached(n - 1) + 11

@numba.njit
def kernel(x):
    return x * 3 + TABLE[0]

def scaled(factor):
    return lambda x: x * factor

class Base:
    @property
    def size(self):
        return 21

@dataclasses.dataclass
class Model(Base):
    noise: float = 0.25
    step = staticmethod(scaled(7))

    def sample(self, n, floor=13):
        try:
            return [kernel(i) * RATE + cached(i) for i in range(n) if i in NAMES or PATTERN]
        except ValueError:
            return np.sort(floor, axis=0)

model = Model()
"""


def digest(source):
    namespace = {"__name__": "__main__"}
    exec(source, namespace)
    return fingerprint(namespace["model"]).digest


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("0.5", "0.6"),
        ("2000.0)", "2000.0); TABLE[1000] = 0"),
        ('"c"', '"d"'),
        ('"x"', '"y"'),
        ("+ 11", "+ 12"),
        ("x * 3", "x + 3"),
        ("njit", "njit(fastmath=True)"),
        ("scaled(7)", "scaled(8)"),
        ("21", "22"),
        ("Model()", "Model(0.3)"),
        ("13", "14"),
        ("np.sort", "np.argsort"),
        ("axis", "order"),
        ("ValueError", "KeyError"),
    ],
)
def test_an_edit_to_anything_that_a_model_reaches_changes_it(old, new):
    assert digest(CELL.replace(old, new)) != digest(CELL)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("RATE =", "\n\n# A comment.\nUNUSED = 1\nRATE ="),
        ("floor=13):", 'floor=13):\n        """A docstring."""'),
        ("(Base):", '(Base):\n    """A docstring."""'),
        ("floor, axis", "\nfloor,\naxis"),
        ("Model()", "Model(); kernel(1.0); cached(3)"),
    ],
)
def test_comments_layout_and_use_leave_it_alone(old, new):
    assert digest(CELL.replace(old, new)) == digest(CELL)


def test_it_is_the_same_in_every_process(python):
    script = (
        CELL + "from permeda.experiments.fingerprint import fingerprint\nprint(fingerprint(model).digest)"
    )
    assert {python(script, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"} == {digest(CELL)}


@pytest.mark.parametrize(
    "cell", ["import mine\ndef model(): return mine.f()", "def model():\n from mine import f"]
)
def test_the_users_own_modules_are_followed(cell, monkeypatch):
    found = set()
    for value in (1, 2):
        monkeypatch.setitem(sys.modules, "mine", module := ModuleType("mine"))
        exec(f"__file__ = None\ndef f(): return {value}", vars(module))
        found.add(digest(cell))
    assert len(found) == 2


def test_a_pymoo_problem_is_known_by_its_data():
    from pymoo.problems.single.traveling_salesman import create_random_tsp_problem

    first, again, other = (fingerprint(create_random_tsp_problem(6, seed=s)).digest for s in (1, 1, 2))
    assert first == again != other


def test_what_cannot_be_identified_is_refused():
    with pytest.raises(InputError, match="store=False"):
        fingerprint([threading.Lock()])


KEYS = """
import permeda
from permeda.experiments.plan import plan
def keys():
    return [cell.key for cell in plan(["NB-COIN", "GM-EDA"], "ta001", None, 1, 10, 5, True).cells]
"""


def test_editing_the_library_changes_only_the_runs_that_depend_on_the_edit(library, python):
    def keys_after(file, addition):
        with (library / file).open("a") as stream:
            stream.write(addition)
        return python(KEYS + "print(*keys())", cwd=library.parent).split()

    coin, mallows = keys_after("errors.py", "")
    (library / "report/plots/gantt.py").write_text("EDITED = 1")
    assert keys_after("solving.py", '# A comment.\n"""A docstring."""\n') == [coin, mallows]
    same, changed = keys_after("models/mallows.py", "EDITED = 1\n")
    assert (same, changed != mallows) == (coin, True)
    assert not {same, changed} & set(keys_after("solving.py", "EDITED = 1\n"))


def test_an_edit_after_the_import_is_not_mistaken_for_the_running_code(library, start):
    edit = "import permeda\npermeda.solve\nopen('permeda/solving.py', 'a').write('EDITED = 1')\n"
    _, errors = start(edit + KEYS + "keys()", cwd=library.parent).communicate()
    assert "solving.py was edited after permeda was imported" in errors
