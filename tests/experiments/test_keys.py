"""After any change, a grid gives what `solve` gives, and without one it computes nothing."""

import functools
import os
import sys
import sysconfig
from pathlib import Path
from types import ModuleType

import numba
import numpy as np
import pandas as pd
import pytest

import permeda
from permeda.experiments import behaviour
from permeda.experiments.fingerprint import fingerprint
from permeda.experiments.library import source_digest
from permeda.experiments.plan import plan
from permeda.experiments.store import Store
from permeda.methods import catalogue
from permeda.models.keys import RandomKeys


def cell(source):
    namespace = {"__name__": "__main__"}
    exec(f"import functools, os, sys, numpy as np\n{source}", namespace)
    return namespace


def key(problem, method="Random"):
    return plan(method, problem, None, 1, 10, 5, True).cells[0].key


@pytest.fixture
def value(grid):
    def value(cost):
        return grid("Random", permeda.Problem(cost, 6, name="mine"), seeds=1).value[0]

    return value


@pytest.fixture
def importable(tmp_path, monkeypatch):
    """Writes a module, and forgets the old one as a restart would."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def write(file, source):
        Path(file).parent.mkdir(exist_ok=True)
        Path(file).write_text(source)
        top = Path(file).parts[0].removesuffix(".py")
        for name in [top, *(name for name in sys.modules if name.startswith(f"{top}."))]:
            monkeypatch.setitem(sys.modules, name, None)
            del sys.modules[name]
        sys.path_importer_cache.clear()

    return write


@pytest.mark.parametrize(
    "expression",
    ["float(np.loadtxt('number'))", "float(os.environ['NUMBER'])", "float(sys.argv[0])", "eval('NUMBER')"],
)
def test_an_objective_that_reads_its_surroundings(expression, value, monkeypatch):
    namespace = cell(f"def cost(order): return {expression}")
    for number in (1, 2, 2):
        Path("number").write_text(str(number))
        monkeypatch.setenv("NUMBER", str(number))
        monkeypatch.setattr(sys, "argv", [str(number)])
        namespace["NUMBER"] = number
        assert value(namespace["cost"]) == number
    assert len(Store()) == 2


def test_a_global_in_a_query(value):
    namespace = cell("def cost(order): return len(JOBS.query('due <= @LIMIT'))")
    for limit in (1, 2):
        namespace.update(JOBS=pd.DataFrame({"due": [1, 2, 3]}), LIMIT=limit)
        assert value(namespace["cost"]) == limit


@pytest.mark.parametrize("decorator", ["", "@functools.cache", "@functools.lru_cache"])
def test_a_cell_of_a_file_that_no_probe_touches(decorator):
    source = f"{decorator}\ndef read(file): return np.loadtxt(file)\ndef cost(_): return read('table')[0]"
    keys = []
    for unused in (1, 1, 2):
        np.savetxt("table", [5, unused])
        keys.append(key(permeda.Problem(cell(source)["cost"], 6)))
    assert keys[0] == keys[1] != keys[2]


def test_a_change_that_only_the_best_order_shows(grid):
    source = "def cost(order): return order @ range(9) + 1000 * os.path.exists(str(order))"
    problem = permeda.Problem(cell(source)["cost"], 9)
    before, old_key = grid("Random", problem, seeds=1).result[0], key(problem)
    Path(str(before.orders[0])).touch()
    assert key(problem) == old_key
    assert grid("Random", problem, seeds=1).result[0].orders.tolist() != before.orders.tolist()


def test_a_noisy_objective_is_never_served(value):
    cost = cell("def cost(order): return int.from_bytes(os.urandom(6))")["cost"]
    assert value(cost) != value(cost)


def test_a_model_that_reads_the_environment(monkeypatch):
    class Shifted(permeda.Model):
        def learn(self, ranked):
            pass

        def sample(self, templates):
            return [np.roll(range(self.jobs), int(os.environ["SHIFT"]))] * len(templates)

    keys = []
    for shift in "112":
        monkeypatch.setenv("SHIFT", shift)
        keys.append(key("ta001", Shifted))
    assert keys[0] == keys[1] != keys[2]


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("sched.py", "import sched\ndef cost(order): return sched.f(order)"),
        ("pkg/costs.py", "def cost(order):\n from pkg import costs\n return costs.f(order)"),
        ("mine.py", "from mine import f as cost"),
    ],
)
def test_a_users_module_counts_by_its_code(file, source, importable):
    keys = []
    for comment, unprobed in (("", 1), ("# A comment.", 1), ("", 2)):
        importable(file, f"{comment}\ndef f(order):\n import math\n return 0 if len(order) else {unprobed}")
        keys.append(key(permeda.Problem(cell(source)["cost"], 6)))
    assert keys[0] == keys[1] != keys[2]


def test_a_package_without_a_version_attribute_is_upgraded(tmp_path, python):
    script = """
        import sys; sys.path.append("site-packages")
        import costs
        from permeda.experiments.fingerprint import fingerprint
        print(fingerprint(costs.cost).digest)
    """
    (record := tmp_path / "site-packages" / "costs-0.dist-info").mkdir(parents=True)
    (record.parent / "costs.py").write_text("def cost(order): return 1")
    (record / "top_level.txt").write_text("costs")
    found = set()
    for version in (1, 2):
        (record / "METADATA").write_text(f"Name: costs\nVersion: {version}")
        found.add(python(script))
    assert len(found) == 2


def test_a_c_extension_is_rebuilt(monkeypatch):
    monkeypatch.setitem(sys.modules, "fast", module := ModuleType("fast"))
    module.__file__ = "fast" + sysconfig.get_config_var("EXT_SUFFIX")
    found = set()
    for build in (b"1", b"2"):
        Path(module.__file__).write_bytes(build)
        found.add(fingerprint(module).digest)
    assert len(found) == 2


def test_a_library_class_patched_in_memory(grid, outcome, monkeypatch):
    monkeypatch.setattr("permeda.experiments.local.WORTH_EVALUATIONS", 0)
    before, unrelated = outcome(grid("RK-EDA")), key("ta001", "COIN")
    with monkeypatch.context() as patch:
        patch.setattr(RandomKeys, "sample", lambda model, holes: np.argsort(holes).astype(np.int32))
        assert outcome(grid("RK-EDA", jobs=2)) == outcome(grid("RK-EDA", store=False)) != before
        assert key("ta001", "COIN") == unrelated
    assert (outcome(grid("RK-EDA")), len(Store())) == (before, 6)


def test_a_flow_shop_subclass_may_read_its_job_names():
    class Named(permeda.FlowShop):
        pass

    for kind, count in ((Named, 2), (permeda.FlowShop, 1)):
        assert len({key(kind([[1], [2]], job_names=names)) for names in ("ab", "ba")}) == count


def test_a_value_from_an_old_cache_does_not_survive_a_restart(value):
    source = "N = {}\n@functools.cache\ndef n(unused): return N\ndef cost(order): return n(0)"
    session = cell(source.format(1))
    assert value(session["cost"]) == 1
    session["N"] = 2
    assert value(session["cost"]) == session["cost"](None)
    assert value(cell(source.format(2))["cost"]) == 2


def test_a_jitclass(value):
    @numba.experimental.jitclass([("number", numba.int64)])
    class Costs:
        def __init__(self, number):
            self.number = number

        def cost(self):
            return self.number

    for number in (1, 2):
        assert value(functools.partial(lambda costs, order: costs.cost(), Costs(number))) == number
    assert value(lambda order: Costs(3).cost()) == 3


def test_the_librarys_own_runs_are_not_probed(monkeypatch):
    monkeypatch.setattr(behaviour, "_twice", None)
    assert len(plan(catalogue()[:-1], "ta001", None, 1, 100, 5, True).cells) > 30


SYNTAX = b"""def f(x, /, *, y=None): return f"{x['a']!r:>{y}} \\u0378" 'b', (lambda: 0), 0, False, ''"""


def test_the_digest_of_source_is_the_same_under_every_python():
    assert source_digest(SYNTAX) == "4bf0dd08d375b8b2a128323f48b161db"
    assert source_digest(SYNTAX.replace(b"False", b"None")) != source_digest(SYNTAX)
