"""The caller's numbers as the library takes them, in place wherever their layout allows."""

from __future__ import annotations

import array
import ctypes
import operator
import struct
from typing import Any

from . import _native
from ._calls import bits_32
from .arrays import Array
from .errors import InvalidArgumentError

Vectors = Any
"""A float32 buffer, flat or with a row for each vector; or one vector, or a list of them."""


class _PyBuffer(ctypes.Structure):
    _fields_ = [
        ("buf", ctypes.c_void_p),
        ("obj", ctypes.c_void_p),
        ("len", ctypes.c_ssize_t),
        ("itemsize", ctypes.c_ssize_t),
        ("readonly", ctypes.c_int),
        ("ndim", ctypes.c_int),
        ("pointers", ctypes.c_void_p * 5),
    ]


# ctypes itself gives the address only of a buffer that is writable and contiguous.
_get_buffer = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, ctypes.POINTER(_PyBuffer), ctypes.c_int)(
    ("PyObject_GetBuffer", ctypes.pythonapi)
)
_release_buffer = ctypes.PYFUNCTYPE(None, ctypes.POINTER(_PyBuffer))(("PyBuffer_Release", ctypes.pythonapi))
_WITH_STRIDES = 0x18


def address_of(view: memoryview[Any]) -> int:
    """It is valid while the view lives."""
    buffer = _PyBuffer()
    _get_buffer(view, buffer, _WITH_STRIDES)
    address: int = buffer.buf or 0
    _release_buffer(buffer)
    return address


class Rows:
    """Keeps alive what its `input` points to."""

    def __init__(self, role: str, view: memoryview[Any], width: int) -> None:
        shape, strides = view.shape or (), view.strides or ()
        total = view.nbytes // view.itemsize
        if total % width != 0 or (len(shape) > 1 and shape[-1] != width):
            expected = "N" if width == 1 else f"N by {width}"
            raise InvalidArgumentError(f"{role}: found the shape {shape}, expected {expected}")
        has_whole_rows = strides[1:] == (view.itemsize,) if width > 1 else len(shape) == 1
        stride = strides[0] if has_whole_rows and strides[0] >= width * view.itemsize else 0
        self.role = role
        self.count = total // width
        self._view = view if stride or view.c_contiguous else memoryview(view.tobytes())
        self.input = _native.Input(address_of(self._view), self.count, stride)
        self._as_parameter_ = ctypes.pointer(self.input)


def _buffer(role: str, value: object, codes: str, wanted: str) -> memoryview[Any] | None:
    try:
        view = value.packed() if isinstance(value, Array) else memoryview(value)  # type: ignore[arg-type]
    except TypeError:
        return None
    if view.format.lstrip("@=<") not in set(codes) or view.itemsize != struct.calcsize(codes[0]):
        raise TypeError(
            f"{role}: found a buffer of {getattr(value, 'dtype', repr(view.format))}, expected {wanted}"
        )
    return view


def vectors(role: str, value: Vectors, width: int = 3) -> Rows:
    view = _buffer(role, value, "f", "float32")
    if view is not None:
        return Rows(role, view, width)
    try:
        items = list(value)
        if items and hasattr(items[0], "__len__"):
            if any(len(row) != width for row in items):
                raise InvalidArgumentError(f"{role}: each vector must have {width} numbers")
            items = [number for row in items for number in row]
        return Rows(role, memoryview(array.array("f", items)), width)
    except TypeError as error:
        raise TypeError(f"{role}: expected a float32 buffer or a list of numbers: {error}") from None


def numbers(role: str, value: Any) -> Rows:
    is_one = not hasattr(value, "__len__") or getattr(value, "ndim", None) == 0
    return vectors(role, [value] if is_one else value, 1)


def matrices(role: str, value: Any) -> Rows:
    """Of 3 by 3 numbers, or of 9."""
    view = _buffer(role, value, "f", "float32")
    if view is not None and (view.shape or ())[-1:] == (3,):
        flat = view.cast("B") if view.c_contiguous and view.nbytes else memoryview(view.tobytes())
        return Rows(role, flat.cast("f"), 9)
    if view is not None:
        return Rows(role, view, 9)
    items = list(value)
    while items and hasattr(items[0], "__len__") and not isinstance(items[0], str):
        items = [part for item in items for part in item]
    return vectors(role, items, 9)


def _integers(role: str, value: Any, codes: str, wanted: str) -> Rows:
    # An IntFlag has a length too.
    is_one = isinstance(value, int) or not hasattr(value, "__len__") or getattr(value, "ndim", None) == 0
    view = None if is_one else _buffer(role, value, codes, wanted)
    if view is not None:
        return Rows(role, view, 1)
    items = [value] if is_one else value
    if codes[0] == "B":
        return Rows(role, memoryview(bytes(bool(item) for item in items)), 1)
    try:
        return Rows(
            role, memoryview(array.array("i", [bits_32(role, operator.index(item)) for item in items])), 1
        )
    except TypeError as error:
        raise TypeError(f"{role}: {error}") from None


def masks(role: str, value: Any) -> Rows:
    return _integers(role, value, "iIlL", "int32 or uint32")


def flags(role: str, value: Any) -> Rows:
    return _integers(role, value, "Bb?", "bool or uint8")


def fixed(role: str, values: Any, kind: Any, count: int) -> Any:
    """So many numbers as a C array, or None for None."""
    if values is None:
        return None
    items = list(values)
    if len(items) != count:
        raise InvalidArgumentError(f"{role}: found {len(items)} numbers, expected {count}")
    return (kind * count)(*items)
