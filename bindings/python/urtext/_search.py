"""The search for Factorio's seeds."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._calls import Closable, Progress, Task, choice
from ._results import Result
from ._text import each, texts

Stage = Literal["map", "preview", "queue"]
STAGES = ("map", "preview", "queue")


@dataclass(frozen=True)
class Seed:
    """A map seed that meets all conditions, with what each measured."""

    seed: int
    measured: tuple[float, ...]


class Searchable(Closable):
    """The part of a Surface that tries other seeds."""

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
        found: Callable[[Seed], object] | None = None,
        jobs: int = 0,
        progress: Progress = None,
    ) -> list[Seed]:
        """Find the map seeds that, with these settings, meet conditions such as "cliffs == 0 within 300".

        The cheapest condition should come first. `radius` is for one that names none, and only every `step`th
        tile is measured. `found` is given each hit at once, on the caller's thread.
        """
        if not seeds or limit == 0:
            return []
        task = Task(progress)

        def on_hit(_user: object, seed: int, measured: Any, count: int) -> None:
            hit = Seed(seed, tuple(measured[:count]))
            if found is not None:
                task.post(lambda: found(hit))

        center_x, center_y = center
        search = _native.Search(
            found=_native.HitCallback(on_hit),
            first_seed=seeds[0],
            last_seed=seeds[-1],
            stride=seeds.step,
            limit=limit,
            center_x=center_x,
            center_y=center_y,
            radius=radius,
            step=step,
            stage=choice("stage", stage, STAGES),
            jobs=jobs,
        )
        search.conditions, search.condition_count = texts(each(where))
        hits = Result("surface_search", self._handle, search, task=task).json()
        return [Seed(hit["seed"], tuple(map(float, hit["measured"]))) for hit in hits]
