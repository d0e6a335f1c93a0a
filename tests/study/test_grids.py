import pytest

import permeda
from permeda.ranges import expand_instances
from permeda.study import Study
from permeda.study.grids import MOST_DRAWN, declared_grid


def grid(**entry):
    return declared_grid("mine", entry, lambda instances: instances)


def test_each_stage_holds_the_one_before_and_every_size():
    stages = grid(sizes=["20x5", "20x10"], shops=[1, 3], seeds="7,8").stages
    assert [len(stage.problems) for stage in stages] == [2, 6]
    assert set(stages[0].instances) < set(stages[1].instances)
    assert [list(stage.seeds) for stage in stages] == [[7], [7]]
    assert len(stages[1].on(10).problems) == 3


def test_a_seed_draws_its_own_shops_and_never_those_of_tuning():
    drawn = [set(grid(sizes="20x5", shops=MOST_DRAWN, seeds=seed).instances) for seed in (0, 1, 2)]
    tuning = set(expand_instances(Study.find().grid("tuning").instances))
    assert "20x5#9001" in tuning
    assert len(tuning.union(*drawn)) == len(tuning) + 3 * MOST_DRAWN


def test_repeats_draw_nested_seeds_for_the_same_instances():
    first, last = grid(instances="ta004", repeats=[2, 5], seeds=1).stages
    assert first.instances == last.instances == "ta004"
    assert first.seeds == last.seeds[:2] and len(set(last.seeds)) == 5


def test_given_instances_replace_drawn_shops():
    (only,) = grid(sizes="20x5", shops=[1, 3], seeds="1-2", instances="ta001").stages
    assert only.instances == "ta001" and list(only.seeds) == [1, 2]


@pytest.mark.parametrize("shops", [[3, 2], [2, 2], [], 0, "many", MOST_DRAWN + 1])
def test_bad_counts_are_refused(shops):
    with pytest.raises(permeda.InputError, match="shops of 'mine'"):
        grid(sizes="20x5", shops=shops, seeds=1)


def test_a_grid_without_instances_is_refused():
    with pytest.raises(permeda.InputError, match="must give `seeds`"):
        grid(sizes="20x5", seeds=1)
