"""Takes a urtext_result apart."""

from __future__ import annotations

import ctypes
import dataclasses
import json
import warnings
from collections.abc import Mapping
from typing import Any, TypeVar

from . import _native
from ._calls import Task, call, make
from ._text import decode
from .arrays import Array
from .errors import ContentWarning

T = TypeVar("T")


class Result:
    """Makes the call."""

    def __init__(self, name: str, *arguments: object, task: Task | None = None) -> None:
        self._handle = make(name, *arguments, task=task)

    def _parsed(self, name: str) -> Any:
        text = _native.Text()
        call(name, self._handle, _native.JSON_SURROGATES, ctypes.byref(text))
        return json.loads(text.data)

    def json(self) -> Any:
        return self._parsed("result_json")

    def fields(self) -> dict[str, Any]:
        return dict(self.json())

    def warnings(self) -> tuple[ContentWarning, ...]:
        return as_warnings(self._parsed("result_warnings"))

    def warned(self) -> Result:
        """Issue its warnings, as from the caller of the method that calls this."""
        for warning in self.warnings():
            warnings.warn(warning, stacklevel=3)
        return self

    def arrays(self) -> dict[str, Array]:
        count = ctypes.c_size_t()
        call("result_array_count", self._handle, ctypes.byref(count))
        arrays = {}
        for index in range(count.value):
            described = ctypes.POINTER(_native.Array)()
            call("result_array_at", self._handle, index, ctypes.byref(described))
            arrays[decode(described.contents.name.data)] = Array(described.contents, self._handle)
        return arrays

    def view(self, name: str) -> memoryview[Any]:
        return self.arrays()[name].packed()

    def content(self, name: str = "bytes") -> bytes:
        return self.view(name).tobytes()


def as_warnings(records: list[dict[str, Any]]) -> tuple[ContentWarning, ...]:
    made = []
    for record in records:
        line = f"{record['file']}: {record['message']}" if record["file"] else record["message"]
        warning = ContentWarning("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line))
        vars(warning).update(record)
        made.append(warning)
    return tuple(made)


def build(kind: type[T], record: Mapping[str, Any], **others: object) -> T:
    """A dataclass from the JSON's fields of the same names, with tuples for lists."""
    names = {field.name for field in dataclasses.fields(kind)}  # type: ignore[arg-type]
    known = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in record.items()
        if name in names
    }
    return kind(**{**known, **others})
