from e2e.trimmed import run_trimmed


def test_the_rules_and_formats_hold_inside_the_trimmed_runtime(tmp_path):
    rules = ("tests/core", "tests/games", "py/highestdie/core", "py/highestdie/games")
    run_trimmed(tmp_path, *rules, "tests/formats")
