"""What the library raises, and what it warns of."""

from __future__ import annotations


class Error(Exception):
    """The base of all that Urtext raises. As a string it is one line that is safe to print."""

    message: str = ""
    file: str = ""
    line: int | None = None
    offset: int | None = None
    """In bytes."""
    code: str = ""
    """Where more is known than the class says, one of the codes that findings have."""


class NotFoundError(Error, FileNotFoundError):
    """No such file or name."""


class InputOutputError(Error, OSError):
    """The system refused to read or write."""


class MalformedError(Error, ValueError):
    """The input breaks its format's rules."""


class UnsupportedError(Error):
    """The input may be valid, but is of a kind that Urtext does not read."""


class LimitError(Error):
    """The input exceeds a documented limit, or memory ran out."""


class InvalidArgumentError(Error, ValueError):
    """The caller asked for something that does not exist or cannot be done."""


class ClosedError(InvalidArgumentError):
    """The object was used after close()."""


class FaultError(Error):
    """A game's own code failed while it ran."""


class CancelledError(Error):
    """The work was stopped."""


class ContentWarning(UserWarning):
    """A fault that loading got past.

    An object keeps its own as `warnings`. A method that returns plain data issues them with warnings.warn().
    """

    message: str = ""
    file: str = ""
    line: int | None = None
    offset: int | None = None
    code: str = ""
    name: str = ""
    """The whole name of what it is about, such as a material."""
