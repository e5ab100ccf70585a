"""Traces in Quake 3's maps, with the engine's answers bit for bit. Lengths are in game units, with z up."""

from __future__ import annotations

import enum
import operator
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from . import _inputs, _native
from ._calls import Closable, Progress, Task, call, make
from ._inputs import Rows, Vectors, address_of
from ._results import Result, build
from .arrays import shaped
from .errors import ContentWarning, InvalidArgumentError

PLAYER_MINS = (-15.0, -15.0, -24.0)
PLAYER_MAXS = (15.0, 15.0, 32.0)

# Fewer take some milliseconds, and so are not worth a thread that waits for Ctrl-C.
_LONG_BATCH = 8192
# The wider types come first, so that each is aligned.
_HIT_COLUMNS = {
    "fraction": ("f", 1),
    "end": ("f", 3),
    "normal": ("f", 3),
    "dist": ("f", 1),
    "surface_flags": ("i", 1),
    "contents": ("i", 1),
    "start_solid": ("?", 1),
    "all_solid": ("?", 1),
}


class Contents(enum.IntFlag):
    """What fills a brush. A trace's mask says which of these block it."""

    SOLID = 0x1
    LAVA = 0x8
    SLIME = 0x10
    WATER = 0x20
    FOG = 0x40
    AREA_PORTAL = 0x8000
    PLAYER_CLIP = 0x10000
    MONSTER_CLIP = 0x20000
    TELEPORTER = 0x40000
    JUMP_PAD = 0x80000
    CLUSTER_PORTAL = 0x100000
    DO_NOT_ENTER = 0x200000
    BOT_CLIP = 0x400000
    BODY = 0x2000000
    CORPSE = 0x4000000
    DETAIL = 0x8000000
    STRUCTURAL = 0x10000000
    TRANSLUCENT = 0x20000000
    TRIGGER = 0x40000000
    NO_DROP = 0x80000000
    MASK_PLAYER = SOLID | PLAYER_CLIP | BODY
    MASK_SHOT = SOLID | BODY | CORPSE
    MASK_WATER = WATER | LAVA | SLIME


@dataclass(frozen=True)
class Hit:
    """The answer to one trace. See Hits."""

    fraction: float
    end: tuple[float, float, float]
    normal: tuple[float, float, float]
    dist: float
    surface_flags: int
    contents: int
    start_solid: bool
    all_solid: bool


@dataclass(frozen=True, eq=False, repr=False)
class Hits:
    """Read-only buffers with a row for each trace. An index gives one Hit."""

    fraction: memoryview[float]
    """How much of the move was made."""
    end: memoryview[float]
    """Where it stopped: 1/8 unit short of what it hit."""
    normal: memoryview[float]
    """Of the plane that it hit."""
    dist: memoryview[float]
    """That plane's distance, in the model's own space."""
    surface_flags: memoryview
    contents: memoryview
    start_solid: memoryview[bool]
    """It starts inside a brush."""
    all_solid: memoryview[bool]
    """It never leaves that."""

    def __len__(self) -> int:
        return len(self.fraction)

    def __getitem__(self, index: int) -> Hit:
        row = range(len(self))[operator.index(index)]
        values: list[Any] = [getattr(self, name)[row : row + 1].tolist()[0] for name in _HIT_COLUMNS]
        return build(Hit, dict(zip(_HIT_COLUMNS, values)))

    def __iter__(self) -> Iterator[Hit]:
        return (self[row] for row in range(len(self)))

    def __repr__(self) -> str:
        return f"<urtext.Hits of {len(self)} traces>"


def _inputs_for(count: int, given: dict[str, Rows]) -> dict[str, _native.Input]:
    for rows in given.values():
        if rows.count not in (1, count):
            raise InvalidArgumentError(f"{rows.role}: found {rows.count} values, expected 1 or {count}")
    return {name: rows.input for name, rows in given.items()}


