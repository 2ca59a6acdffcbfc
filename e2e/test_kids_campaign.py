from playwright.sync_api import expect


def test_a_campaign_from_creation_through_losing_it_to_two_levels(phone):
    phone.open("#/new/kids").find("name").fill("Pip")
    phone.tap("Wild").page.get_by_role("group", name="Forceful").get_by_text("+1").click()
    phone.find("save").click()
    expect(phone.find("sheet")).to_contain_text("Wild Kid")

    phone.tap("Fight").roll_real("4 2").sees("You deal 2 physical Hurt")
    for _ in range(3):
        phone.tap("Take 1 physical Hurt")
    phone.sees("Losing It!").tap("Bolts").tap("Copy as a post")
    assert "Losing It: Bolts." in phone.clipboard()
    phone.reload().sees("Typed dice").tap("Pip").tap("Rest").alerted("until things are calm")

    phone.tap("Take 1 non-physical Hurt").tap("Collapses").tap("Try to crawl").find("roll").click()
    phone.tap("Pip").tap("Mark as calm").tap("Sleep").sees("Physical 2 of 3")
    phone.sees("Non-physical 0 of 3").type("Posts", "305").sees("Rest to take it").tap("Rest")
    phone.type("The GM's gift", "A lantern that hums").tap("Forceful to +2").tap("Forceful to +3")
    phone.reload().sees("level 3").sees("Physical 2 of 5").sees("A lantern that hums")
    phone.tap("Undo").sees("level 2").tap("Journal")
    expect(phone.page.locator("del")).to_contain_text("Level 3!")
