"""Traces in maps, with the engine's answers bit for bit. Lengths are in game units, with z up."""

from __future__ import annotations

import enum
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from . import _batches, _inputs, _native
from ._calls import Closable, Progress, make
from ._inputs import Rows, Vectors
from ._results import Result, build
from ._text import Name, sized
from .errors import ContentWarning, InvalidArgumentError
from .idtech4 import Contacts, Shape, Stops, Touches

PLAYER_MINS = (-15.0, -15.0, -24.0)
PLAYER_MAXS = (15.0, 15.0, 32.0)

_HIT_COLUMNS: _batches.Layout = {
    "fraction": ("f", ()),
    "end": ("f", (3,)),
    "normal": ("f", (3,)),
    "dist": ("f", ()),
    "surface_flags": ("i", ()),
    "contents": ("i", ()),
    "start_solid": ("?", ()),
    "all_solid": ("?", ()),
}
_STOP_COLUMNS: _batches.Layout = {"fraction": ("f", ()), "end": ("f", (3,)), "end_axis": ("f", (3, 3))}
_TOUCH_COLUMNS: _batches.Layout = {
    "kind": ("i", ()),
    "contents": ("i", ()),
    "normal": ("f", (3,)),
    "dist": ("f", ()),
    "point": ("f", (3,)),
    "model_feature": ("i", ()),
    "shape_feature": ("i", ()),
    "material": ("i", ()),
}
_MOST_CONTACTS = 1024


class Contents(enum.IntFlag):
    """What fills a brush in Quake 3. A trace's mask says which of these block it."""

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
    """Where it stopped: just short of what it hit."""
    normal: memoryview[float]
    """Of the plane that it hit."""
    dist: memoryview[float]
    """That plane's distance, which in Quake 3 is in the model's own space."""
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


def _optional_vectors(**given: Vectors) -> dict[str, Rows]:
    members = {"origin": "origins"}
    return {
        members.get(role, role): _inputs.vectors(role, value)
        for role, value in given.items()
        if value is not None
    }


def _moves(
    shape: Shape | None, jobs: int, mask: Any, axis: Any, origin: Vectors, model_axis: Any, **given: Rows
) -> tuple[_native.Moves, object]:
    """The batch, and all that it points to."""
    given.update(_optional_vectors(origin=origin), masks=_inputs.masks("mask", mask))
    if axis is not None:
        given["axes"] = _inputs.matrices("axis", axis)
    if model_axis is not None:
        given["model_axes"] = _inputs.matrices("model_axis", model_axis)
    count = next((rows.count for rows in given.values() if rows.count != 1), 1)
    handle = None if shape is None else shape._handle
    address = None if handle is None else handle._as_parameter_
    return _native.Moves(count=count, shape=address, jobs=jobs, **_batches.inputs(count, given)), (
        given,
        handle,
    )


