import pypdfium2
import pytest
from playwright.sync_api import expect

from e2e.codes import decode
from highestdie.formats.links import find_links, write_link
from highestdie.formats.parcels import Parcel
from highestdie.games import GAMES
from highestdie.games.kids.kid import Kid


def scanned(phone):
    (url,) = decode(phone.find("qr").first.screenshot())
    return url


def test_a_convention_from_invitation_to_downtime_with_no_signal(new_phone):
    gm, *players = phones = [
        new_phone(service_workers="allow", device_scale_factor=2) for _ in range(4)
    ]
    for each in phones:
        each.open().cached().forget_http_cache().context.set_offline(True)
    gm.tap("Table").tap("Run a table: Escapades").tap("Setup").tap("Pass the phone round")
    gm.type("Something to leave out", "Spiders").tap("Never").tap("Everyone has had a turn")
    invitation = scanned(gm.tap("Seat"))
    for player in players[:2]:
        player.page.goto("about:blank")
        player.open(invitation).sees("Never: Spiders").tap("Play").find("roll").click()
        expect(player.find("result")).to_be_visible()
    players[2].open(scanned(gm.tap("Deal").tap("Deal 1").tap("Tap for their code"))).tap(
        "Keep this"
    )

    def collect():
        thread = "\n".join(f"> here's mine: {each.tap('Sheet').link()}!" for each in players)
        return (
            gm.tap("Seat").tap("Collect").type("Paste a thread", thread).tap("Open it").tap("Play")
        )

    gm.tap("Back to the table")
    expect(collect().page.locator(".member")).to_have_count(3)
    called = scanned(
        gm.tap("Draw an opponent").tap("A risk").type("The worst outcome", "A cracked rib")
    )
    players[0].open(called).sees("At risk: A cracked rib").roll_real("2").tap("Take an injury")
    expect(
        players[1].tap("Safety").tap("Pause").page.get_by_role("heading", name="Pause")
    ).to_be_in_viewport()
    players[1].tap("Done")
    collect().sees("A cracked rib").tap("Escalate").tap("End the episode for everyone")
    players[0].open(
        scanned(
            gm.go(
                gm.page.locator(".member:has-text('cracked rib') .portrait").get_attribute("href")
            ).tap("Share")
        )
    )
    players[0].sees("from the GM's copy").tap("Update mine").tap("Raise").reload().sees(
        "You have grown"
    )


def test_a_kids_fight_and_journey(phone):
    link = write_link(Parcel("character", "kids", "1a", Kid("Pip", type="Wild", forceful=1)))
    phone.open().tap("Table").tap("Run a table: Kids").tap("Collect").type("Paste", link).tap(
        "Open it"
    )
    phone.tap("Play").tap("Teen").tap("Fight").tap("Teen").tap("Use real dice")
    for told in ("Teen takes 2 physical Hurt.", "and is out!"):
        phone.roll_real("6 2").sees(told)
    leader = phone.page.get_by_role("link", name="Pip leads")
    phone.tap("Back to the table").sees("Out.").tap("Travel")
    expect(leader).to_be_in_viewport()
    phone.tap("Streets").tap("Pip leads").find("roll").click()
    phone.sees("You know the Streets").tap("Back to the table")
    expect(leader).to_be_in_viewport()
    phone.tap("Everyone Rests")
    assert "Teen: Out" in phone.tap("Copy a status post").clipboard()


def test_a_solo_scene_exports_as_a_story(phone):
    phone.open("#/table").tap("Play solo").sees("In your way").tap("Ask the oracle")
    phone.type("Your question", "Is the door locked?").roll_real("4").tap(
        "Draw a surprising detail"
    )
    phone.tap("Back to the table").type("What happened", "I slip inside.").tap("Add note")
    phone.type("A new thread", "Who left it open?").tap("Add to threads").tap("Take a risk")
    phone.roll_real("3").tap("Bargain").tap("Escalate").tap("Back to the table").tap("Journal")
    story = phone.tap("Scenes and export").download("Export as Markdown")
    parts = (
        "# The tale of",
        "Is the door locked?",
        "No, but",
        "Surprise:",
        "I slip inside.",
        "Bargains",
    )
    assert [story.index(part) for part in parts] == sorted(story.index(part) for part in parts)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_printed_pages_hold_all_their_text_and_their_codes_scan(phone, game, tmp_path):
    phone.open("#/table").tap(f"Run a table: {game.title}").tap("Deal").tap("Deal 8").tap("Setup")
    phone.tap("House rules").tap(game.switches[0].label)
    for what, codes in (("character cards", 8), ("the rules", 0), ("a table sign", 1)):
        phone.tap(f"Print {what}")
        blocks = phone.page.locator(".printed-card, .summary section, .sign").all_inner_texts()
        for paper in ("A4", "Letter"):
            pdf = pypdfium2.PdfDocument(
                phone.page.pdf(format=paper, path=tmp_path / f"{what} {paper}.pdf")
            )
            assert codes == 8 or len(pdf) == 1
            pages = ["".join(page.get_textpage().get_text_bounded().split()) for page in pdf]
            # Each block is whole, on one page.
            for block in blocks:
                assert any(
                    all(word in page.replace("\2", "-") for word in block.split()) for page in pages
                ), block
            found = [url for page in pdf for url in decode(page.render(scale=150 / 72).to_pil())]
            assert len(find_links(" ".join(found)).parcels) == codes
        phone.tap("Back")
