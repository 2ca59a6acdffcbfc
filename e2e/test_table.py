import pypdfium2
import pytest
from playwright.sync_api import expect

from e2e.codes import decode
from highestdie.formats.envelopes import Envelope, Sheet
from highestdie.formats.links import find_links, write_link
from highestdie.games import GAMES
from highestdie.games.kids.kid import Kid


@pytest.mark.parametrize("game", GAMES)
def test_a_laptop_holds_the_episode_card_then_six_members_and_the_rest(new_phone, hall, game):
    gm = new_phone(hall.url, viewport={"width": 1280, "height": 800})
    gm.open("#/table").press(f"run-{game}").press("live").tap("Done")
    gm.tap("Deal characters").tap("Deal 6").tap("Party").tap("Start an episode")
    table = gm.page.evaluate("location.hash")
    gm.tap("Reveal the opening").tap("The whole episode")
    for part in ("Opening", "Goal", "Twist"):
        expect(gm.field(part)).to_be_in_viewport(ratio=1)
    expect(gm.page.get_by_role("link", name="Pause")).to_be_in_viewport(ratio=1)
    gm.tap("Their page").tap("Start a fight").go(table)
    gm.type("What happened", "Rain.").tap("Add note").tap("Party").reload()
    expect(gm.find("member")).to_have_count(6)
    opponent = gm.page.locator(".opponent").first
    in_view = opponent, gm.find("map"), gm.find("feed-entry").first, gm.find("add-person")
    for each in (*gm.find("member").all(), *in_view):
        expect(each).to_be_in_viewport(ratio=1)
    gm.page.keyboard.press("c")
    expect(gm.press("send").find("share-link")).to_be_visible()
    gm.page.keyboard.press("Escape")
    gm.tap("Skip this scene").tap("End the episode").sees("left for another day")


def test_a_kids_fight_and_journey(phone):
    link = write_link(
        Envelope("character", "kids", sheets=(Sheet("1a", Kid("Pip", type="Wild", forceful=1)),))
    )
    phone.open().tap("Table").tap("Run a table: Kids").tap("Collect").type("Paste", link).tap(
        "Open it"
    )
    phone.tap("Teen").tap("Reveal Teen").tap("Pip").tap("Fight").tap("Teen").tap("Use real dice")
    for words in ("Teen takes 2 physical Hurt.", "and is out!"):
        phone.roll_real("6 2").sees(words)
    leader = phone.page.get_by_role("link", name="Pip leads")
    phone.tap("Back to the table").sees("Out")
    phone.tap("Travel off the map").tap("Streets").tap("Pip leads").find("roll").click()
    phone.sees("You know the Streets").tap("Back to the table").tap("Travel off the map")
    expect(leader).to_be_in_viewport()
    phone.tap("Everyone Rests")
    assert "Teen: Out" in phone.tap("Copy a status post").clipboard()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_printed_pages_hold_all_their_text_and_their_codes_scan(phone, game, tmp_path):
    phone.open("#/table").tap(f"Run a table: {game.title}").tap("Deal characters")
    phone.tap("Deal 8").tap("Setup")
    phone.tap("House rules").tap(game.switches[0].label)
    for what, codes in (("character cards", 8), ("the rules", 0), ("a table sign", 1)):
        phone.tap(f"Print {what}").page.locator(".paper").wait_for()
        assert phone.page.evaluate("scrollY") == 0
        blocks = phone.page.locator(".printed-card, .summary section, .sign").all_inner_texts()
        for paper in ("A4", "Letter"):
            pdf = pypdfium2.PdfDocument(
                phone.page.pdf(format=paper, path=tmp_path / f"{what} {paper}.pdf")
            )
            assert codes == 8 or len(pdf) == (2 if what == "the rules" else 1)
            pages = ["".join(page.get_textpage().get_text_bounded().split()) for page in pdf]
            # Each block is whole, on one page.
            for block in blocks:
                assert any(
                    all(word in page.replace("\2", "-") for word in block.split()) for page in pages
                ), block
            found = [url for page in pdf for url in decode(page.render(scale=150 / 72).to_pil())]
            assert len(find_links(" ".join(found)).envelopes) == codes
        phone.tap("Back")
