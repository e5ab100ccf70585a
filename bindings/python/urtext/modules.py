"""Quake 3's game modules: single procedures, and whole scenarios."""

from __future__ import annotations

import builtins
import json
import numbers
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Union

from . import _native
from ._calls import Closable, Progress, Task
from ._results import Result, build
from ._text import Name, encode, sized
from .errors import ContentWarning, FaultError, InvalidArgumentError


@dataclass(frozen=True)
class Address:
    """A pointer, as an argument or a word: a variable's name, "arg1" or "sp", perhaps with an offset."""

    where: str


Argument = Union[int, float, str, bytes, bytearray, Address]


@dataclass(frozen=True)
class SystemCall:
    """One request of a module to its engine."""

    number: int
    name: str
    arguments: tuple[Any, ...]
    result: int
    file: str = ""
    data: bytes | None = None
    """What it read or wrote."""


@dataclass(frozen=True)
class Change:
    """A run of words that a call changed."""

    address: int
    name: str
    """Such as "level+36", "argument 2+8" or "stack"."""
    before: tuple[int, ...]
    after: tuple[int, ...]


@dataclass(frozen=True)
class Outcome:
    """All that one call did."""

    result: int | None
    """None if the module failed."""
    float: builtins.float | None
    """The result's bits as a float."""
    changes: tuple[Change, ...] = field(repr=False)
    system_calls: tuple[SystemCall, ...] = field(repr=False)
    buffers: Mapping[int, bytes] = field(repr=False)
    """The arguments that were strings or bytes, as the call left them, by their number from 1."""
    written_files: Mapping[str, bytes] = field(repr=False)
    open_files: Mapping[int, str] = field(repr=False)
    text: str | None = None
    """The string that the result points to, if it could be a pointer to one."""
    fault: str | None = None
    unrecorded_calls: int = field(default=0, repr=False)


@dataclass(frozen=True)
class Played:
    """How a scenario went."""

    frames: int
    expectations: int
    failures: int
    failed: tuple[ContentWarning, ...]
    """Each `expect` that did not hold, and each client that the module refused."""
    console: str = field(repr=False)
    """Empty if it went to a callback."""
    states: str | None = field(repr=False)
    """The table of `urtext play --states`, if it was asked for."""
    warnings: tuple[ContentWarning, ...] = field(repr=False)
    demo: bytes | None = field(default=None, repr=False)
    """The game as a demo, if it was asked for: a .dm_71 for OpenArena, or a .dm_68 for Quake 3."""


def vm_options(budget: int | None, interpret: bool) -> _native.VmOptions:
    """Translate what the methods that run a module share."""
    if budget is not None and budget < 0:
        raise InvalidArgumentError(f"budget: found {budget}, expected 0 or more")
    return _native.VmOptions(budget=-1 if budget == 0 else budget, interpret=bool(interpret))


def _exact(text: Name) -> dict[str, str]:
    return {"hex": encode(text).hex()}


def _word(value: object) -> object:
    if isinstance(value, Address):
        return f"a:{value.where}"
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value)
    raise TypeError(f"found {type(value).__name__}, expected a number or an Address")


def _argument(value: Argument) -> object:
    if isinstance(value, str):
        return _exact(value)
    return f"x:{value.hex()}" if isinstance(value, (bytes, bytearray)) else _word(value)


def _outcome(fields: dict[str, Any]) -> Outcome:
    def words(digits: list[str]) -> tuple[int, ...]:
        return tuple(int(word, 16) for word in digits)

    return build(
        Outcome,
        fields,
        result=fields.get("result"),
        float=float(fields["float"]) if "float" in fields else None,
        changes=tuple(
            build(Change, one, before=words(one["before"]), after=words(one["after"]))
            for one in fields["changes"]
        ),
        system_calls=tuple(
            build(SystemCall, one, data=bytes.fromhex(one["hex"]) if "hex" in one else None)
            for one in fields["system_calls"]
        ),
        buffers={one["argument"]: bytes.fromhex(one["hex"]) for one in fields["buffers"]},
        written_files={one["file"]: bytes.fromhex(one["hex"]) for one in fields["written_files"]},
        open_files={one["handle"]: one["file"] for one in fields["open_files"]},
    )


class Module(Closable):
    """A QVM that is ready to run. Its calls take turns."""

    @property
    def procedures(self) -> dict[str, int]:
        """The first instruction of each procedure that its symbols name."""
        return dict(Result("module_info", self._handle).json()["procedures"])

    @property
    def variables(self) -> dict[str, int]:
        """The address of each variable that its symbols name."""
        return dict(Result("module_info", self._handle).json()["variables"])

    @property
    def warnings(self) -> tuple[ContentWarning, ...]:
        """Why it has no symbols, if their file is broken."""
        return Result("module_info", self._handle).warnings()

    def call(
        self,
        procedure: str | int,
        *arguments: Argument,
        cvars: Mapping[str, Name] | None = None,
        userinfo: Mapping[int, Name] | None = None,
        files: Mapping[str, Name] | None = None,
        words: Mapping[Any, int | float | Address] | None = None,
        memory: Mapping[Any, bytes] | None = None,
        returns: Mapping[Any, int | float | Address] | None = None,
        stack: bytes = b"",
        check: bool = True,
        progress: Progress = None,
    ) -> Outcome:
        """Run one procedure, starting from the module's initial memory.

        A str or bytes is copied into that memory, and its address is passed. `cvars`, `userinfo` and `files`
        are what the engine has; no real file is touched. `words` and `memory` are stored first, by address or
        name. `returns` replaces the results of system calls, and `stack` is repeated over the stack.

        If the module fails it is a FaultError, or without `check` an Outcome that has a `fault`.
        """
        case = {
            "procedure": procedure,
            "arguments": [_argument(argument) for argument in arguments],
            "cvars": {name: _exact(value) for name, value in (cvars or {}).items()},
            "userinfo": {slot: _exact(value) for slot, value in (userinfo or {}).items()},
            "files": {name: _exact(content) for name, content in (files or {}).items()},
            "words": {address: _word(value) for address, value in (words or {}).items()},
            "bytes": {address: content.hex() for address, content in (memory or {}).items()},
            "returns": {name: _word(value) for name, value in (returns or {}).items()},
            "stack": stack.hex(),
        }
        line = json.dumps(case, allow_nan=False)
        outcome = _outcome(Result("module_call", self._handle, *sized(line), task=Task(progress)).json())
        if check and outcome.fault is not None:
            error = FaultError(ascii(outcome.fault)[1:-1])
            error.message = outcome.fault
            raise error
        return outcome
