"""A live table through the real relay."""

import re

import pytest
from playwright.sync_api import expect

from e2e.codes import scanned
from e2e.host import ENGINE
from e2e.test_calls import NAMES, card, join
from highestdie.hosting.relay import HallRelay

# The page gives up on a finger after a few seconds, which a slow machine can spend on one roll.
HOLD = """button => {
    const real = setTimeout;
    window.setTimeout = () => 0;
    button.dispatchEvent(new PointerEvent("pointerdown"));
    window.setTimeout = real;
}"""
# Finds a spot where a drawing has put one control in the place of another.
NOTE_PLACES = """() => {
    const at = (spot) => document.elementFromPoint(...spot)?.closest("#main :is(a, button)");
    const spots = [...document.querySelectorAll("#main :is(a, button)")].map((each) => {
        const box = each.getBoundingClientRect();
        return [[box.x + box.width / 2, box.y + box.height / 2], each];
    }).filter(([spot, each]) => at(spot) === each);
    new MutationObserver(() => {
        window.taken = spots.find(([spot, each]) => at(spot) && at(spot) !== each)?.[0];
    }).observe(document.body, { childList: true, subtree: true });
    window.clicks = 0;
    document.addEventListener("click", () => clicks++, true);
}"""


def is_live(state, *phones):
    for each in phones:
        expect(each.page.locator("html")).to_have_attribute("data-live", state, timeout=30_000)


def everyone_sees(faces, *phones):
    for each in phones:
        expect(each.page.locator(f"[data-testid=feed-entry][data-faces='{faces}']")).to_have_count(
            1
        )


def roll(player, faces):
    sheet = player.page.evaluate("location.hash")
    player.go("#/roll/kids/any?stat=2").roll_real(faces.replace(",", " ")).go(sheet)
    return faces


def test_a_table_plays_live_through_a_lost_relay_and_a_lost_signal(new_phone, hall):
    gm, ann, bo, cy = phones = [new_phone(hall.url, device_scale_factor=2) for _ in range(4)]
    screen = new_phone(hall.url, viewport={"width": 1280, "height": 800})
    everyone, frames = (*phones, screen), []
    for each in everyone:
        each.expected.append("WebSocket")
        each.page.on("websocket", lambda socket: socket.on("framesent", lambda f: frames.append(f)))
    gm.open("#/table").press("run-kids").press("live")
    is_live("on", gm)
    invitation = scanned(gm)
    screen.open(gm.find("screen-link").input_value())
    gm.tap("Show the invitation on it")
    assert scanned(screen) == invitation
    is_live("off", ann.open(invitation))
    for player, name in zip(phones[1:], NAMES, strict=True):
        join(player, invitation, name)
        screen.sees(name)
    expect(gm.tap("Done").find("member")).to_have_count(3)

    bo.field("Private notes").press_sequentially("half a tho")
    card(gm, "Bram").get_by_test_id("hurt").tap()
    expect(bo.find("sheet")).to_have_attribute("data-hurt", "1,0")
    bo.page.keyboard.type("ught")
    expect(bo.field("Private notes")).to_have_value("half a thought")

    gm.press("call").type("What happens", "The roof gives way!").press("send")
    faces = ann.tap("The roof gives way!").press("roll").find("result").get_attribute("data-faces")
    everyone_sees(faces, gm, ann.tap("Back to your sheet"), bo, cy, screen)
    expect(screen.find("result")).to_have_attribute("data-faces", faces)

    hall.relay.stop()
    is_live("connecting", *everyone)
    unheard = roll(bo, "1,1,2")
    cy.context.set_offline(True)
    hall.relay = HallRelay(port=hall.relay.port)
    everyone_sees(unheard, gm, ann, screen)
    alone = roll(cy, "1,2,1")
    card(gm, "Cleo").get_by_test_id("hurt").tap()
    cy.context.set_offline(False)
    everyone_sees(alone, gm, ann.reload(), bo, screen)
    everyone_sees(unheard, cy)
    expect(cy.find("sheet")).to_have_attribute("data-hurt", "1,0")

    cy.tap("Safety").tap("Pause")
    for each in everyone:
        expect(each.page.get_by_role("heading", name="Pause")).to_be_in_viewport()
    cy.press("carry-on")
    expect(screen.page.locator(".safety-card")).to_have_count(0)
    assert screen.storage() == {}
    # Four letters can turn up by chance within a long run of base64.
    assert frames and not re.findall(r"\bCleo\b|roof gives", " ".join(frames))
    gm.tap("Live. 3 phones").tap("Stop being live")
    is_live("off", *everyone)


