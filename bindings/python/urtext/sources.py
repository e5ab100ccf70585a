"""Files in memory, and file systems of your own."""

from __future__ import annotations

import abc
import os
from collections.abc import Callable, Iterable, Mapping
from ctypes import c_uint64
from dataclasses import dataclass
from typing import Any, Union

from . import _native
from ._calls import Lent, Reference, make
from ._inputs import address_of
from ._text import Name, Path, decode, sized, text

Content = Union[bytes, bytearray, memoryview]


@dataclass(frozen=True)
class Entry:
    """What a Source has under one name."""

    size: int = 0
    is_folder: bool = False


class Source(abc.ABC):
    """Derive from it to mount your own file system.

    Names have "/" between folders, and "" is the top folder. The methods are called on other threads, several
    at once. An exception from one reaches the caller of the game's method.
    """

    name: str = "source"
    """For messages. Its last part should be the game folder's name, such as "baseq3"."""

    @abc.abstractmethod
    def stat(self, name: str) -> Entry | None:
        """Describe a file or a folder, or return None if there is none."""

    @abc.abstractmethod
    def list(self, folder: str) -> Iterable[Name]:
        """Give the last part of the name of each file and folder that lies directly in the folder."""

    @abc.abstractmethod
    def read(self, name: str) -> Content:
        """Return a file's content."""


AnySource = Union[Path, Source, Mapping[str, Content], Mapping[bytes, Content]]
"""A folder or an archive on disk, a Source, or files in memory by their whole names."""


def open_source(source: AnySource, lent: Lent) -> Reference:
    """Make the library's handle, which needs what this adds to `lent`."""
    if isinstance(source, Source):
        return _from_callbacks(source, lent)
    if isinstance(source, Mapping):
        return _from_files(source, lent)
    return make("source_from_path", *sized(os.fsencode(source)), lent=lent)


def _as_bytes(content: Content) -> bytes:
    return content if isinstance(content, bytes) else memoryview(content).tobytes()


def _from_files(files: Mapping[Any, Content], lent: Lent) -> Reference:
    # Only bytes are sure not to change, so only they are used in place.
    contents = [(name, memoryview(_as_bytes(content))) for name, content in files.items()]
    lent.objects.append(contents)
    described = [_native.File(text(name), address_of(view), len(view)) for name, view in contents]
    return make(
        "source_from_files",
        *sized("memory"),
        (_native.File * len(described))(*described),
        len(described),
        _native.Owner(),
        lent=lent,
    )


def _from_callbacks(source: Source, lent: Lent) -> Reference:
    raised = lent.raised

    def guarded(answer: Callable[..., int]) -> Callable[..., int]:
        def callback(_user: object, name: bytes, _size: int, *rest: object) -> int:
            try:
                return answer(decode(name), *rest)
            except BaseException as exception:
                raised.append(exception)
                return _native.IO

        return callback

    def stat(name: str, size: Any, is_folder: Any) -> int:
        entry = source.stat(name)
        if entry is None:
            return _native.NOT_FOUND
        _native.check_range("size", entry.size, c_uint64)
        size[0], is_folder[0] = entry.size, entry.is_folder
        return _native.OK

    def list_folder(name: str, reply: int) -> int:
        for item in source.list(name):
            _native.functions["reply_add"](reply, *sized(item))
        return _native.OK

    def read(name: str, reply: int) -> int:
        return int(_native.functions["reply_add"](reply, *sized(_as_bytes(source.read(name)))))

    callbacks = _native.Callbacks(
        stat=_native.StatCallback(guarded(stat)),
        list=_native.ReplyCallback(guarded(list_folder)),
        read=_native.ReplyCallback(guarded(read)),
    )
    lent.objects.append(callbacks)
    lent.has_callbacks = True
    return make("source_from_callbacks", *sized(source.name), callbacks, None, lent=lent)
