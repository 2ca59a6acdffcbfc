"""A code that someone asks for can be scanned at once, on the smallest phone."""

from e2e.test_calls import join
from e2e.test_live import is_live

IS_WHOLE = """() => {
    const code = document.querySelector("[data-testid=qr]");
    if (!code) return false;
    const { left, right, top, bottom } = code.getBoundingClientRect(), middle = (left + right) / 2;
    return [top + 1, bottom - 1].every((y) => document.elementFromPoint(middle, y) === code);
}"""


def shows_a_whole_code(phone):
    phone.page.wait_for_function(IS_WHOLE)
    return phone.find("share-link").first.input_value()


def test_every_code_of_a_live_table_is_whole_without_scrolling(new_phone, hall):
    gm, ann = (new_phone(hall.url, viewport={"width": 320, "height": 568}) for _ in range(2))
    gm.open("#/table").press("run-escapades").tap("Boundaries").tap("Pass the phone round")
    gm.type("Something to leave out", "Spiders").tap("Everyone has had a turn").tap("Scene")
    join(ann, shows_a_whole_code(gm.press("live")), "Ann")
    is_live("on", gm, ann)
    gm.tap("Done").sees("Ann")
    shows_a_whole_code(gm.press("invite"))
    shows_a_whole_code(gm.tap("Done").tap("Boundaries"))
    shows_a_whole_code(gm.tap("Seat"))
    shows_a_whole_code(gm.tap("Deal").tap("Ann"))
    shows_a_whole_code(ann.press("share"))
    shows_a_whole_code(ann.tap("The GM alone"))
