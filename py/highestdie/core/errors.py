"""Refusals: errors whose message is written for a player to read."""


class RefusedError(ValueError):
    """Something asked for cannot be done. The message says why, and nothing has changed."""


class DiceError(RefusedError):
    """The faces given cannot have come from the dice of this roll."""


class RuleError(RefusedError):
    """The rules of the game do not allow this."""


class FormatError(RefusedError):
    """A save, link or file cannot be read, or a value is past its limit."""


class LimitError(FormatError):
    """A value is past its limit. A form can say so under its own label for the field."""

    def __init__(self, label: str, complaint: str) -> None:
        super().__init__(f"{label} {complaint}.")
        self.complaint = complaint


class NewerVersionError(FormatError):
    """The data is intact, but a later release wrote it."""