class Collision(Closable):
    """A map's world, or one of its doors, lifts and triggers."""

    @classmethod
    def of_shape(cls, shape: Shape) -> Collision:
        """Return an id Tech 4 shape as a model for others to hit."""
        return cls(make("shape_collision", shape._handle))

    def info(self) -> dict[str, Any]:
        """Return this model's "mins" and "maxs", and the map's count of "models".

        Quake 3 adds the map's "clusters" and "areas", and id Tech 4 the model's "name" and "materials".
        """
        return Result("collision_info", self._handle).fields()

    @property
    def warnings(self) -> tuple[ContentWarning, ...]:
        """The map's faults that loading got past."""
        return Result("collision_info", self._handle).warnings()

    def model(self, index: int | Name) -> Collision:
        """Return another model of the same map.

        In Quake 3 an entity names model 3 as "*3". In id Tech 4 its "model" key may be given as it is.
        """
        if isinstance(index, (str, bytes)):
            return Collision(make("collision_named_model", self._handle, *sized(index)))
        return Collision(make("collision_model", self._handle, index))

    def query(self, lines: Name) -> str:
        """Answer lines of `urtext query` in the whole map. Portals and shapes last for this call."""
        return Result("collision_query", self._handle, *sized(lines)).content("text").decode("latin-1")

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
        0 for one for each processor. id Tech 4 has no capsules, surface flags or solid starts.
        """
        given = {
            "starts": _inputs.vectors("starts", starts),
            "ends": _inputs.vectors("ends", ends),
            "masks": _inputs.masks("mask", mask),
            "capsules": _inputs.flags("capsule", capsule),
            **_optional_vectors(mins=mins, maxs=maxs, origin=origin, angles=angles),
        }
        count = given["ends" if given["starts"].count == 1 else "starts"].count
        traces = _native.Traces(count=count, jobs=jobs, **_batches.inputs(count, given))
        outputs, views = _batches.room(_HIT_COLUMNS, count)
        arguments = (self._handle, traces, _native.Hits(**outputs))
        _batches.answer("collision_trace", arguments, count, (given, views), progress)
        return Hits(**views)

    def contents(
        self,
        points: Vectors,
        *,
        origin: Vectors = None,
        angles: Vectors = None,
        jobs: int = 0,
        progress: Progress = None,
    ) -> memoryview:
        """Return for each point the contents of all brushes that hold it, ORed; in id Tech 4, of the first.

        See trace() for the rest.
        """
        given = {
            "positions": _inputs.vectors("points", points),
            **_optional_vectors(origin=origin, angles=angles),
        }
        count = given["positions"].count
        batch = _native.Points(count=count, jobs=jobs, **_batches.inputs(count, given))
        return self._contents("collision_contents", batch, given, progress)

    def sweep(
        self,
        starts: Vectors,
        ends: Vectors,
        *,
        shape: Shape | None = None,
        axis: Any = None,
        mask: Any = 1,
        origin: Vectors = None,
        model_axis: Any = None,
        jobs: int = 0,
        progress: Progress = None,
    ) -> Stops:
        """In id Tech 4, move a shape, or without one a point, from each start to its end.

        All but the shape may be one value for all, or one for each move. `axis` turns the shape, and
        `model_axis` the model: 3 by 3 numbers, whose row i is where axis i points. `mask` is made of
        idtech4.Contents, and is solid by default. See trace() for the rest.
        """
        batch, held = _moves(
            shape,
            jobs,
            mask,
            axis,
            origin,
            model_axis,
            starts=_inputs.vectors("starts", starts),
            ends=_inputs.vectors("ends", ends),
        )
        return self._stops("collision_sweep", batch, held, progress)

    def rotate(
        self,
        starts: Vectors,
        pivots: Vectors,
        directions: Vectors,
        degrees: Any,
        *,
        shape: Shape | None = None,
        axis: Any = None,
        mask: Any = 1,
        origin: Vectors = None,
        model_axis: Any = None,
        jobs: int = 0,
        progress: Progress = None,
    ) -> Stops:
        """In id Tech 4, turn a shape about the line through a pivot, along a direction of length 1.

        It turns clockwise as seen from where the direction points. See sweep() for the rest.
        """
        batch, held = _moves(
            shape,
            jobs,
            mask,
            axis,
            origin,
            model_axis,
            starts=_inputs.vectors("starts", starts),
            pivots=_inputs.vectors("pivots", pivots),
            directions=_inputs.vectors("directions", directions),
            degrees=_inputs.numbers("degrees", degrees),
        )
        return self._stops("collision_rotate", batch, held, progress)

    def overlap(
        self,
        positions: Vectors,
        *,
        shape: Shape | None = None,
        axis: Any = None,
        mask: Any = 1,
        origin: Vectors = None,
        model_axis: Any = None,
        jobs: int = 0,
        progress: Progress = None,
    ) -> memoryview:
        """In id Tech 4, return the contents of the first thing that a shape overlaps at each position.

        See sweep() for the rest.
        """
        batch, held = _moves(
            shape, jobs, mask, axis, origin, model_axis, starts=_inputs.vectors("positions", positions)
        )
        return self._contents("collision_overlap", batch, held, progress)

    def contacts(
        self,
        starts: Vectors,
        directions: Vectors,
        depths: Any,
        *,
        most: int = 10,
        shape: Shape | None = None,
        axis: Any = None,
        mask: Any = 1,
        origin: Vectors = None,
        model_axis: Any = None,
        jobs: int = 0,
        progress: Progress = None,
    ) -> Contacts:
        """In id Tech 4, find up to `most` things that a shape meets within a depth along a direction.

        See sweep() for the rest.
        """
        if not 1 <= most <= _MOST_CONTACTS:
            raise InvalidArgumentError(f"most: found {most}, expected 1 to {_MOST_CONTACTS}")
        batch, held = _moves(
            shape,
            jobs,
            mask,
            axis,
            origin,
            model_axis,
            starts=_inputs.vectors("starts", starts),
            directions=_inputs.vectors("directions", directions),
            depths=_inputs.numbers("depths", depths),
        )
        found, counts = _batches.room({"counts": ("i", ())}, batch.count)
        touches, views = _batches.room(_TOUCH_COLUMNS, batch.count, most)
        arguments = (self._handle, batch, most, found["counts"], _native.Touches(**touches))
        _batches.answer("collision_contacts", arguments, batch.count, (held, counts, views), progress)
        return Contacts(counts["counts"], Touches(**views))

    def _stops(self, name: str, batch: _native.Moves, held: object, progress: Progress) -> Stops:
        stops, stop_views = _batches.room(_STOP_COLUMNS, batch.count)
        touches, touch_views = _batches.room(_TOUCH_COLUMNS, batch.count)
        arguments = (self._handle, batch, _native.Stops(**stops), _native.Touches(**touches))
        _batches.answer(name, arguments, batch.count, (held, stop_views, touch_views), progress)
        return Stops(**stop_views, touch=Touches(**touch_views))

    def _contents(self, name: str, batch: _native.Struct, held: object, progress: Progress) -> memoryview:
        outputs, views = _batches.room({"contents": ("i", ())}, batch.count)
        _batches.answer(
            name, (self._handle, batch, outputs["contents"]), batch.count, (held, views), progress
        )
        return views["contents"]