def _optional_vectors(**given: Vectors) -> dict[str, Rows]:
    members = {"origin": "origins"}
    return {
        members.get(role, role): _inputs.vectors(role, value)
        for role, value in given.items()
        if value is not None
    }


def _room(size: int) -> memoryview:
    """The library fills it before anyone else sees it. The system supplies its zeros as they are touched."""
    return memoryview(bytes(size))


class Collision(Closable):
    """A map's world, or one of its doors, lifts and triggers."""

    def info(self) -> dict[str, Any]:
        """Return this model's "mins" and "maxs", and the map's counts of "models", "clusters" and "areas"."""
        return Result("collision_info", self._handle).fields()

    @property
    def warnings(self) -> tuple[ContentWarning, ...]:
        """The map's faults that loading got past."""
        return Result("collision_info", self._handle).warnings()

    def model(self, index: int) -> Collision:
        """Return another model of the same map. An entity names model 3 as "*3"."""
        return Collision(make("collision_model", self._handle, index))

    def trace(
        self,
        starts: Vectors,
        ends: Vectors,
        *,
        mins: Vectors = None,
        maxs: Vectors = None,
        mask: Any = Contents.SOLID,
        capsule: Any = False,
        origin: Vectors = None,
        angles: Vectors = None,
        jobs: int = 0,
        progress: Progress = None,
    ) -> Hits:
        """Move a point or a box from each start to its end.

        Each argument is one value for all, or one for each trace. Buffers are float32 of N by 3, flat or
        shaped; that of `mask` has 32-bit integers, and that of `capsule` bools. They are read in place, so do
        not change them during the call.

        `mins` and `maxs` are the box around the moving point, and with `capsule` the upright capsule inside
        it moves. `origin` and `angles` say where an entity has put the model. `jobs` is a number of threads,
        0 for one for each processor.
        """
        given = {
            "starts": _inputs.vectors("starts", starts),
            "ends": _inputs.vectors("ends", ends),
            "masks": _inputs.masks("mask", mask),
            "capsules": _inputs.flags("capsule", capsule),
            **_optional_vectors(mins=mins, maxs=maxs, origin=origin, angles=angles),
        }
        count = given["ends" if given["starts"].count == 1 else "starts"].count
        traces = _native.Traces(count=count, jobs=jobs, **_inputs_for(count, given))

        sizes = [count * width * struct.calcsize(code) for code, width in _HIT_COLUMNS.values()]
        room = _room(sum(sizes))
        address = address_of(room)
        hits, views, start = _native.Hits(), [], 0
        for (name, (code, width)), size in zip(_HIT_COLUMNS.items(), sizes):
            setattr(hits, name, _native.Output(address + start, count))
            views.append(shaped(room[start : start + size], code, [count] if width == 1 else [count, width]))
            start += size
        self._answer("collision_trace", traces, hits, (given, room), progress)
        return Hits(*views)

    def contents(
        self,
        points: Vectors,
        *,
        origin: Vectors = None,
        angles: Vectors = None,
        jobs: int = 0,
        progress: Progress = None,
    ) -> memoryview:
        """Return for each point the contents of all brushes that hold it, ORed. See trace() for the rest."""
        given = {
            "positions": _inputs.vectors("points", points),
            **_optional_vectors(origin=origin, angles=angles),
        }
        count = given["positions"].count
        room = _room(4 * count)
        batch = _native.Points(count=count, jobs=jobs, **_inputs_for(count, given))
        self._answer(
            "collision_contents", batch, _native.Output(address_of(room), count), (given, room), progress
        )
        return shaped(room, "i", [count])

    def _answer(self, name: str, batch: Any, answers: object, memory: object, progress: Progress) -> None:
        handle = self._handle
        if batch.count < _LONG_BATCH and progress is None:
            call(name, handle, batch, answers, None)
            return
        task = Task(progress)

        # The thread holds the memory, since a second Ctrl-C leaves it behind.
        def work(_held: object = memory) -> None:
            call(name, handle, batch, answers, task.monitor)

        task.run(work)
