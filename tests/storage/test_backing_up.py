import re

from highestdie.formats import backups
from highestdie.storage.store import PREFIX
from tests.exchange.test_calls import call, post, rolls, seated
from tests.player import Memory, Player
from tests.ui.pages.test_sharing import backup_of, restore
from tests.ui.pages.test_table import collect, play, sent, table
from tools.crowd import crowd


def traits(player):
    return [row["text"] for row in player.library.loose("escapades").state.lists.get("traits", ())]


def test_own_lists_come_back_beside_what_was_added_since(player):
    player.go("#/tables/escapades/traits").type("Or paste", "Tall\nShy").tap("Preview").tap(
        "Use these"
    )
    backup, wiped = backup_of(player), Player(1).go("#/tables/escapades/traits")
    assert "Traits: 2 entries" in restore(Player(2), backup).text
    wiped.tap("Add an entry").type("Text", "Loud").tap("Save")
    assert "Traits removed:" in restore(wiped, backup).text
    assert traits(wiped.tap("Restore")) == ["Loud", "Tall", "Shy"]
    assert "Nothing in it was new" in restore(wiped, backup).tap("Restore").text
    wiped.go("#/tables/escapades/traits").tap("Restore ours")
    assert traits(restore(wiped, backup).tap("Restore")) == []


def test_a_second_phones_backup_merges_with_its_journal_and_spares_notes(player):
    other = Player(1).accept(player.make(notes="mine").link()).tap("Take 1 non-physical")
    other.tap("Fight").roll()
    backup = backup_of(other)
    player.go(f"#/sheet/{player.key}").tap("Take 1 physical")
    assert "Non-physical Hurt 0 → 1 Journal entries to add: 3" in restore(player, backup).text
    state = player.tap("Restore").state
    assert (state.physical, state.nonphysical, state.notes, len(player.journal())) == (
        1,
        1,
        "mine",
        6,
    )
    assert "Nothing in it was new" in restore(player, backup).tap("Restore").text


def test_two_copies_of_a_table_merge_party_and_all(player):
    play(table(player).tap("Deal").tap("Deal 1"))
    other = restore(Player(1), backup_of(player)).tap("Restore").go(f"#/table/{player.key}")
    other.tap("Teen").tap("Take 1 physical").tap("Seat").tap("Deal").tap("Deal 1")
    play(player).tap("Ghost").tap("Take 1 non-physical")
    state = restore(player, backup_of(other)).tap("Restore").state
    assert sorted(each.name for each in state.opponents.values()) == ["Ghost", "Teen"]
    assert [(m.character.physical, m.character.nonphysical) for m in state.seated] == [
        (1, 1),
        (0, 0),
    ]


def test_a_deleted_character_is_never_reported_added_and_absent(player):
    backup = backup_of(player.make(name="Pip").go("#/characters").tap("Delete Pip"))
    assert "goes under Deleted" in restore(Player(1), backup).text
    player.go("#/characters").tap("Bring back").tap("Pip").tap("Take 1 physical")
    restore(player, backup).tap("Add as a copy").tap("Restore")
    assert len(player.page.select("[data-testid=character]")) == 2


def test_whatever_was_set_aside_is_backed_up_and_restored(player):
    player.make(name="Pip").storage[f"{PREFIX}record:1bad"] = damaged = '{"\0\ud83c'
    other = restore(Player(1), backup_of(player.go("#/characters"))).tap("Restore")
    assert ("Pip" in other.text, damaged in other.storage.values()) == (True, True)


def test_a_backup_that_would_pass_the_limit_stays_packed(player, monkeypatch):
    monkeypatch.setattr(backups, "MOST_BYTES", 100_000)
    player.make().tap("Journal")
    for n in range(30):
        player.type("What happened", f"{n} " * 5000).tap("Add note")
    backup = backup_of(player)
    assert len(backup) < 100_000
    assert restore(Player(1), backup).tap("Restore").journal(player.key) == player.journal()


def test_a_backup_larger_than_the_store_says_what_fits_before_and_after():
    whole = Player(storage=Memory(crowd(40, 200)))
    small = Player(1)
    small.storage.quota = whole.storage.size // 2
    promised = int(re.search(r"about (\d+) of the 40", restore(small, backup_of(whole)).alert)[1])
    left = int(re.search(r"(\d+) of 40 did not fit", small.tap("Restore").alert)[1])
    kept = Player(2, small.storage).library.records()
    assert (len(kept), 0 < left < 40, abs(promised - len(kept)) <= 1) == (40 - left, True, True)
    assert small.library.store.waiting() == []


def test_a_download_is_no_backup_until_it_is_confirmed_nor_is_one_from_the_future(player):
    backup_of(player.make().make().make())
    assert "no backup yet" in player.go("#/characters").text
    backup_of(player)
    assert (
        "backup"
        not in player.tap("Yes, it's saved").go("#/characters").page.select_one(".heading + *").text
    )
    player.now = iter(range(10**12, 10**13))
    assert "Back up" in player.go("#/characters").text


def test_trimming_takes_only_what_the_file_holds(player):
    early = backup_of(player.make()).encode()
    player.tap("Sheet").tap("Fight")
    for _ in range(90):
        player.roll()
    assert "doesn't hold" in player.go("#/storage").type("2. Pick", early).alert
    assert len(player.journal()) == 91


def test_an_iphone_is_warned_where_it_plays(player):
    player.session.device.add("safari")
    assert "seven days" not in player.go("#/new/kids").text
    assert "seven days" in player.tap("Save and play").text
    assert "seven days" not in player.tap("Got it").text


def test_an_answer_that_either_of_a_gms_devices_took_in_counts():
    gm, ann, bo = seated()
    asked = sent(call(gm))
    other = restore(Player(5), backup_of(gm)).tap("Restore")
    other.key = gm.key
    for device, player in ((gm, ann), (other, bo)):
        player.go(asked).roll()
        collect(device, post(player))
    (merged,) = restore(gm, backup_of(other)).tap("Restore").state.calls
    assert {*merged.answered} == {ann.key, bo.key}
    assert (len(rolls(gm)), gm.state.awaited(merged)) == (2, [])
