"""A phone that cached the first release.

That is built from its commit, so this needs the history.
"""

import subprocess

from playwright.sync_api import expect, sync_playwright

from e2e.host import hosting
from e2e.phone import Phone
from tools.assets import ROOT
from tools.browser import launch

RELEASE = "4ffe31e"


def test_a_phone_that_cached_the_first_release_updates_and_keeps_its_kid(tmp_path):
    subprocess.run(["git", "clone", "--quiet", ROOT, tmp_path], check=True)
    for command in (["git", "checkout", "--quiet", RELEASE], ["make", "build"]):
        subprocess.run(command, cwd=tmp_path, check=True)
    with sync_playwright() as playwright, hosting(tmp_path / "dist") as host:
        phone = Phone(launch(playwright), host.url, None, service_workers="allow")
        phone.context.set_default_timeout(60_000)
        phone.open().cached().make("kids", "Pip")
        host.site = ROOT / "dist"
        phone.forget_http_cache().reload().tap("Update").find("hurt").wait_for()
        phone.cached().press("hurt")
        host.missing = [""]
        expect(phone.reload().sees("Pip").find("sheet")).to_have_attribute("data-hurt", "1,0")
