"""The safety cards."""

import htpy as h

CARDS = {
    "pause": ("Pause", "Let's stop for a moment."),
    "cut": ("Cut", "The X-card. Let's end this scene and move on."),
    "rewind": ("Rewind", "Let's go back and play that differently."),
}


def held_up(card: str, onward: h.Node) -> h.Node:
    name, words = CARDS[card]
    return h.div(".safety-card", data_card=card)[h.h1(tabindex="-1")[name], h.p[words], onward]
