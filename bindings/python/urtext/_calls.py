"""Handles, and calls into the library."""

from __future__ import annotations

import ctypes
import queue
import threading
import time
from collections.abc import Callable
from typing import Any, Optional, TypeVar

from . import _native, errors
from ._text import decode

Progress = Optional[Callable[[int, int], object]]
"""Is told what is done and the total, on the caller's thread: 20 times a second, and at the end. An
exception from it stops the work and reaches the caller."""

POLL_SECONDS = 0.05
_ERRORS: dict[int, type[errors.Error]] = dict(
    enumerate(
        [
            errors.NotFoundError,
            errors.InputOutputError,
            errors.MalformedError,
            errors.UnsupportedError,
            errors.LimitError,
            errors.InvalidArgumentError,
            errors.FaultError,
            errors.CancelledError,
        ],
        start=1,
    )
)


class Lent:
    """The Python objects that a game's handles point into, and what its sources have raised."""

    def __init__(self) -> None:
        self.objects: list[object] = []
        self.has_callbacks = False
        self.raised: list[BaseException] = []

    def raise_first(self) -> None:
        for first in self.raised[:1]:
            self.raised.clear()
            first.__suppress_context__ = first.__context__ is None
            raise first


class Reference:
    """Owns a handle. Each call and view holds this, so that close() cannot take the handle from it."""

    def __init__(self, lent: Lent | None) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        self.lent = lent

    # The default argument outlives the module's globals when the interpreter exits.
    def __del__(self, release: Any = _native.functions["release"]) -> None:
        release(self._as_parameter_)


def call(name: str, *arguments: object) -> None:
    """Call a function whose last parameter is the error."""
    error = ctypes.POINTER(_native.Error)()
    try:
        if _native.functions[name](*arguments, ctypes.byref(error)) != _native.OK:
            raise _exception_for(error.contents)
    finally:
        if error:
            _native.functions["error_free"](error)


def _exception_for(error: _native.Error) -> errors.Error:
    exception = _ERRORS.get(error.status, errors.Error)(decode(error.description.data))
    exception.message = decode(error.message.data)
    exception.file = decode(error.file.data)
    exception.code = decode(error.code.data)
    exception.line = error.line if error.line >= 0 else None
    exception.offset = error.offset if error.offset >= 0 else None
    return exception


class Task:
    """One long call. It runs on a thread of its own, so that the caller's can take Ctrl-C and run callbacks.

    ctypes would swallow a KeyboardInterrupt that arrived as a callback began.
    """

    def __init__(self, progress: Progress = None) -> None:
        self._progress = progress
        self._events: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self.monitor = make("monitor_create", _native.ProgressCallback(), None)

    def post(self, event: Callable[[], object]) -> None:
        """Have the caller's thread run it."""
        self._events.put(event)

    def run(self, work: Callable[[], None]) -> None:
        raised: list[BaseException] = []

        def run_work() -> None:
            try:
                work()
            except BaseException as exception:
                raised.append(exception)
            finally:
                self._events.put(None)

        thread = threading.Thread(target=run_work, name="urtext")
        try:
            thread.start()
            self._wait()
        except BaseException:
            _native.functions["monitor_cancel"](self.monitor)
            raise
        finally:
            if thread.is_alive():
                thread.join()
        if raised:
            raise raised.pop()
        self._report()

    def _wait(self) -> None:
        reported = time.monotonic()
        while True:
            try:
                # Without a timeout, Windows would not deliver Ctrl-C.
                event = self._events.get(timeout=POLL_SECONDS)
            except queue.Empty:
                pass
            else:
                if event is None:
                    return
                event()
            if time.monotonic() - reported >= POLL_SECONDS:
                reported = time.monotonic()
                self._report()

    def _report(self) -> None:
        if self._progress is not None:
            done, total = ctypes.c_uint64(), ctypes.c_uint64()
            call("monitor_read", self.monitor, ctypes.byref(done), ctypes.byref(total))
            self._progress(done.value, total.value)


def make(name: str, *arguments: object, task: Task | None = None, lent: Lent | None = None) -> Reference:
    """Call a function that makes a handle. With a task, its monitor follows the arguments."""
    for value, kind in zip(arguments, _native.FUNCTIONS[name]):
        _native.check_range("an argument", value, kind)
    in_use = [argument.lent for argument in arguments if isinstance(argument, Reference)] + [lent]
    lents = [one for one in in_use if one is not None]
    made = Reference(lents[0] if lents else None)
    monitor = () if task is None else (task.monitor,)

    def work() -> None:
        try:
            call(name, *arguments, *monitor, ctypes.byref(made._as_parameter_))
        finally:
            # Also after a success, in which the failure may have become a finding.
            for one in lents:
                one.raise_first()

    if task is None and not any(one.has_callbacks for one in lents):
        work()
    else:
        (task or Task()).run(work)
    return made


Self = TypeVar("Self", bound="Closable")


class Closable:
    """It may be closed, or used in a `with` statement, to let go of its memory and files at once.

    What it has given out stays valid. Any number of threads may use it.
    """

    def __init__(self, reference: Reference) -> None:
        self._reference: Reference | None = reference

    @property
    def _handle(self) -> Reference:
        reference = self._reference
        if reference is None:
            raise errors.ClosedError(f"the {type(self).__name__} is closed")
        return reference

    @property
    def closed(self) -> bool:
        """Whether close() has been called."""
        return self._reference is None

    def close(self) -> None:
        """Make further use an error. Calls that have begun go on."""
        self._reference = None

    def __repr__(self) -> str:
        return f"<{'closed ' if self.closed else ''}urtext.{type(self).__name__}>"

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def choice(role: str, word: str, words: tuple[str, ...]) -> int:
    """The number of one of the header's constants."""
    if word not in words:
        raise errors.InvalidArgumentError(f"{role}: found {word!r}, expected one of: {', '.join(words)}")
    return words.index(word)


def bits_32(role: str, value: int) -> int:
    """As a signed integer, for 32 bits that may be written either way."""
    if not -(2**31) <= value < 2**32:
        raise errors.InvalidArgumentError(f"{role}: {value} does not fit 32 bits")
    return ctypes.c_int32(value).value
