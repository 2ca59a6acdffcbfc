"""Data files that ship beside the code, in a folder or in the app's archive."""

import pkgutil


def read_text(package: str, name: str) -> str:
    # importlib.resources would add tempfile, shutil and more to the download.
    content = pkgutil.get_data(package, name)
    if content is None:
        raise FileNotFoundError(f"{package} has no {name}")
    return content.decode("utf-8")
