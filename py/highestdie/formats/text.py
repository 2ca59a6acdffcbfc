"""Turning a file's bytes into text, however an editor or spreadsheet saved it."""

from highestdie.core import FormatError


def check_size(size: int, most: int) -> None:
    if size > most:
        limit = f"{most // 1_000_000} MB" if most >= 1_000_000 else f"{most // 1000} kB"
        raise FormatError(f"That is over {limit}, the most that this app reads.")


def read_text(data: bytes, most: int) -> str:
    check_size(len(data), most)
    if data.startswith(b"PK\3\4"):
        raise FormatError("That is a workbook or zip file. Save it as CSV or plain text first.")
    import ftfy  # The page fetches it on first use.

    try:
        text, _ = ftfy.guess_bytes(data)
    except UnicodeError:
        raise FormatError("That file is cut off or damaged. Save it again.") from None
    if "\0" in text:
        raise FormatError("That file isn't text that this app can read. Save it as UTF-8.")
    return text.removeprefix("\ufeff")
