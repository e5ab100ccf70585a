"""Loads the content of classic games, and behaves as their engines did.

    game = urtext.Game("baseoa", "mymap.pk3")
    for finding in game.check():
        print(finding.code, finding.message)
    hits = game.collision("mymap").trace(starts, ends)

Calls release the interpreter's lock, and Ctrl-C stops a long one. NumPy is not needed, but takes every array
without a copy.
"""

from __future__ import annotations

from . import factorio, idtech4, scene, urt, xna
from ._results import Result as _Result
from .arrays import Array
from .collision import PLAYER_MAXS, PLAYER_MINS, Collision, Contents, Hit, Hits
from .content import Arrays, Image, Texture
from .errors import (
    CancelledError,
    ClosedError,
    ContentWarning,
    Error,
    FaultError,
    InputOutputError,
    InvalidArgumentError,
    LimitError,
    MalformedError,
    NotFoundError,
    UnsupportedError,
)
from .game import Game
from .level import Level
from .modules import Address, Change, Module, Outcome, Played, SystemCall
from .records import Export, File, Finding, Findings, Need, Origin, Pack
from .scene import Scene
from .sources import Entry, Source

_about = _Result("about").json()
__version__: str = _about["version"]
ENGINES: tuple[str, ...] = tuple(_about["engines"])
DIALECTS: tuple[str, ...] = tuple(_about["dialects"])
HAS_JIT: bool = _about["jit"]

__all__ = [
    "DIALECTS",
    "ENGINES",
    "HAS_JIT",
    "PLAYER_MAXS",
    "PLAYER_MINS",
    "Address",
    "Array",
    "Arrays",
    "CancelledError",
    "Change",
    "ClosedError",
    "Collision",
    "ContentWarning",
    "Contents",
    "Entry",
    "Error",
    "Export",
    "FaultError",
    "File",
    "Finding",
    "Findings",
    "Game",
    "Hit",
    "Hits",
    "Image",
    "InputOutputError",
    "InvalidArgumentError",
    "Level",
    "LimitError",
    "MalformedError",
    "Module",
    "Need",
    "NotFoundError",
    "Origin",
    "Outcome",
    "Pack",
    "Played",
    "Scene",
    "Source",
    "SystemCall",
    "Texture",
    "UnsupportedError",
    "factorio",
    "idtech4",
    "scene",
    "urt",
    "xna",
]
