"""Builds the site into the wheel. So installing from source needs Node, and a wheel does not."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit("Building Highest Die needs Node 20 or later. Or install a wheel.")
        if not Path(self.root, "node_modules/installed").exists():
            subprocess.run(
                [npm, "ci", "--no-audit", "--no-fund", "--ignore-scripts"],
                cwd=self.root,
                check=True,
            )
        self._scratch = tempfile.TemporaryDirectory()
        site = str(Path(self._scratch.name, "site"))
        path = os.pathsep.join(filter(None, ("py", os.environ.get("PYTHONPATH"))))
        command = [sys.executable, "-m", "tools.build", site]
        subprocess.run(command, cwd=self.root, env={**os.environ, "PYTHONPATH": path}, check=True)
        build_data["force_include"][site] = "highestdie/hosting/site"
