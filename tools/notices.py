"""The licences of everything that the site ships, in one text file."""

import json
import os
import re
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from tools.assets import NODE_MODULES, ROOT

_COPIED = ("pyodide", "@pyscript/core", "lucide-static")
"""Packages whose files the build takes as they are. The rest are found in the sources' imports."""
_NEVER_SHIPPED = ("@types/", "ws", "typescript")
_MPL = NODE_MODULES / "axe-core/LICENSE"
"""Pyodide's package has no copy of the Mozilla Public License. This one is the unaltered text."""
_WITHIN = "zxing-wasm holds ZXing-C++ (Apache-2.0), and xz-decompress holds XZ Embedded (0BSD)."


def _packages() -> dict[str, dict[str, str]]:
    sources = "".join(each.read_text("utf-8") for each in (ROOT / "static").glob("*/*.*s"))
    named = re.findall(r"""(?:from |url\(|import )["']((?:@[\w-]+/)?[a-z][\w-]*)""", sources)
    waiting, found = [*_COPIED, *named], {}
    for name in waiting:
        manifest = NODE_MODULES / name / "package.json"
        if name not in found and manifest.exists() and not name.startswith(_NEVER_SHIPPED):
            found[name] = json.loads(manifest.read_bytes())
            waiting += found[name].get("dependencies", {})
    return dict(sorted(found.items()))


def _texts(folder: Path) -> list[str]:
    files = (each for each in sorted(folder.iterdir()) if each.name.lower().startswith("licen"))
    return [each.read_text("utf-8") for each in files if each.is_file()]


def notices(python_libraries: Iterable[str]) -> str:
    lock = json.loads((NODE_MODULES / "pyodide/pyodide-lock.json").read_bytes())
    python = Path(os.__file__).with_name("LICENSE.txt")
    parts = [
        f"Highest Die\n\n{(ROOT / 'LICENSE').read_text('utf-8')}",
        _WITHIN,
        "Pyodide is here cut down by tools/engine/. Its source is at "
        f"https://github.com/pyodide/pyodide, under this licence.\n\n{_MPL.read_text('utf-8')}",
        f"Python {lock['info']['python']} (PSF-2.0) https://docs.python.org/3/license.html\n\n"
        "Its standard library is here cut down and compiled.\n\n"
        + (python.read_text("utf-8") if python.exists() else ""),
    ]
    for name, about in _packages().items():
        title = f"{name} {about['version']} ({about.get('license')}) {about.get('homepage', '')}"
        parts.append("\n\n".join((title, *_texts(NODE_MODULES / name))))
    for name in python_libraries:
        files = (each for each in metadata.files(name) or () if each.name.startswith("LICENSE"))
        texts = (each.read_text("utf-8") for each in files)
        parts.append("\n\n".join((f"{name} {metadata.version(name)}", *texts)))
    return f"\n\n{'=' * 72}\n\n".join(parts)
