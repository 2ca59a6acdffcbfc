"""Moments, as a player would say them."""

import time

from highestdie.ui.state.session import Session

DATED = "%d %b %Y, %H:%M"


def local(session: Session, moment: int, pattern: str = DATED) -> str:
    seconds = moment // 1000 + session.utc_offset(moment) * 60
    return time.strftime(pattern, time.gmtime(seconds)).lstrip("0")


def ago(session: Session, moment: int) -> str:
    minutes = (session.clock() - moment) // 60_000
    for size, unit in ((24 * 60, "day"), (60, "hour"), (1, "minute")):
        if minutes >= size:
            return f"{minutes // size} {unit}{'' if minutes < 2 * size else 's'} ago"
    return "just now"
