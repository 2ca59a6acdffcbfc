"""Finds a Chromium for the tests, installing one when run as `python -m tools.browser`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_FEATURES_OFF = (
    # Each new profile would otherwise load the address bar's pop-ups, which are pages too.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    # Chromium takes one list, so this one replaces Playwright's and repeats what matters here.
    "AimEnabled",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
)
# A test's phone is gone within seconds, so optimising Pyodide for it costs more than it saves.
_FOR_SHORT_VISITS = (f"--disable-features={','.join(_FEATURES_OFF)}", "--js-flags=--liftoff-only")


def find_chromium(playwright: Playwright) -> str | None:
    """The browser named by CHROMIUM, else one on PATH, else Playwright's own."""
    if chosen := os.environ.get("CHROMIUM"):
        if found := shutil.which(chosen):
            return found
        raise SystemExit(f"CHROMIUM is set to {chosen}, which is not a program.")
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, _NAMES)), own if Path(own).exists() else None)


def launch(playwright: Playwright, *flags: str) -> Browser:
    """A browser for tests. The benchmark starts its own, with none of these flags."""
    path = find_chromium(playwright)
    return playwright.chromium.launch(executable_path=path, args=(*_FOR_SHORT_VISITS, *flags))


def _present() -> bool:
    with sync_playwright() as playwright:
        return find_chromium(playwright) is not None


def install() -> None:
    if _present():
        return
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=False)
    if not _present():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install()
