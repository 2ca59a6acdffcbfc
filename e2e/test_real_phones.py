"""What phones do that a desktop doesn't, as far as Chromium can imitate it."""

from e2e.codes import scanned


def test_landscape_keeps_every_control_clear_of_the_notch(new_phone):
    phone = new_phone(viewport={"width": 844, "height": 390})
    insets = {"left": 47, "right": 47, "bottom": 21}
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    phone.open().make("escapades", "Ines")
    for link in (phone.page.evaluate("location.hash"), "#/", "#/new/kids", "#/rules/kids"):
        edges = phone.go(link).page.evaluate("""[...document.querySelectorAll("a, button")]
            .map((each) => each.getBoundingClientRect()).filter((box) => box.width)
            .flatMap((box) => [box.left, box.right])""")
        assert 47 <= min(edges) < max(edges) <= 844 - 47


def test_a_browsers_forced_dark_mode_leaves_a_code_scannable(new_phone):
    phone = new_phone(device_scale_factor=2)
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert phone.open().make("kids", "Pip").link() == scanned(phone)


def test_a_download_says_what_type_it_is(phone):
    phone.open().make("kids", "Pip").page.evaluate("""() => {
        const address = URL.createObjectURL;
        URL.createObjectURL = (blob) => ((window.type = blob.type), address(blob));
    }""")
    phone.go("#/storage").download("Download a backup")
    assert phone.page.evaluate("type") == "application/json"


def test_a_long_word_is_never_wrapped_with_its_letters_kerned_or_joined(phone):
    box = phone.open("#/open").find("open-text")
    style = "box => (({fontKerning: k, overflowWrap: w}) => [k, w])(getComputedStyle(box))"
    box.fill("ب" * 20_000)
    assert box.evaluate(style) == ["none", "normal"]
    box.fill("A" * 2_000)
    assert box.evaluate(style) == ["none", "break-word"]
    box.fill("a" + "\u0301" * 20_000)
    phone.alerted("accents on one letter")
    assert box.input_value() == "A" * 2_000
