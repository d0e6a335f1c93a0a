from permeda.report import provenance
from permeda.study import Study

GROUP = "Both", ["COIN", "NB-COIN"], {"learning_rate": ("k", "F")}


def rows(changes):
    table = provenance.table(Study.find("study", changes), GROUP)
    return table[["Methods", "Setting", "In use", "Tag"]].to_numpy().tolist()


def test_defaults_carry_their_tags():
    assert rows({}) == [
        ["All", "population", "100", "S"],
        ["All", "generations", "400", "S"],
        ["Both", "learning_rate", "0.03", "F"],
    ]


def test_every_change_is_marked_even_if_the_table_does_not_list_its_setting():
    assert rows({"generations": 50, "settings.COIN": {"learning_rate": 0.1, "floor": 0.2}})[1:] == [
        ["All", "generations", "50", "Changed from 400 (S)"],
        ["COIN", "learning_rate", "0.1", "Changed from 0.03 (F)"],
        ["NB-COIN", "learning_rate", "0.03", "F"],
        ["COIN", "floor", "0.2", "Changed from 0.03"],
    ]
