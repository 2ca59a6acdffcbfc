from e2e.trimmed import run_trimmed
from tools.assets import ROOT


def test_storage_the_exchange_and_the_screens_hold_inside_the_trimmed_runtime(tmp_path):
    files = (
        each.relative_to(ROOT)
        for folder in ("storage", "exchange", "ui")
        for each in ROOT.glob(f"tests/{folder}/**/test_*.py")
        if "hypothesis.stateful" not in each.read_text("utf-8")
    )
    run_trimmed(tmp_path, *files)
