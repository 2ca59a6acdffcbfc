"""A player's own sheet shows before the engine is ready."""

import pytest
from playwright.sync_api import expect

from e2e.host import ENGINE


@pytest.fixture
def player(new_phone, host):
    return new_phone(host.url).open().make("kids", "Pip")


def come_back(phone, host, link=""):
    phone.page.goto("about:blank")
    host.held = ENGINE
    return phone.forget_http_cache().open(link, engine="loading")


def test_the_sheet_is_there_at_once_and_taps_on_it_are_kept(player, host):
    player.go("#/roll/kids/fight?stat=0").roll_real("1").tap("Take 1 physical")
    come_back(player, host)
    expect(player.find("sheet")).to_have_attribute("data-hurt", "1,0")
    expect(player.page.locator("html.waking #loading")).to_be_visible()
    player.press("hurt").tap("Journal").sees("One moment")
    host.released.set()
    player.engine("ready").sees("Add note").tap("Sheet")
    expect(player.find("sheet")).to_have_attribute("data-hurt", "2,0")
    expect(player.page.locator(".waking, [aria-busy]")).to_have_count(0)


def test_it_is_shown_for_no_other_screen(player, host):
    come_back(player, host, "#/characters").sees("One moment")
    expect(player.find("sheet")).to_have_count(0)


def test_it_is_not_shown_once_its_record_has_changed_behind_its_back(player, host):
    # A page of the same site that runs nothing, and has no icon.
    player.expected = ["404"]
    player.page.goto(host.url + "licences.txt")
    key, text = next(each for each in player.storage().items() if ":record:" in each[0])
    assert "Pip" in player.storage()["highestdie:drawn"]
    player.page.evaluate("([k, v]) => { localStorage[k] = v }", [key, text.replace("Pip", "Pop")])
    come_back(player, host).sees("One moment")


def test_nothing_of_a_deleted_character_is_kept(player, host):
    sheet = player.page.evaluate("location.hash")
    come_back(player.tap("Characters").tap("Delete Pip"), host, sheet).sees("One moment")
    assert "highestdie:drawn" not in player.storage()


def test_a_die_chosen_while_the_sheet_wakes_is_the_one_that_is_rolled(new_phone, host):
    player = come_back(new_phone(host.url).open().make("escapades", "Pip"), host)
    player.tap("d10")
    host.released.set()
    player.engine("ready").press("roll")
    expect(player.find("result")).to_contain_text("d10")


def test_typing_on_it_is_kept_and_carries_on_where_it_was(new_phone, host):
    player = come_back(new_phone(host.url).open().make("escapades", "Pip"), host)
    player.tap("Mark harm").type("Name the injury", "Burnt thumb").tap("Take an injury")
    player.type("Private notes", "ac").page.keyboard.press("ArrowLeft")
    host.released.set()
    player.engine("ready").page.keyboard.type("b")
    expect(player.reload().field("Private notes")).to_have_value("abc")
    player.sees("Burnt thumb")


def test_a_tap_is_done_once_though_its_tab_closes_before_the_engine_is_ready(player, host):
    come_back(player, host).press("hurt")
    expect(come_back(player, host).find("hurt")).to_have_attribute("aria-busy", "true")
    host.released.set()
    expect(player.engine("ready").find("sheet")).to_have_attribute("data-hurt", "1,0")
    expect(player.reload().find("sheet")).to_have_attribute("data-hurt", "1,0")