def seated(new_phone, hall):
    gm, ann = (
        new_phone(hall.url).open("#/table").press("run-kids").press("live"),
        new_phone(hall.url),
    )
    join(ann, gm.find("share-link").input_value(), "Ann")
    expect(gm.tap("Done").find("member")).to_have_count(1)
    return gm, ann


def test_news_leaves_a_field_in_place_and_waits_for_a_finger(new_phone, hall):
    gm, ann = seated(new_phone, hall)
    # Safari has no scroll anchoring.
    gm.page.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    note = gm.field("What happened")
    note.press_sequentially("half a tho")
    place = note.bounding_box()["y"]
    everyone_sees(roll(ann, "1,1,2"), gm)
    assert note.bounding_box()["y"] == pytest.approx(place, abs=1)

    gm.find("hurt").evaluate(HOLD)
    with gm.sockets[-1].expect_event("framereceived", lambda frame: '"EVENT"' in frame):
        faces = roll(ann, "1,2,1")
    # Losing the relay is news too. By the next try at it, the page has had time to draw both.
    gm.expected = ann.expected = ["WebSocket"]
    with gm.page.expect_console_message(lambda message: "WebSocket" in message.text):
        hall.relay.stop()
    assert gm.page.locator(f"[data-faces='{faces}'], html[data-live=connecting]").count() == 0
    gm.find("hurt").dispatch_event("pointerup")
    is_live("connecting", gm)
    hall.relay = HallRelay(port=hall.relay.port)
    everyone_sees(faces, gm)


def test_a_finger_on_its_way_does_not_work_what_news_puts_under_it(new_phone, hall):
    gm = new_phone(hall.url).open("#/table").press("run-kids").press("live")
    invitation = gm.find("share-link").input_value()
    gm.tap("Done").tap("Party").page.evaluate(NOTE_PLACES)
    join(new_phone(hall.url), invitation, "Ann")
    spot = gm.page.wait_for_function("() => window.taken").json_value()
    gm.page.evaluate("touched = -betweenTouches")
    gm.page.touchscreen.tap(*spot)
    assert gm.page.evaluate("clicks") == 0
    gm.page.evaluate("touched = 2e9")
    gm.page.touchscreen.tap(*spot)
    assert gm.page.evaluate("clicks") == 1


def test_two_tabs_of_the_gms_land_each_roll_once(new_phone, hall):
    gm, ann = seated(new_phone, hall)
    other = gm.another_tab().open(gm.page.url)
    is_live("on", other)
    rolled = [roll(ann, f"1,1,{face}") for face in "1234"]
    for faces in rolled:
        everyone_sees(faces, gm, other)
    expect(ann.page.locator(".strip")).to_contain_text("Live at")
    expect(gm.reload().page.locator("[data-testid=feed-entry][data-faces]")).to_have_count(4)


def test_a_signer_that_failed_to_load_is_tried_again(new_phone, hall):
    hall.missing = ["signer-"]
    gm = new_phone(hall.url).open("#/table").press("run-kids")
    gm.expected.append("")
    with gm.context.expect_event("response", lambda response: "signer-" in response.url):
        gm.press("live")
    hall.missing = []
    join(new_phone(hall.url), gm.find("share-link").input_value(), "Ann").sees("The party")


def test_a_relays_refusal_is_shown(new_phone, host):
    host.relay = HallRelay(most_bytes=10)
    host.use_relay(host.relay.port)
    new_phone(host.url).open("#/table").press("run-kids").press("live").sees("this relay is full")


def test_nothing_moves_as_a_live_players_sheet_wakes(new_phone, hall):
    gm, ann = new_phone(hall.url), new_phone(hall.url)
    gm.open("#/table").press("run-kids").press("live")
    join(ann, gm.find("share-link").input_value(), NAMES[0])
    is_live("on", ann)
    ann.page.goto("about:blank")
    hall.held = ENGINE
    asleep = ann.forget_http_cache().open(engine="loading").find("hurt").bounding_box()
    expect(ann.page.locator("#status .strip")).to_be_hidden()
    hall.released.set()
    is_live("on", ann.engine("ready"))
    assert ann.find("hurt").bounding_box() == pytest.approx(asleep, abs=2)
