"""Numbers in the library's memory."""

from __future__ import annotations

import ctypes
import importlib
import math
import operator
import struct
from collections.abc import Iterator, Sequence
from typing import Any

from . import _native

_FORMATS = {1: "B", 2: "b", 3: "H", 4: "h", 5: "I", 6: "i", 7: "f", 8: "d"}


def shaped(memory: bytes | memoryview, code: Any, shape: Sequence[int]) -> memoryview[Any]:
    """Return a read-only view of packed numbers."""
    if 0 not in shape:
        view: memoryview[Any] = memoryview(memory).toreadonly().cast("B").cast(code, list(shape))
        return view
    # A memoryview can be empty only as a slice.
    one_row = [1, *(max(side, 1) for side in shape[1:])]
    return shaped(bytes(struct.calcsize(code) * math.prod(one_row)), code, one_row)[:0]


class Array:
    """Read-only rows that may lie among other data, as a vertex's position does.

    numpy.asarray() takes it without a copy. An index gives a number or a list. It keeps its memory alive.
    """

    def __init__(self, described: _native.Array, owner: object) -> None:
        self._owner = owner
        self._address: int = described.data or 0
        self._stride: int = described.stride
        self._format = _FORMATS[described.type]
        self._shape: tuple[int, ...] = (described.count, *described.row_shape[: described.row_rank])
        self._row_size = struct.calcsize(self._format) * math.prod(self._shape[1:])

    @property
    def shape(self) -> tuple[int, ...]:
        """The number of rows, and then the shape of each."""
        return self._shape

    @property
    def format(self) -> str:
        """The type of its numbers, as in the struct module."""
        return self._format

    @property
    def __array_interface__(self) -> dict[str, Any]:
        size = struct.calcsize(self._format)
        kind = "f" if self._format in "fd" else "u" if self._format.isupper() else "i"
        inner = [size * math.prod(self._shape[axis + 1 :]) for axis in range(1, len(self._shape))]
        return {
            "version": 3,
            "shape": self._shape,
            "typestr": f"={kind}{size}",
            "strides": (self._stride, *inner),
            "data": (self._address, True) if self._address else b"",
        }

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        # pandas looks only for this method, and would otherwise make a Python object of each number.
        array = importlib.import_module("numpy").asarray(self, dtype)
        return array.copy() if copy else array

    def _memory(self) -> memoryview:
        if 0 in self._shape:
            return memoryview(b"")
        block = (ctypes.c_ubyte * ((len(self) - 1) * self._stride + self._row_size)).from_address(
            self._address
        )
        vars(block)["owner"] = self._owner
        return memoryview(block).cast("B")

    def packed(self) -> memoryview[Any]:
        """Return a read-only buffer of this shape. It is a copy only if other data lies between the rows."""
        memory = self._memory()
        if self._stride != self._row_size:
            starts = range(0, len(memory), self._stride)
            memory = memoryview(b"".join(memory[start : start + self._row_size] for start in starts))
        return shaped(memory, self._format, self._shape)

    def tolist(self) -> list[Any]:
        """Return a copy as nested lists."""
        return self.packed().tolist()

    def __len__(self) -> int:
        return self._shape[0]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.tolist())

    def __getitem__(self, index: int) -> Any:
        start = self._address + range(len(self))[operator.index(index)] * self._stride
        return shaped(ctypes.string_at(start, self._row_size), self._format, (1, *self._shape[1:])).tolist()[
            0
        ]

    def __repr__(self) -> str:
        return f"<urtext.Array of {self._format!r}, shape {self._shape}>"
