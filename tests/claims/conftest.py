import pytest

from permeda.analysis.metrics import define_margins


@pytest.fixture(autouse=True)
def no_margins_afterwards():
    """Evidence puts its study's margins in force."""
    yield
    define_margins({})
