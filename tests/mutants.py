"""A pytest plugin for `make mutants`: each mutant meets its nearest tests, for a limited time.

Nearly every test reaches storage and dice, so a survivor would otherwise cost the whole suite.
A mutant that only a later test would have caught counts as a survivor.
"""

import os
import resource
import time

import pytest

SECONDS = float(os.environ.get("MUTANT_SECONDS", "3"))
MOST_TESTS = 150
NEAREST = {
    "games": ("tests/games", "tests/core", "tests/ui/games"),
    "storage": ("tests/storage", "tests/exchange"),
    "exchange": ("tests/exchange",),
    "core": ("tests/core", "tests/games", "tests/storage"),
}
BEGUN = pytest.StashKey()


def _layer():
    name = os.environ.get("MUTANT_UNDER_TEST", "")
    return name.split(".")[1] if "__mutmut_" in name else None


def pytest_configure(config):
    """mutmut names the tests quickest first. Collecting hundreds would take longer than running."""
    if layer := _layer():
        config.args.sort(key=lambda name: not name.startswith(NEAREST[layer]))
        del config.args[MOST_TESTS:]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(session):
    if _layer():
        session.stash[BEGUN] = time.process_time()
        # An endless loop ends here, as a timeout.
        most = int(SECONDS) + 25
        resource.setrlimit(resource.RLIMIT_CPU, (most, most + 1))


def pytest_runtest_setup(item):
    if _layer() and time.process_time() - item.session.stash[BEGUN] > SECONDS:
        pytest.exit("survived", returncode=0)
