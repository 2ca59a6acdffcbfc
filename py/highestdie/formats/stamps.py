"""A lineage in a link: a few numbers in place of its dictionaries."""

from collections.abc import Callable
from typing import Any

from highestdie.core import FormatError
from highestdie.core.schema import Json
from highestdie.language import tr

_TAGS = 1 << 16


def _shrunk_marks(marks: list[Json], seen: Json) -> dict[str, list[Any]]:
    """For each count: its change, as one number, and what it added. A roll follows its mark."""
    shrunk: dict[str, list[Any]] = {}
    for mark in marks:
        for writer, count in mark.get("stamp", {}).items():
            if count <= seen.get(writer, 0):
                change = (seen[writer] - count) * len(seen) + [*seen].index(writer)
                roll = [mark["roll"]] if mark.get("roll") else []
                shrunk.setdefault(mark["unit"], []).extend((change, mark.get("by", 1), *roll))
    return shrunk


def _stamp(change: int, seen: Json) -> dict[str, int]:
    age, at = divmod(change, len(seen))
    if age < 0:
        raise ValueError("It is later than its writer's last change.")
    writer = [*seen][at]
    return {writer: seen[writer] - age}


def _grown_marks(shrunk: Any, seen: Json) -> list[Json]:
    marks: list[Json] = []
    for unit, listed in dict(shrunk).items():
        values = iter(listed)
        for each in values:
            if isinstance(each, str):
                marks[-1]["roll"] = each
                continue
            marks.append({"unit": unit, "stamp": _stamp(each, seen), "by": next(values, None)})
    return marks


def shrink(lineage: Json) -> list[Any]:
    """Each writer with its count and its floor's age; each stamp as one number; anything else."""
    seen, floor = lineage.get("seen", {}), lineage.get("floor", {})
    writers = [*seen]
    stamps = [
        ((seen[writer] - count) * len(seen) + writers.index(writer)) * _TAGS + int(tag, 16)
        for tag, stamp in lineage.get("stamps", {}).items()
        for writer, count in stamp.items()
        if count <= seen.get(writer, 0)
    ]
    counts = [n for w in writers for n in (w, seen[w], seen[w] - floor[w] + 1 if w in floor else 0)]
    rest = {name: each for name, each in lineage.items() if name not in ("seen", "floor", "stamps")}
    if "marks" in rest:
        rest["marks"] = _shrunk_marks(rest["marks"], seen)
    return [counts, stamps, rest] if rest else [counts, stamps]


def grow(shrunk: Any) -> Json:
    try:
        counts, numbers, *rest = shrunk
        writers = counts[::3]
        seen = dict(zip(writers, counts[1::3], strict=True))
        floor = {w: seen[w] - age + 1 for w, age in zip(writers, counts[2::3], strict=True) if age}
        stamps: dict[str, dict[str, int]] = {}
        for number in numbers:
            stamps.setdefault(f"{number % _TAGS:x}", {}).update(_stamp(number // _TAGS, seen))
        others: Json = dict(*rest)
        marks = _grown_marks(others.get("marks", {}), seen)
        return {**others, "seen": seen, "floor": floor, "stamps": stamps, "marks": marks}
    except (ArithmeticError, LookupError, TypeError, ValueError):
        raise FormatError(tr("This link's history is garbled.")) from None


def each_lineage(plain: Any, convert: Callable[[Any], Any]) -> Any:
    """An envelope's JSON, of any version, with each lineage in it converted."""
    if not isinstance(plain, dict):
        return plain
    done = {**plain, "lineage": convert(plain["lineage"])} if "lineage" in plain else plain
    for name in ("sheets", "party"):
        if isinstance(held := plain.get(name), list):
            done = {**done, name: [each_lineage(each, convert) for each in held]}
    return done
