"""Turning a file's bytes into text, however an editor or spreadsheet saved it."""

import codecs

from highestdie.core import FormatError


def check_size(size: int, most: int) -> None:
    if size > most:
        raise FormatError(f"That is over {most // 1_000_000} MB, the most that this app reads.")


def read_text(data: bytes, most: int) -> str:
    check_size(len(data), most)
    if data.startswith(b"PK\3\4"):
        raise FormatError("That is a workbook or zip file. Save it as CSV or plain text first.")
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if marked else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise FormatError("That file isn't text that this app can read. Save it as UTF-8.")
