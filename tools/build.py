"""Builds the site: `python -m tools.build [FOLDER]`."""

import argparse
import html
import json
import os
import re
import shutil
import tomllib
from pathlib import Path
from string import Template
from typing import get_args

from highestdie.hosting.checksums import checksum
from highestdie.ui.kit.icons import Icon
from tools import catalogues
from tools.assets import NODE_MODULES, ROOT, Assets
from tools.notices import notices
from tools.runtime import LIBRARIES, add_decoder, add_engine
from tools.site_languages import add_editions

STATIC = ROOT / "static"


def build(site: Path, public_url: str = "", *, pseudo: bool = False) -> None:
    """Write the site into a folder, replacing an earlier build there."""
    if site.exists() and any(site.iterdir()) and not (site / "assets").is_dir():
        raise SystemExit(f"{site} holds something other than a built site, so it is left alone.")
    shutil.rmtree(site, ignore_errors=True)
    assets = Assets(site)
    engine, parts = add_engine(assets)
    settings: dict[str, object] = {
        "engine": engine,
        "parts": parts,
        "cityStyles": assets.bundle("css/city.css"),
        "unpacker": assets.bundle("js/unpacker.js"),
        "pyscript": tomllib.loads((ROOT / "pyscript.toml").read_text("utf-8")),
        "scanner": assets.bundle("js/scanner.js"),
        "decoder": add_decoder(assets),
        "relays": assets.bundle(
            "js/relays.js", {"SIGNER": Path(assets.bundle("js/signer.js")).name}
        ),
    }
    icons = {
        name: assets.add(name, (STATIC / name).read_bytes())
        for name in ("icon.svg", "icon-192.png", "icon-512.png")
    }
    offered = {tag: catalogues.own_name(tag) for tag in ("en", *catalogues.languages())}
    tags = ("en", catalogues.PSEUDO) if pseudo else (*offered,)
    editions = add_editions(assets, tags, icons["icon.svg"])
    settings |= {
        "languages": {tag: {"files": each.files} for tag, each in editions.items()},
        "languageNames": json.dumps(offered),
    }
    boots = {
        tag: assets.bundle(
            "js/boot.js", {"SITE": settings, "LOOKUP": each.lookup, "LANGUAGE": each.about}
        )
        for tag, each in editions.items()
    }
    kept = {name: engine[name]["unpacked"] for name in ("wasm", "data")}
    chooser = assets.inline("js/chooser.js", {"BOOTS": boots, "ENGINE": kept})
    page = Template((ROOT / "index.html").read_text("utf-8")).substitute(
        body=editions["en"].body,
        chooser=chooser,
        chooser_checksum=checksum(chooser.encode()),
        favicon=icons["icon.svg"],
        touch_icon=icons["icon-192.png"],
        manifest=_add_manifest(assets, icons),
        styles=assets.bundle("css/app.css"),
        watch=assets.bundle("js/watch.js"),
        site=html.escape(public_url),
        icons="".join(_symbol(name) for name in get_args(Icon)),
    )
    (site / "index.html").write_bytes(page.encode())
    (site / "licences.txt").write_text(notices(LIBRARIES.values()), "utf-8")
    shutil.copy(STATIC / "card.png", site)
    described = json.dumps([settings, *(each.about["catalogues"] for each in editions.values())])
    by_language = {tag: [boots[tag], *each.files] for tag, each in editions.items()}
    _add_service_worker(assets, re.findall(r"unpacked/[\w-]+", described), by_language)


def _symbol(name: str) -> str:
    source = (NODE_MODULES / "lucide-static/icons" / f"{name}.svg").read_text("utf-8")
    shapes = "".join(re.findall(r"<(?!svg|/|!)[^>]+>", source))
    return f'<symbol id="i-{name}" viewBox="0 0 24 24">{shapes}</symbol>'


def _add_manifest(assets: Assets, icons: dict[str, str]) -> str:
    manifest = json.loads((STATIC / "manifest.json").read_bytes())
    manifest["icons"] = [
        {
            "src": Path(icons[f"icon-{size}.png"]).name,
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    return assets.add("app.webmanifest", json.dumps(manifest).encode())


def _add_service_worker(
    assets: Assets, unpacked: list[str], languages: dict[str, list[str]]
) -> None:
    """It alone keeps one name and sits at the top, so that browsers find its updates."""
    files = {
        f"assets/{file.name}": (checksum(file.read_bytes()), file.stat().st_size)
        for file in sorted(assets.folder.iterdir())
    }
    path = assets.bundle(
        "js/sw.js",
        {
            "FILES": files,
            "UNPACKED": unpacked,
            "LANGUAGES": languages,
            "PAGE": checksum((assets.site / "index.html").read_bytes()),
        },
    )
    (assets.site / path).rename(assets.site / "sw.js")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist")
    parser.add_argument("--zip", type=Path, help="also write the site as this zip file")
    parser.add_argument("--pseudo", action="store_true", help="with the tests' language alone")
    options = parser.parse_args()
    # Chat apps want a whole address for a link's picture.
    where = os.environ.get("SITE_URL", "")
    build(options.folder.resolve(), where and where.rstrip("/") + "/", pseudo=options.pseudo)
    if options.zip:
        shutil.make_archive(str(options.zip.with_suffix("")), "zip", options.folder)
