"""Reading faces as people type them, or paste them from a dice bot or a forum's roller."""

import re
import unicodedata
from collections.abc import Sequence

from highestdie.core.dice import check_faces, describe_pool
from highestdie.core.errors import DiceError

MOST_TYPED = 2_000
_NOTATION = re.compile(
    r"(?<![\w.])(\d{0,2})d(\d{1,3})(?:\s?(?:k[hl]?|d[hl]|!|x)\d*\b)*(?:\s?([+-]\s?\d{1,2})(?![\dd]))?"
)
_NOISE = re.compile(
    r"https?://\S+|\b\d{1,2}:\d\d(?::\d\d)?|\b\d{1,4}[/.-]\d{1,2}[/.-]\d{4}\b|\b\d{4}-\d\d-\d\d"
    r"|(?:\b\d{1,2}(?:st|nd|rd|th)? )?\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|"
    r"dec)\w{0,6},? \d{4}"
    r"|[#@]\w+"
)
_TOTAL = re.compile(
    r"(?:=>?|->|\u2192|\b(?:total|result|sum)(?: of| is)?:?) ?(-?\d{1,3})\b(?! ?, ?\d)"
    r"|\brolled (-?\d{1,3}) (?=using|with|on)"
)
_RUN = re.compile(r"(?<![\w-])\d{1,3}\b(?:(?:[ ,+;/&]|\band\b)+\d{1,3}\b)*")


def read_faces(text: str, pool: Sequence[int] | None = None) -> tuple[int, ...]:
    """Faces from text. With the sides of the dice asked for, it also reads a roller's line.

    >>> read_faces("3 6 2") == read_faces("[3, 6, 2].") == (3, 6, 2)
    True
    >>> read_faces("1d6 (2) + 1d8 (7) = 9", (8, 6)), read_faces("251", (6, 6, 6))
    ((7, 2), (2, 5, 1))
    """
    if len(text) > MOST_TYPED:
        raise DiceError(f"That is not a die face: dice take {MOST_TYPED:,} characters at most.")
    if not pool:
        return _bare(text)
    line = " ".join(re.sub(r"[*~`_]", "", unicodedata.normalize("NFKC", text)).casefold().split())
    if max(pool) < 10 and len(line) == len(pool) and line.isdecimal():
        faces = tuple(map(int, line))
    else:
        faces = _from_a_line(_NOISE.sub("|", line.replace("\u2212", "-")), tuple(pool))
    check_faces(pool, faces)
    return faces


def _bare(text: str) -> tuple[int, ...]:
    words = [word for word in re.split(r"[\s,;+/&()\[\].\uff0c\u3001]+|\band\b", text) if word]
    for word in words:
        if not word.isdecimal() or len(word) > 9:
            raise DiceError(f"“{word[:20]}” is not a die face. Type numbers, such as 3 6 2.")
    return tuple(int(word) for word in words)


def _rolled(notations: list[tuple[str, str, str]], pool: tuple[int, ...]) -> tuple[int, ...]:
    """The sides of the dice in the line's own order. Some rollers repeat what they were asked."""
    for terms in (notations, dict.fromkeys(notations)):
        sides = tuple(int(size) for count, size, _ in terms for _ in range(int(count or 1)))
        if sorted(sides) == sorted(pool):
            return sides
    raise DiceError(
        f"That line rolls {describe_pool(sides[:12])}, but this roll takes {describe_pool(pool)}."
    )


def _from_a_line(line: str, pool: tuple[int, ...]) -> tuple[int, ...]:
    notations = _NOTATION.findall(line)
    sides = _rolled(notations, pool) if notations else pool
    added = sum(int(each.replace(" ", "") or 0) for _, _, each in dict.fromkeys(notations))
    line = _NOTATION.sub("|", line)
    totals = {int("".join(each)) for each in _TOTAL.findall(line)}
    line = _TOTAL.sub("|", line)
    runs = [_bare(run) for run in _RUN.findall(line)]
    faces = tuple(face for run in runs for face in run)
    if len(faces) == len(pool) + 1 and re.search(rf"[+-] ?{abs(added)}\D*$", line) and added:
        faces = faces[:-1]
    fitting = {run for run in runs if len(run) == len(pool) > 1}
    if len(faces) != len(pool) and len(fitting) == 1 and (notations or totals):
        (faces,) = fitting
    if not faces and len(totals) == len(pool) == 1 and notations:
        return (totals.pop() - added,)
    if not (notations or totals) and len(faces) != len(pool):
        return faces or _bare(line)
    if len(faces) != len(pool):
        cause = (
            "It could be read in more than one way"
            if len(faces) > len(pool)
            else "It gives a total, not each die"
        )
        raise DiceError(
            f"The faces of {describe_pool(pool)} can't be picked out of that. {cause}. "
            "Type them alone."
        )
    rolled = list(zip(sides, faces, strict=True))
    return tuple(rolled.pop([size for size, _ in rolled].index(wanted))[1] for wanted in pool)
