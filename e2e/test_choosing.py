"""Nothing shows, and nothing is decided, until someone chooses it."""

from playwright.sync_api import expect

from e2e.test_calls import card, join, paste
from e2e.test_live import is_live, seated


def lacks(phone, text):
    expect(phone.page.locator("#main")).not_to_contain_text(text)


def said(gm, player, words):
    """Once these have arrived, so has all that the GM did before."""
    gm.type("What happened", words).tap("Add note")
    player.sees(words)


def test_plans_and_secrets_stay_hidden_until_they_are_shown(new_phone, hall):
    gm, ann = seated(new_phone, hall)
    gm.press("start-episode").type("Goal", "Find the bell").type("A new thread", "Who rang it?")
    said(
        gm.tap("Add to threads").tap("Make one up").type("Name", "The Verger"),
        ann,
        "Dusk falls",
    )
    for text in ("Find the bell", "Who rang it?", "The Verger"):
        lacks(ann, text)
    gm.tap("Reveal Goal").tap("Reveal Who rang it?").tap("Reveal The Verger")
    ann.sees("Find the bell").sees("Who rang it?").sees("Enter The Verger.")
    gm.tap("Hide The Verger")
    lacks(ann, "The Verger")

    ann.press("edit").find("secret").fill("I rang it")
    reader = new_phone(hall.url).open(ann.link()).press("accept").sees("Private notes")
    assert "I rang it" not in str(reader.storage())
    expect(card(gm, "Ann")).to_contain_text("I rang it")


def test_a_card_names_nobody_and_a_rewind_reaches_everyone(new_phone, hall):
    gm, ann = seated(new_phone, hall)
    said(gm, ann, "A quiet street")
    said(gm, ann.press("hurt"), "Something nasty")
    expect(gm.find("member")).to_have_attribute("data-hurt", "1,0")
    sheet = ann.page.url
    ann.tap("Safety").page.get_by_role("link", name="Rewind").first.tap()
    cards = [each.find("safety-card").evaluate("card => card.outerHTML") for each in (gm, ann)]
    assert (cards[0], ann.page.url) == (cards[1], sheet)
    gm.press("carry-on")
    expect(ann.find("safety-card")).to_have_count(0)
    is_live("on", ann.reload())
    gm.tap("Just after: A quiet street")
    expect(ann.find("sheet")).to_have_attribute("data-hurt", "0,0")
    lacks(ann, "Something nasty")
    gm.press("undo")
    expect(ann.sees("Something nasty").find("sheet")).to_have_attribute("data-hurt", "1,0")
    expect(gm.find("safety-card")).to_have_count(0)


def test_a_call_is_drafted_and_an_answer_beyond_it_waits(new_phone):
    gm, ann = new_phone(), new_phone()
    invitation = (
        gm.open("#/table").press("run-escapades").press("invite").find("share-link").input_value()
    )
    paste(gm, join(ann, invitation, "Ann").link())
    gm.press("call").find("call-text").fill("The rope frays")
    expect(gm.find("share-link")).to_have_count(0)
    expect(gm.find("send")).to_be_in_viewport(ratio=1)
    ann.open(gm.press("send").find("share-link").input_value()).sees("At risk")
    larger = ann.page.locator(".chip", has_text="d10").first
    expect(larger).to_be_in_viewport(ratio=1)
    larger.tap()
    ann.roll_real("3")
    expect(ann.page.locator("#dock .primary").first).to_have_text(
        "Take the goal, and pay the price"
    )
    paste(gm, ann.tap("Take the goal").tap("Show the code").find("share-link").input_value())
    gm.sees("The called dice gave").tap("Allow it").sees("The GM allows Ann's roll.")
    lacks(gm, "The call was")


def test_removing_is_undone_whole_and_the_dead_are_replaced_once(new_phone, hall):
    gm, ann = seated(new_phone, hall)
    gm.tap("Seat").tap("Deal").tap("Remove Ann")
    is_live("off", ann)
    is_live("on", gm.press("undo"), ann)
    said(gm.tap("Party"), ann, "Welcome back")

    ann.make("escapades", "Bold").tap("Mark harm").tap("This character dies")
    ann.tap("Bring in a replacement").sees("Your entrance").page.go_back()
    lacks(ann.sees("Play on as"), "Bring in")
