"""A batch of queries: its inputs, the room for its answers, and the call."""

from __future__ import annotations

import math
import struct
from typing import Any

from . import _native
from ._calls import Progress, Task, call
from ._inputs import Rows, address_of
from .arrays import shaped
from .errors import InvalidArgumentError

Layout = dict[str, tuple[str, tuple[int, ...]]]
"""Each column's type and the shape of its rows. The wider types come first, so that each is aligned."""

# Fewer take some milliseconds, and so are not worth a thread that waits for Ctrl-C.
_LONG_BATCH = 8192


def inputs(count: int, given: dict[str, Rows]) -> dict[str, _native.Input]:
    for rows in given.values():
        if rows.count not in (1, count):
            raise InvalidArgumentError(f"{rows.role}: found {rows.count} values, expected 1 or {count}")
    return {name: rows.input for name, rows in given.items()}


def room(layout: Layout, *counts: int) -> tuple[dict[str, _native.Output], dict[str, memoryview[Any]]]:
    """Each column as the library fills it, and as the caller then sees it."""
    count = math.prod(counts)
    sizes = [count * math.prod(row) * struct.calcsize(code) for code, row in layout.values()]
    # The system supplies its zeros as they are touched.
    memory = memoryview(bytes(sum(sizes)))
    address = address_of(memory)
    outputs, views, start = {}, {}, 0
    for (name, (code, row)), size in zip(layout.items(), sizes):
        outputs[name] = _native.Output(address + start, count)
        views[name] = shaped(memory[start : start + size], code, [*counts, *row])
        start += size
    return outputs, views


def answer(name: str, arguments: tuple[object, ...], count: int, memory: object, progress: Progress) -> None:
    if count < _LONG_BATCH and progress is None:
        call(name, *arguments, None)
        return
    task = Task(progress)

    # The thread holds the memory, since a second Ctrl-C leaves it behind.
    def work(_held: object = memory) -> None:
        call(name, *arguments, task.monitor)

    task.run(work)
