"""A whole table plays with no network between its phones."""

import re

from playwright.sync_api import expect

from e2e.codes import scanned

NAMES = ("Ann", "Bram", "Cleo")


def paste(gm, thread):
    """Take in some text, and say how many taps it took beside the paste."""
    before = gm.taps
    gm.press("collect").find("open-text").fill(thread)
    gm.press("open-submit")
    return gm.taps - before


def join(player, invitation, name):
    player.open(invitation).press("accept").find("name").fill(name)
    expect(player.press("save").find("sheet")).to_contain_text(name)
    return player


def card(gm, name):
    return gm.find("member").filter(has=gm.page.locator(".portrait", has_text=name))


def test_a_forum_fight_of_three_rounds_leaves_four_phones_agreeing(new_phone):
    gm, *players = [new_phone() for _ in range(4)]
    gm.open("#/table").press("run-kids").press("invite")
    invitation = gm.find("share-link").input_value()
    seating = [join(*each).link() for each in zip(players, [invitation] * 3, NAMES, strict=True)]
    paste(gm, "\n".join(f"Hello! [url]{link}[/url]" for link in seating))
    expect(gm.tap("Adult").find("member")).to_have_count(3)
    thread = ""
    for round_, name in enumerate(NAMES, 1):
        card(gm, name).get_by_test_id("hurt").tap()
        gm.press("call").type("What happens", f"Round {round_}: he swings!").tap("Fight").press(
            "send"
        )
        expect(gm.find("call-post")).to_contain_text("he swings")
        asked, faces = gm.find("call-post").input_value(), []
        thread += f"\nGM wrote:\n{asked}"
        for player in players:
            player.go(asked[asked.index("#") :].partition("[")[0]).sees("he swings!")
            before = player.taps
            faces.append(player.press("roll").find("result").get_attribute("data-faces"))
            answer = player.tap("Copy your answer").clipboard()
            assert player.taps - before == 2
            thread += f"\n{answer}\n[quote]{answer}[/quote]"
        assert paste(gm, thread) == 2
        landed = gm.page.locator("[data-testid=feed-entry][data-faces]")
        expect(landed).to_have_count(3 * round_)
        assert [landed.nth(n).get_attribute("data-faces") for n in (2, 1, 0)] == faces
        expect(gm.page.locator(".awaiting, .feed .caution")).to_have_count(0)
    gm.tap("Post counts").type("Ann", "100").tap("Everyone Rests")
    status = gm.tap("Copy a status post").clipboard()
    for player, name in zip(players, NAMES, strict=True):
        player.go("#/open").find("open-text").fill(status)
        sheet = player.press("open-submit").press("accept").find("sheet")
        expect(sheet).to_have_attribute("data-hurt", card(gm, name).get_attribute("data-hurt"))
    players[0].sees("Level 2")
    paste(gm, " ".join(each.link() for each in players))
    expect(gm.page.get_by_text("Send the changes again").or_(gm.find("conflict"))).to_have_count(0)


def test_a_convention_episode_goes_by_codes_alone_with_no_signal(new_phone):
    gm, *players = phones = [
        new_phone(service_workers="allow", device_scale_factor=2) for _ in range(4)
    ]
    for each in phones:
        each.open().cached().forget_http_cache().context.set_offline(True)
    gm.tap("Run a table").press("run-escapades").tap("Boundaries").tap("Pass the phone round")
    gm.type("Something to leave out", "Spiders").tap("Never").tap("Everyone has had a turn")
    invitation = scanned(gm.tap("Party").press("invite"))
    for player, name in zip(players[:2], NAMES, strict=False):
        player.page.goto("about:blank")
        gm.open(scanned(join(player, invitation, name).tap("Show the GM"))).press("accept")
    gm.tap("Seat").tap("Deal").tap("Deal 1")
    gm.page.get_by_role("link", name="Tap for their code").last.tap()
    players[2].open(scanned(gm)).tap("Keep this")
    gm.tap("Back to the table").tap("Start an episode")
    called = scanned(gm.press("call").type("The worst", "A cracked rib").press("send"))
    expect(gm.find("qr")).to_be_in_viewport(ratio=1)
    for player in players:
        player.open(called).sees("A cracked rib")
        if player is players[0]:
            player.roll_real("2 " * len(player.find("roll").get_attribute("data-pool").split("+")))
            expect(player.tap("Take an injury").find("qr")).to_be_in_viewport(ratio=1)
        else:
            player.press("roll")
        player.page.wait_for_selector("#for-the-gm [data-testid=share-link]")
        gm.open(scanned(player)).press("accept")
    for _ in range(2):
        called = scanned(gm.press("call").press("send"))
        for player in players:
            player.open(called).press("roll")
            player.page.wait_for_selector("#for-the-gm [data-testid=share-link]")
            gm.open(scanned(player)).press("accept")
    expect(gm.page.locator("[data-testid=feed-entry][data-faces]")).to_have_count(9)
    expect(card(gm, "Ann")).to_contain_text("A cracked rib")
    gm.tap("End the episode").sees("The best roll")
    for player in players:
        name = player.tap("Sheet").page.locator("h1").inner_text()
        gm.page.get_by_role("button", name=re.compile(f"^Code .*{name}")).tap()
        player.open(scanned(gm)).press("accept").tap("Raise").reload().sees("You have grown")
    with gm.tap("Their keepsake").page.expect_download() as saved:
        gm.tap("Share")
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_code_that_is_asked_for_is_whole_on_a_small_phone_even_if_it_takes_two(new_phone):
    gm, ann = new_phone(), new_phone(viewport={"width": 320, "height": 568})
    gm.open("#/table").press("run-escapades").press("invite")
    ann.open(gm.find("share-link").input_value()).press("accept")
    name = "".join(map(chr, range(0x4E00, 0x4E00 + 60 * 97, 97)))
    ann.type("Character's name", name).press("save")
    call = gm.press("call").press("send").find("share-link").input_value()
    ann.go(call[call.index("#") :]).roll_real("1").tap("Show the code").sees("takes 2 codes")
    code = ann.find("qr").bounding_box()
    covers = [ann.page.locator(each).bounding_box() for each in (".dock", "#places")]
    assert code["y"] > 0 and code["y"] + code["height"] <= min(each["y"] for each in covers) + 1
