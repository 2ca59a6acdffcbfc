"""Phones pointed at the built site. Any console error or outside request fails the test."""

import os
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from e2e.host import hosting
from e2e.phone import Phone
from highestdie.hosting.relay import HallRelay
from tools.browser import launch

DIST = Path(__file__).parent.parent / "dist"
expect.set_options(timeout=15_000)


def pytest_addoption(parser):
    parser.addoption("--base-url", help="test a deployed site in place of dist/")


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    return launch(playwright)


@pytest.fixture(scope="session")
def base_url(request):
    if given := request.config.getoption("--base-url"):
        yield given.rstrip("/") + "/"
    else:
        with hosting(DIST) as host:
            yield host.url


@pytest.fixture
def host():
    """A server of this test's own, whose log it can read and whose network it can spoil."""
    with hosting(DIST) as started:
        yield started


@pytest.fixture
def hall(host):
    """That server, with a relay."""
    host.relay = HallRelay()
    host.use_relay(host.relay.port)
    return host


@pytest.fixture
def luck(request):
    """This test's own source of chance. `SEED` varies it."""
    return random.Random(f"{os.environ.get('SEED', '1')} {request.node.name}")


@pytest.fixture
def new_phone(request, browser, base_url, luck):
    """Makes phones that share nothing with each other. `luck=None` keeps the real dice."""
    phones = []
    if "host" in request.fixturenames:
        # Made first, so that the server and its relay stop after the phones have closed.
        request.getfixturevalue("host")

    def make(url=base_url, using=browser, luck=luck, **options):
        phones.append(Phone(using, url, luck, **options))
        return phones[-1]

    yield make
    for each in phones:
        each.context.close()
    assert [problem for each in phones for problem in each.unexpected()] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
