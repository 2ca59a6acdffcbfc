"""Builds the site: `python -m tools.build [FOLDER]`."""

import argparse
import re
import shutil
import tomllib
from pathlib import Path
from string import Template
from typing import get_args

from highestdie.ui.icons import Icon
from tools.assets import NODE_MODULES, ROOT, Assets
from tools.runtime import add_engine, add_scanner


def build(site: Path) -> None:
    """Write the site into a folder, replacing an earlier build there."""
    if site.exists() and any(site.iterdir()) and not (site / "assets").is_dir():
        raise SystemExit(f"{site} holds something other than a built site, so it is left alone.")
    shutil.rmtree(site, ignore_errors=True)
    assets = Assets(site)
    engine = {name: assets.describe(path) for name, path in add_engine(assets).items()}
    settings = tomllib.loads((ROOT / "pyscript.toml").read_text("utf-8"))
    page = Template((ROOT / "index.html").read_text("utf-8")).substitute(
        favicon=assets.add("icon.svg", (ROOT / "static/icon.svg").read_bytes()),
        styles=assets.bundle("css/app.css"),
        boot=assets.bundle(
            "js/boot.js",
            {"SITE": {"engine": engine, "pyscript": settings, "scanner": add_scanner(assets)}},
        ),
        icons="".join(_symbol(name) for name in get_args(Icon)),
    )
    (site / "index.html").write_text(page, "utf-8")


def _symbol(name: str) -> str:
    source = (NODE_MODULES / "lucide-static/icons" / f"{name}.svg").read_text("utf-8")
    shapes = "".join(re.findall(r"<(?!svg|/|!)[^>]+>", source))
    return f'<symbol id="i-{name}" viewBox="0 0 24 24">{shapes}</symbol>'


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist")
    build(parser.parse_args().folder.resolve())
