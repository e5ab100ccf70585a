"""Text, names and paths as the library takes them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, Union

from . import _native

Name = Union[str, bytes]
"""A name in a game. In a string, a byte that is not UTF-8 is a surrogate, as in os.listdir()."""
Path = Union[str, bytes, "os.PathLike[str]", "os.PathLike[bytes]"]
Target = Path
"""A name in the game, or a level's bare name. An os.PathLike is a file on disk."""


def encode(text: Name) -> bytes:
    if isinstance(text, str):
        return text.encode("utf-8", "surrogateescape")
    if isinstance(text, bytes):
        return text
    raise TypeError(f"found {type(text).__name__}, expected str or bytes")


def decode(text: bytes | None) -> str:
    return (text or b"").decode("utf-8", "surrogateescape")


def sized(text: Name) -> tuple[bytes, int]:
    """As two arguments."""
    data = encode(text)
    return data, len(data)


def sized_target(target: Target) -> tuple[bytes, int]:
    if isinstance(target, os.PathLike):
        return sized(os.path.abspath(os.fsencode(target)))
    return sized(target)


def text(value: Name | None) -> _native.Text:
    return _native.Text() if value is None else _native.Text(*sized(value))


def path_text(path: Path | None) -> _native.Text:
    return text(None if path is None else os.fsencode(path))


def each(values: Path | Iterable[Path]) -> list[Any]:
    """One string is one item, and not a list of its characters."""
    return [values] if isinstance(values, (str, bytes, os.PathLike)) else list(values)


def texts(values: Iterable[Name]) -> tuple[Any, int]:
    items = [text(value) for value in values]
    return (_native.Text * len(items))(*items), len(items)


def pairs(values: Mapping[str, str | float] | None) -> tuple[Any, int]:
    items = [
        _native.Pair(text(key), text(str(value).lower() if isinstance(value, bool) else str(value)))
        for key, value in (values or {}).items()
    ]
    return (_native.Pair * len(items))(*items), len(items)
