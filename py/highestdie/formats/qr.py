"""QR codes, as an SVG path or a PNG."""

import re
import struct
import zlib
from collections.abc import Callable
from math import isqrt
from typing import NamedTuple

SCANS_WELL = 412
"""The bytes in version 15 at level M, the densest that passes reliably from phone to phone."""
MOST_BYTES = 997
"""Version 25."""
QUIET = 4
MASK = 2
"""A link is compressed, so it looks like noise under any. Scoring all eight is most of the work."""


class Code(NamedTuple):
    modules: bytes
    """Row by row, with the quiet zone: 0 for dark and 255 for light."""

    @property
    def size(self) -> int:
        return isqrt(len(self.modules))

    @property
    def version(self) -> int:
        return (self.size - 2 * QUIET - 17) // 4

    @property
    def _rows(self) -> list[bytes]:
        size = self.size
        return [self.modules[at : at + size] for at in range(0, size * size, size)]

    @property
    def path(self) -> str:
        """SVG strokes, one module wide."""
        return "".join(
            f"M{run.start()} {y}.5h{len(run[0])}"
            for y, row in enumerate(self._rows)
            for run in re.finditer(b"\0+", row)
        )

    @property
    def png(self) -> bytes:
        """One grey pixel to a module. The page has no image library to write it."""
        chunks = (
            b"IHDR" + struct.pack(">IIB4x", self.size, self.size, 8),
            b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in self._rows), 1),
            b"IEND",
        )
        framed = ((len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks)
        return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def _by_segno(text: str) -> Code:
    import segno

    rows = segno.make_qr(text, error="m", mask=MASK, boost_error=False).matrix_iter(border=QUIET)
    return Code(bytes(0 if dark else 255 for row in rows for dark in row))


draw_code: Callable[[str], Code] = _by_segno
"""The page puts static/js/codes.js here: in Python, a code takes longer than the rest of a tap."""
