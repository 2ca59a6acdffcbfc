"""The licences of everything that the site ships, in one text file."""

import json
from importlib import metadata

from tools.assets import NODE_MODULES, ROOT

_FROM_NPM = (
    "pyodide",
    "@pyscript/core",
    "idiomorph",
    "zxing-wasm",
    "lucide-static",
    "@fontsource/fraunces",
    "@fontsource/grandstander",
)
_WITHIN = (
    "Pyodide holds CPython and its standard library (PSF-2.0, https://docs.python.org/3/license.html),"
    " here cut down and compiled. zxing-wasm holds ZXing-C++ (Apache-2.0)."
)


def notices(python_libraries: tuple[str, ...]) -> str:
    parts = [f"Highest Die\n\n{(ROOT / 'LICENSE').read_text('utf-8')}", _WITHIN]
    for name in _FROM_NPM:
        about = json.loads((NODE_MODULES / name / "package.json").read_bytes())
        texts = (file.read_text("utf-8") for file in sorted((NODE_MODULES / name).glob("LICENSE*")))
        title = f"{name} {about['version']} ({about['license']}) {about.get('homepage', '')}"
        parts.append("\n\n".join((title, *texts)))
    for name in python_libraries:
        files = (each for each in metadata.files(name) or () if each.name.startswith("LICENSE"))
        texts = (each.read_text("utf-8") for each in files)
        parts.append("\n\n".join((f"{name} {metadata.version(name)}", *texts)))
    return f"\n\n{'=' * 72}\n\n".join(parts)
