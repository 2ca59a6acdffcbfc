"""The live table's rows of the benchmark, against the hall relay."""

from collections.abc import Callable
from statistics import median, quantiles

from playwright.sync_api import Browser, Page

Report = Callable[[str, float, float, str, str], None]
TABLES, BEHIND = 40, 500


def _phone(browser: Browser, probes: str, url: str) -> Page:
    context = browser.new_context(viewport={"width": 390, "height": 844}, reduced_motion="reduce")
    context.add_init_script(probes)
    page = context.new_page()
    page.goto(url)
    page.evaluate("bench.ready")
    return page


def _tap(page: Page, *test_ids: str) -> None:
    for each in test_ids:
        page.get_by_test_id(each).dispatch_event("click")


def _heard(roller: Page, awake: list[Page], asleep: list[Page]) -> tuple[float, float, float]:
    """One roll's time to the last of some phones, on its own phone, and the relay's round trip."""
    # A roll every few seconds, as at a table: sooner, and the pacing would be measured.
    roller.wait_for_timeout(2200)
    for each in asleep:
        each.context.set_offline(True)
    trip = roller.evaluate("bench.roundTrip()")
    for each in awake:
        each.evaluate("void (globalThis.seen = bench.nextInFeed())")
    tapped, local = roller.evaluate("bench.timedRoll()")
    seen = max(each.evaluate("seen") for each in awake)
    for each in asleep:
        each.context.set_offline(False)
    return seen - tapped, local, trip


def one_table(browser: Browser, probes: str, url: str, report: Report) -> None:
    gm = _phone(browser, probes, f"{url}#/table")
    _tap(gm, "run-kids", "live")
    invitation = gm.get_by_test_id("share-link").input_value()
    ann, bo = (_phone(browser, probes, invitation) for _ in range(2))
    for each in (ann, bo):
        _tap(each, "accept", "save")
    for each in (ann, bo):
        each.wait_for_function("() => document.querySelectorAll('li.portrait').length === 2")
    ann.evaluate("location.hash = '#/roll/kids/any'")
    # Real phones have a processor each. Here a third page would take the turn of one being timed.
    runs = [
        (_heard(ann, [bo], [gm]), _heard(ann, [gm], [bo]), _heard(ann, [bo, gm], []))
        for _ in range(21)
    ]
    *alone, together = ([*map(median, zip(*each, strict=True))] for each in zip(*runs, strict=True))
    for whose, (took, local, trip) in zip(("another player's", "the GM's"), alone, strict=True):
        detail = f"{took:.0f} ms / (2 × {local:.0f} ms + {trip:.0f} ms)"
        detail += f"; the later of both at once, {together[0]:.0f} ms"
        report(f"Tap to {whose} phone", took / (2 * local + trip), 1, "× allowance", detail)

    bo.context.close()
    gm.context.set_offline(True)
    ann.evaluate(f"bench.rolls({BEHIND}, true)")
    ann.wait_for_function(f"() => bench.status().includes('{BEHIND} updates')")
    gm.context.set_offline(False)
    gm.evaluate("bench.watchLag()")
    ann.wait_for_function("() => !bench.status().includes('on the way')", timeout=300_000)
    gm.wait_for_timeout(1000)
    lags: list[float] = gm.evaluate("bench.lags")
    detail = f"longest {max(lags):.0f} ms, of {len(lags)} samples"
    report(
        f"Wait for a tap in catching up on {BEHIND}, 95%",
        quantiles(lags, n=20, method="inclusive")[-1],
        100,
        "ms",
        detail,
    )
    for each in (gm, ann):
        each.context.close()


def a_hall(browser: Browser, probes: str, url: str, report: Report) -> None:
    """The page's own transport, with no engine behind it. A profile holds 255 sockets at most."""
    pages = [_phone(browser, probes, url) for _ in range(2)]
    for page in pages:
        page.evaluate(f"void (globalThis.lost = bench.hall({TABLES // 2}))")
    lost, wanted = (sum(each) for each in zip(*(p.evaluate("lost") for p in pages), strict=True))
    report(f"Lost by {TABLES} tables of six", lost, 0, "messages", f"of {wanted:,}")
