"""An XNA game's own types, and what Game.unpack_xnb() and Game.pack_xnb() give."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ._results import Result
from ._text import texts
from .errors import ContentWarning


@dataclass(frozen=True)
class Unpacked:
    """An XNB as files that can be edited."""

    files: Mapping[str, memoryview]
    """By their names, the JSON first. A Game takes such a mapping as it is."""
    warnings: tuple[ContentWarning, ...]


@dataclass(frozen=True)
class Packed:
    """An XNB file."""

    content: bytes = field(repr=False)
    warnings: tuple[ContentWarning, ...]


def schema(*assemblies: bytes) -> str:
    """Describe the types in the content of a game's .exe and .dll files, which are never run."""
    return Result("xnb_schema", *texts(assemblies)).content("text").decode()
