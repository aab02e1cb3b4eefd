import gc

from support import UNTIL_THE_LAST_TEST


def pytest_collection_finish():
    """Compiled rules are many long-lived objects. Looking through them for garbage as often as usual is slow."""
    gc.freeze()
    gc.set_threshold(200_000, 10, 10)


def pytest_sessionfinish():
    UNTIL_THE_LAST_TEST.close()
