import gc

import pytest


@pytest.fixture(autouse=True, scope="module")
def rare_collections():
    """These tests compile about a thousand games. At its usual rate, the cycle collector takes a third of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    yield
    gc.set_threshold(*usual)
