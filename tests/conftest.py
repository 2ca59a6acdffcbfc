import pytest
from hypothesis import settings

from tests.player import Player

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def player():
    return Player()
