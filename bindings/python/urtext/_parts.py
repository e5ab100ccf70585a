"""Hands the parts of a range to an executor, which does all the scheduling."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future, wait
from typing import TypeVar

from ._calls import POLL_SECONDS

T = TypeVar("T")

_FIRST_SIZE = 8
_TASK_SECONDS = 1.0


def results_in_order(
    executor: Executor,
    work: Callable[[range], tuple[T, float]],
    whole: range,
    in_flight: int,
    report: Callable[[], object],
) -> Generator[tuple[range, T], None, None]:
    """Yield each part with its result. Closing the generator cancels the tasks that have not begun.

    `work` gives a result and the seconds that it took, by which later parts are sized. `report` is called
    regularly.
    """
    pending: deque[tuple[range, Future[tuple[T, float]]]] = deque()
    largest = max(1, len(whole) // in_flight)
    size = min(_FIRST_SIZE, largest)
    reported = time.monotonic()
    try:
        while whole or pending:
            while whole and len(pending) < in_flight:
                part, whole = whole[:size], whole[size:]
                pending.append((part, executor.submit(work, part)))
            part, future = pending[0]
            # Without a timeout, Windows would not deliver Ctrl-C.
            wait([future], timeout=POLL_SECONDS)
            if future.done():
                pending.popleft()
                result, seconds = future.result()
                # A small part may have had no slow item, so sizes grow by steps.
                growth = min(_TASK_SECONDS / max(seconds, 1e-6), 16)
                size = max(1, min(int(len(part) * growth), largest))
                yield part, result
            if time.monotonic() - reported >= POLL_SECONDS:
                reported = time.monotonic()
                report()
    finally:
        for _, future in pending:
            future.cancel()
