"""What Urban Terror 4.3 makes of a player's saved state. The fields are those of `urtext urt --json`."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import _native
from ._calls import Lent, bits_32
from ._inputs import fixed
from ._results import Result, build
from ._text import Name, sized, text, texts
from .sources import AnySource, open_source

__all__ = [
    "Lookup",
    "Position",
    "Scan",
    "Session",
    "edit_position",
    "position",
    "positions",
    "scan",
    "session",
    "userinfo",
]


@dataclass(frozen=True)
class Lookup:
    """One key of a userinfo."""

    key: str
    found: bool
    value: str
    selector: int
    """Which of the module's two buffers it used."""


@dataclass(frozen=True)
class Scan:
    """What the module's own sscanf did."""

    result: int
    """How many fields held a number, or -1 if a comma was missing."""
    stored: tuple[float, ...]
    bits: tuple[str, ...]
    unread: str


@dataclass(frozen=True)
class Session:
    """What the game restores, and what it then writes."""

    session: tuple[int, ...]
    reached: int
    ignored: tuple[int, ...]
    written: str
    written_ignore: str
    problem: str | None = None


@dataclass(frozen=True)
class Position:
    """A .pos file."""

    loads: bool
    name: str
    values: tuple[float, ...] | None = None
    """If the game loads it: x, y, z, pitch, yaw and roll."""
    refusal: str | None = None
    """Otherwise the rule that refuses it."""
    file: str = ""


def _position(record: dict[str, Any]) -> Position:
    return build(Position, record, values=tuple(map(float, record["values"])) if record["loads"] else None)


def userinfo(info: Name, *keys: Name) -> list[Lookup]:
    """Look keys up in turn, as the game does."""
    return [build(Lookup, one) for one in Result("urt_userinfo", *sized(info), *texts(keys)).json()]


def scan(template: Name, line: Name) -> Scan:
    """Scan numbers with a template of %i, %d and %f between commas."""
    record = Result("urt_scan", *sized(template), *sized(line)).json()
    return build(
        Scan, record, stored=tuple(float(one) if isinstance(one, str) else one for one in record["stored"])
    )


def session(
    value: Name,
    *,
    ignore: Name = "",
    before: Iterable[int] = (0, 0, 0, 0),
    stack: Iterable[int] = (0, 0, 0, 0),
    team_conditions: bool = False,
) -> Session:
    """Restore a client from the cvars sessionN and sessIgnoreN.

    `before` are its old integers 2 to 5, and `stack` is what the stack holds for integers 6 to 9.
    """
    options = _native.SessionOptions(
        ignore=text(ignore),
        before=fixed("before", (bits_32("before", one) for one in before), ctypes.c_int32, 4),
        stack=fixed("stack", (bits_32("stack", one) for one in stack), ctypes.c_int32, 4),
        team_conditions=bool(team_conditions),
    )
    return build(Session, Result("urt_session", *sized(value), options).json())


def position(content: Name) -> Position:
    """Judge the content of a .pos file."""
    return _position(Result("urt_position", *sized(content)).json())


def positions(folder: AnySource) -> list[Position]:
    """Judge all those in a `positions` folder."""
    return [_position(one) for one in Result("urt_positions", open_source(folder, Lent())).warned().json()]


def edit_position(
    old: Name = b"",
    *,
    origin: Iterable[float] | None = None,
    angles: Iterable[float] | None = None,
    name: Name | None = None,
) -> bytes:
    """Return a .pos file that the game loads. What is not given keeps its text from `old`."""
    edit = _native.PositionEdit(
        origin=fixed("origin", origin, ctypes.c_float, 3),
        angles=fixed("angles", angles, ctypes.c_float, 3),
        name=None if name is None else ctypes.pointer(text(name)),
    )
    return Result("urt_edit_position", *sized(old), edit).content()
