"""The search for Factorio's seeds."""

from __future__ import annotations

import copy
import ctypes
import functools
import pickle
import time
import uuid
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._calls import Closable, Progress, Self, Task, call, choice, make
from ._parts import results_in_order
from ._results import Result
from ._text import Path, each, path_text, texts
from .errors import InvalidArgumentError

Stage = Literal["map", "preview", "queue"]
STAGES = ("map", "preview", "queue")


@dataclass(frozen=True)
class Seed:
    """A map seed that meets all conditions, with what each measured."""

    seed: int
    measured: tuple[float, ...]


def _as_seeds(hits: list[dict[str, Any]]) -> list[Seed]:
    return [Seed(hit["seed"], tuple(map(float, hit["measured"]))) for hit in hits]


@dataclass(frozen=True)
class _Question:
    """All that is asked of each seed. Unlike the library's struct it can be pickled."""

    where: list[str]
    members: dict[str, int | None]

    def about(self, seeds: range, **more: object) -> _native.Search:
        search = _native.Search(
            first_seed=seeds[0], last_seed=seeds[-1], stride=seeds.step, **self.members, **more
        )
        search.conditions, search.condition_count = texts(self.where)
        return search


class Searchable(Closable):
    """The part of a Surface that tries other seeds. It is pickled as the arguments that it was made from."""

    _arguments: tuple[tuple[Any, ...], dict[str, Any]]

    def __new__(cls: type[Self], *arguments: Any, **named: Any) -> Self:
        made = object.__new__(cls)
        # Copies, since the caller may go on to change its own.
        kept = {
            name: copy.deepcopy(dict(value)) if isinstance(value, Mapping) else value
            for name, value in named.items()
        }
        vars(made)["_arguments"] = arguments, kept
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        arguments, named = self._arguments
        return functools.partial(type(self), **named), arguments

    def search(
        self,
        seeds: range,
        where: str | Iterable[str],
        *,
        limit: int | None = None,
        radius: int = 256,
        center: tuple[int, int] = (0, 0),
        step: int = 1,
        stage: Stage = "map",
        fast_stages: bool = True,
        state: Path | None = None,
        executor: Executor | None = None,
        in_flight: int = 64,
        found: Callable[[Seed], object] | None = None,
        jobs: int = 0,
        progress: Progress = None,
    ) -> list[Seed]:
        """Find the map seeds that, with these settings, meet conditions such as "amount(coal) > 2M".

        `radius` is for a condition that names none. Water and expressions are measured at every `step`th
        tile. `found` is given each hit in order, on the caller's thread.

        With `state`, that file keeps the progress. The same search then resumes from it, and gives the
        earlier hits first.

        With an `executor`, its workers try the seeds, in tasks of about a second. At most `in_flight` are
        submitted at a time. Each worker makes this surface anew, and a task has `jobs` threads, or one.
        """
        if in_flight < 1:
            raise InvalidArgumentError(f"in_flight: found {in_flight}, expected at least 1")
        if not seeds or limit == 0:
            return []
        center_x, center_y = center
        question = _Question(
            each(where),
            {
                "limit": limit,
                "center_x": center_x,
                "center_y": center_y,
                "radius": radius,
                "step": step,
                "stage": choice("stage", stage, STAGES),
                "no_fast_stages": not fast_stages,
                "jobs": jobs if executor is None else jobs or 1,
            },
        )
        search = question.about(seeds, state=path_text(state))
        tell = found or (lambda hit: None)
        if executor is None:
            return self._search_here(search, tell, progress)

        record = None if state is None else _State(self, search)
        done, hits = (0, []) if record is None else record.read()
        for hit in hits:
            tell(hit)

        def report() -> None:
            if progress is not None:
                progress(done, len(seeds))

        work = functools.partial(_try_seeds, uuid.uuid4().hex, pickle.dumps(self), question)
        left = seeds[done:] if len(hits) != limit else range(0)
        with closing(results_in_order(executor, work, left, in_flight, report)) as results:
            for part, new in results:
                if limit is not None and len(hits) + len(new) >= limit:
                    new = new[: limit - len(hits)]
                    part = part[: part.index(new[-1].seed) + 1]
                if record is not None:
                    record.add(new, part[-1])
                done += len(part)
                hits += new
                for hit in new:
                    tell(hit)
                if len(hits) == limit:
                    break
        report()
        return hits

    def _search_here(
        self, search: _native.Search, found: Callable[[Seed], object], progress: Progress
    ) -> list[Seed]:
        task = Task(progress)

        def on_hit(_user: object, seed: int, measured: Any, count: int) -> None:
            task.post(functools.partial(found, Seed(seed, tuple(measured[:count]))))

        search.found = _native.HitCallback(on_hit)
        return _as_seeds(Result("surface_search", self._handle, search, task=task).json())


class _State:
    """The library's file of a search's progress."""

    def __init__(self, surface: Searchable, search: _native.Search) -> None:
        self._handle = make("surface_search_state", surface._handle, search)

    def read(self) -> tuple[int, list[Seed]]:
        content = Result("search_state_read", self._handle).fields()
        return content["tried"], _as_seeds(content["hits"])

    def add(self, hits: list[Seed], last_tried: int) -> None:
        ends_in_a_hit = hits and hits[-1].seed == last_tried
        for one in hits if ends_in_a_hit else [*hits, Seed(last_tried, ())]:
            count = len(one.measured)
            call("search_state_add", self._handle, one.seed, (ctypes.c_double * count)(*one.measured), count)


# Reading a game's definitions takes longer than a task. The key keeps a later search from stale files.
@functools.lru_cache(maxsize=2)
def _surface_for(_search_key: str, pickled: bytes) -> Searchable:
    surface: Searchable = pickle.loads(pickled)
    return surface


def _try_seeds(key: str, pickled: bytes, question: _Question, seeds: range) -> tuple[list[Seed], float]:
    """One task, on a worker: its hits, and the seconds that finding them took."""
    handle = _surface_for(key, pickled)._handle
    start = time.perf_counter()
    hits = Result("surface_search", handle, question.about(seeds), task=Task()).json()
    return _as_seeds(hits), time.perf_counter() - start
