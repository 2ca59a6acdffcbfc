"""Making HTML quickly enough for every tap. htpy builds and escapes it; this reuses its work."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import ParamSpec, cast

import htpy as h
from markupsafe import Markup, escape

_P = ParamSpec("_P")
_SEVERAL = (tuple, list)


def render(node: h.Node) -> str:
    """htpy's checks on each child cost more than the rest of a tap, so text and HTML skip them."""
    if isinstance(node, _SEVERAL):
        return "".join([each if type(each) is Markup else render(each) for each in node])
    if isinstance(node, str):
        return escape(node)
    if node is None or node is False:
        return ""
    return "".join((node if isinstance(node, h.BaseElement) else h.fragment[node]).iter_chunks())


@lru_cache(maxsize=512)
def _tags(name: str, selector: str, *attributes: tuple[str, str | None]) -> tuple[str, str]:
    closing = f"</{name}>"
    return str.removesuffix(render(h.Element(name)(selector, **dict(attributes))), closing), closing


def box(selector: str, *content: h.Node, name: str = "div", **attributes: str | None) -> Markup:
    """An element that only holds things, such as `box("#choices.stack", ...)`."""
    opening, closing = _tags(name, selector, *attributes.items())
    return Markup(f"{opening}{render(content)}{closing}")


def outcome(content: h.Node) -> Markup:
    """The place where a screen shows its result."""
    return box("#outcome.stack", content)


def cached(view: Callable[_P, h.Node]) -> Callable[_P, Markup]:
    """Remember the HTML of a view whose arguments are all that it reads."""

    @lru_cache(maxsize=256)
    @wraps(view)
    def remembered(*arguments: _P.args, **named: _P.kwargs) -> Markup:
        return Markup(render(view(*arguments, **named)))

    return cast("Callable[_P, Markup]", remembered)
