"""Handing something over: a QR code, a link, the system's share sheet or a file."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import htpy as h

from highestdie.core import FormatError
from highestdie.formats import qr
from highestdie.formats.envelopes import Envelope
from highestdie.formats.links import FITS_A_POST, write_link
from highestdie.language import tr, trn
from highestdie.ui.kit import cached, w
from highestdie.ui.kit.icons import icon
from highestdie.ui.state import Attributes, Session, intent, tap


@intent
def share(session: Session, title: str, url: str) -> None:
    session.ask(lambda browser: browser.share(title, url))


def _vector(drawn: qr.Code) -> str:
    return (
        "data:image/svg+xml,"
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {drawn.size} {drawn.size}'>"
        "<rect width='100%25' height='100%25' fill='white'/>"
        f"<path d='{drawn.path}' stroke='black' shape-rendering='crispEdges'/></svg>"
    )


@cached
def code(url: str, label: str, *, on_paper: bool = False) -> h.Node:
    """Black on white in every theme, since some readers manage nothing else.

    Samsung Internet's dark mode recolours shapes in the page, but not what is in an image. A
    browser shows a PNG sooner than an SVG, but a printer may blur it.
    """
    if len(url.encode()) > qr.MOST_BYTES:
        return None
    drawn = qr.draw_code(url)
    source = (
        _vector(drawn) if on_paper else f"data:image/png;base64,{b64encode(drawn.png).decode()}"
    )
    return h.img(
        ".qr",
        src=source,
        width=420,
        height=420,
        alt=tr("QR code: {label}", label=label),
        data_testid="qr",
    )


def _caveat(url: str) -> str:
    size = len(url.encode())
    if size > FITS_A_POST:
        return tr(
            "This is too long to scan, or to post on Discord. Send the link another way, or a file."
        )
    if size > qr.MOST_BYTES:
        return tr("This is too long for a QR code. Send the link or a file.")
    if size > qr.SCANS_WELL:
        return tr("This is too long to scan well. Try it, or send the link or a file.")
    return ""


_link = lru_cache(maxsize=16)(write_link)


def links_to(session: Session, envelopes: Iterable[Envelope]) -> list[str]:
    """Leaving out any that is too large to be a link."""
    urls = []
    for each in envelopes:
        with suppress(FormatError):
            urls.append(session.address + _link(each))
    return urls


class _Page(NamedTuple):
    at: int


@intent
def turn_to(session: Session, at: int) -> None:
    session.hold(_Page(at))


def page_shown(session: Session, count: int) -> int:
    page = session.held(_Page)
    return page.at if page and page.at < count else 0


def pager(session: Session, contents: Sequence[str], of_the_city: int = 0) -> h.Node:
    """For what takes several codes, given what each holds. Any of the city are folded away."""
    labels = (*contents, *[tr("the city")] * of_the_city)
    shown, count = page_shown(session, len(labels)), len(contents)
    chips = [
        w.chip(tr("Code {number}", number=at + 1), at == shown, tap(turn_to, at), text)
        for at, text in enumerate(labels)
    ]
    needed = count > 1 and w.group(
        trn("This takes {count} code.", "This takes {count} codes. Show each in turn.", count),
        chips[:count],
        "moves",
    )
    if not of_the_city:
        return needed
    more = w.group(tr("The link has it all in one"), chips[count if needed else 0 :], "moves")
    return needed, h.div(".folds")[
        w.fold("city-codes", tr("Codes for the map and its people"), more)
    ]


def only_for(words: str) -> h.Node:
    """Above a code that must not be posted."""
    return h.p(".only-for")[icon("eye-off"), h.span[words]]


def offer_link(session: Session, url: str, label: str, *more: h.Node) -> h.Node:
    return code(url, label), ways_to_send(session, url, label, *more)


def ways_to_send(
    session: Session, url: str, label: str, *more: h.Node, scanned: str = ""
) -> h.Node:
    """`scanned` is the link in the code beside it, where that is only a part of this one."""
    field, caveat = {"readonly": "readonly"}, _caveat(scanned or url)
    return (
        caveat and h.p(".stakes", role="status")[caveat],
        h.div(".row.even")[
            "share" in session.device and w.button(tr("Send"), tap(share, label, url), "share-2"),
            w.button(tr("Copy the link"), tap(w.copy, url), "link"),
            more,
        ],
        w.text_field(tr("The link"), url, field, data_testid="share-link"),
    )


def offer(
    session: Session, envelope: Envelope, label: str, save_file: Attributes, site: str = ""
) -> h.Node:
    as_file = w.button(tr("Save as a file"), save_file, "download")
    try:
        return offer_link(session, (site or session.address) + write_link(envelope), label, as_file)
    except FormatError:
        return h.p(".stakes", role="status")[
            tr("This is too large for a link. Send a file.")
        ], as_file
