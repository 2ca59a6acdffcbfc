"""Runs inside the trimmed wasm. pytest needs the whole standard library, so it has that, and the
run fails if the app imports any module that the site does not ship.
"""

import builtins
import json
import sys
from contextlib import suppress
from pathlib import Path
from unittest.mock import MagicMock


def watch_imports(shipped, lacking):
    real = builtins.__import__

    def importing(name, scope=None, *rest, **named):
        module = real(name, scope, *rest, **named)
        file = getattr(sys.modules.get(name), "__file__", None) or ""
        spec = getattr(sys.modules.get(name), "__spec__", None)
        if ".zip/" in file and spec.origin != "frozen" and file.split(".zip/")[1] not in shipped:
            frame = sys._getframe(1)
            # Standard modules import others as they load. Only what the app's own call asks counts.
            while frame and frame.f_code.co_filename.partition(".zip/")[2] in shipped:
                frame = None if frame.f_code.co_name == "<module>" else frame.f_back
            if frame and "/highestdie/" in frame.f_code.co_filename:
                lacking.add(name)
        return module

    builtins.__import__ = importing


def import_every_built_in():
    """One that has been taken out must say so. One that has lost a function crashes the engine."""
    for name in sys.builtin_module_names:
        with suppress(ImportError):
            __import__(name)


def main(arguments):
    import_every_built_in()
    sys.path.append("/packages")
    # pytest needs the module, which this engine lacks.
    sys.modules["decimal"] = MagicMock(Decimal=type("Decimal", (float,), {"from_float": float}))
    import pytest

    # Hypothesis has a compiled part, so its tests are skipped.
    stand_in = MagicMock(given=lambda *_, **__: pytest.mark.skip("needs Hypothesis"))
    stand_in.settings.return_value = stand_in.example.return_value = lambda test: test
    sys.modules |= {"hypothesis": stand_in, "hypothesis.strategies": stand_in}
    lacking = set()
    watch_imports(set(json.loads(Path("/runtime/shipped.json").read_bytes())), lacking)
    plugins = ["-p", "no:cacheprovider", "-p", "no:faulthandler", "--capture=sys"]
    outcome = pytest.main([*plugins, *arguments])
    print("Imported and not shipped:", sorted(lacking))
    return int(outcome) or len(lacking)
