"""The site's files. Each is named by its content, so no cache can ever serve a stale one."""

import gzip
import hashlib
import json
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NODE_MODULES = ROOT / "node_modules"
_BROWSERS = "safari16.4,chrome112,firefox113"


class Assets:
    """Writes files under `assets/` in a site, and gives back their relative URLs."""

    def __init__(self, site: Path) -> None:
        self.site = site
        self.folder = site / "assets"
        self.folder.mkdir(parents=True)

    def add(self, name: str, content: bytes) -> str:
        stem, _, extension = name.rpartition(".")
        path = f"assets/{stem}-{hashlib.sha256(content).hexdigest()[:10]}.{extension}"
        (self.site / path).write_bytes(content)
        return path

    def bundle(
        self,
        source: str | Path,
        constants: Mapping[str, object] | None = None,
        left_out: Iterable[str] = (),
    ) -> str:
        """Bundle and minify a script or stylesheet from `static/`, with the fonts it names."""
        entry, scratch = ROOT / "static" / source, self.site / "scratch"
        command = [
            shutil.which("esbuild", path=NODE_MODULES / ".bin") or "esbuild",
            str(entry),
            *("--bundle", "--minify", "--format=esm", "--charset=utf8", "--log-level=warning"),
            *(f"--target={_BROWSERS}", "--loader:.woff2=file", f"--outdir={scratch}"),
            *(f"--external:{name}" for name in ("node:*", "ws", *left_out)),
        ]
        subprocess.run(command, check=True, cwd=ROOT)
        declared = "".join(
            f"const {name}={json.dumps(value, separators=(',', ':'), ensure_ascii=False)};"
            for name, value in (constants or {}).items()
        )
        path = self.add(entry.name, declared.encode() + (scratch / entry.name).read_bytes())
        for font in scratch.glob("*.woff2"):
            shutil.copy(font, self.folder)
        shutil.rmtree(scratch)
        return path

    def inline(self, source: str, constants: Mapping[str, object]) -> str:
        """A script that is too urgent to be a file."""
        bundled = self.site / self.bundle(source, constants)
        script = bundled.read_text("utf-8")
        bundled.unlink()
        return f"{{{script.strip()}}}"

    def describe(self, path: str) -> dict[str, object]:
        """What the progress bar needs to know: a file's size, and its size on the wire."""
        content = (self.site / path).read_bytes()
        sent = min(len(content), len(gzip.compress(content, 1)))
        return {"path": path, "size": len(content), "sent": sent}
