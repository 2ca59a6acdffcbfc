import re

import pytest
from playwright.sync_api import expect

from e2e.host import ENGINE


def test_the_engine_arrives_within_its_budget_and_nothing_comes_twice(new_phone, host):
    new_phone(host.url).open()
    assert sum(size for _, size in host.sent) <= 2_900_000
    paths = [path for path, size in host.sent if size > 1000]
    assert not [path for path in paths if "extras" in path or "relays" in path]
    assert len(paths) == len(set(paths))


@pytest.mark.smoke
def test_the_policy_forbids_eval_and_inline_script(phone):
    policy = phone.open().page.locator("meta[http-equiv]").get_attribute("content")
    # The one checksum is of the script that picks the language.
    assert re.search("script-src 'self' 'sha256-[^']+' 'wasm-unsafe-eval';", policy)
    assert "unsafe-inline" not in policy


def test_pyscript_searches_no_patch_for_scripts(phone):
    page = phone.open("#/roll/kids/fight").page
    page.evaluate(
        """() => {
            const { prototype } = XPathEvaluator, search = prototype.createExpression;
            window.searches = 0;
            prototype.createExpression = function (...given) {
                return searches++, search.apply(this, given);
            };
        }"""
    )
    phone.find("roll").tap()
    expect(phone.find("result")).to_be_visible()
    assert page.evaluate("searches") == 0


def test_progress_is_real(new_phone, host):
    host.held = [".wasm", ".data"]
    phone = new_phone(host.url).open(engine="loading")
    expect(phone.page.locator("#progress")).to_have_attribute("value", re.compile(r"^[1-3]\d$"))
    host.released.set()
    phone.engine("ready")
    expect(phone.page.locator("#progress")).to_be_hidden()


@pytest.mark.parametrize(
    ("fault", "file"),
    [
        ("cut", ".wasm"),
        ("missing", "stdlib"),
        ("missing", "/pyscript-"),
        ("cut", ".data"),
        ("cut", ".bin"),
    ],
)
def test_a_failed_download_explains_itself_and_a_retry_works(new_phone, host, fault, file):
    setattr(host, fault, [file])
    phone = new_phone(host.url)
    phone.expected = [""]
    phone.open(engine="failed").alerted("didn't finish downloading")
    setattr(host, fault, [])
    phone.tap("Try again").engine("ready")


def test_a_stalled_download_is_no_endless_spinner(new_phone, host):
    host.held = ENGINE
    phone = new_phone(host.url)
    phone.page.clock.install()
    phone.open(engine="loading")
    phone.page.clock.fast_forward(31_000)
    phone.engine("failed").alerted("stopped arriving")
    host.released.set()
    phone.engine("ready")


def test_no_webassembly_is_explained(phone):
    phone.context.add_init_script("delete globalThis.WebAssembly")
    phone.open(engine="failed").alerted("no WebAssembly")


def test_a_python_error_is_shown_and_the_app_carries_on(phone):
    phone.expected = ["KeyError"]
    phone.open("#/roll/kids/any")
    phone.find("roll").evaluate("button => button.dataset.tap = '[\"no-such-intent\"]'")
    phone.find("roll").click()
    phone.alerted("Something went wrong").go("#/roll/kids/fight").find("roll").click()
    expect(phone.find("result")).to_be_visible()
