"""The shapes of Doom 3 and Quake 4, and what Collision's sweep(), rotate() and contacts() give."""

from __future__ import annotations

import ctypes
import enum
from collections.abc import Iterable
from dataclasses import dataclass

from ._calls import Closable, make
from ._inputs import fixed
from ._text import sized

__all__ = ["PLAYER_MAXS", "PLAYER_MINS", "Contacts", "Contents", "Shape", "Stops", "Touch", "Touches"]

PLAYER_MINS = (-16.0, -16.0, 0.0)
PLAYER_MAXS = (16.0, 16.0, 74.0)

Point = Iterable[float]


class Contents(enum.IntFlag):
    """What a brush or a polygon is. A query's mask says which of these block it. Some are only Quake 4's."""

    SOLID = 1 << 0
    OPAQUE = 1 << 1
    WATER = 1 << 2
    PLAYER_CLIP = 1 << 3
    MONSTER_CLIP = 1 << 4
    MOVEABLE_CLIP = 1 << 5
    IK_CLIP = 1 << 6
    BLOOD = 1 << 7
    BODY = 1 << 8
    PROJECTILE = 1 << 9
    CORPSE = 1 << 10
    TRIGGER = 1 << 12
    AAS_SOLID = 1 << 13
    AAS_OBSTACLE = 1 << 14
    FLASHLIGHT_TRIGGER = 1 << 15
    AREA_PORTAL = 1 << 20
    NO_CSG = 1 << 21
    SIGHT_CLIP = 1 << 16
    LARGE_SHOT_CLIP = 1 << 17
    NO_TACTICAL_FEATURES = 1 << 18
    VEHICLE_CLIP = 1 << 19
    FLY_CLIP = 1 << 22
    ITEM_CLIP = 1 << 23
    PROJECTILE_CLIP = 1 << 24
    MASK_PLAYER = SOLID | PLAYER_CLIP | BODY


class Touch(enum.IntEnum):
    """What met what."""

    NONE = 0
    EDGE = 1
    MODEL_VERTEX = 2
    SHAPE_VERTEX = 3


def _corners(role: str, *corners: Point) -> list[float]:
    return [number for corner in corners for number in fixed(role, corner, ctypes.c_float, 3)]


class Shape(Closable):
    """A solid to move, with the engine's order of vertices, edges and faces. Lengths are in game units."""

    @classmethod
    def _named(cls, kind: str, numbers: list[float]) -> Shape:
        return cls(
            make("shape_create", *sized(kind), (ctypes.c_float * len(numbers))(*numbers), len(numbers))
        )

    @classmethod
    def box(cls, mins: Point, maxs: Point) -> Shape:
        """Make the box with these corners."""
        return cls._named("box", _corners("bounds", mins, maxs))

    @classmethod
    def octahedron(cls, mins: Point, maxs: Point) -> Shape:
        """Make the octahedron that fills this box."""
        return cls._named("octahedron", _corners("bounds", mins, maxs))

    @classmethod
    def dodecahedron(cls, mins: Point, maxs: Point) -> Shape:
        """Make the dodecahedron that fills this box."""
        return cls._named("dodecahedron", _corners("bounds", mins, maxs))

    @classmethod
    def cylinder(cls, mins: Point, maxs: Point, sides: int) -> Shape:
        """Make an upright one, with 3 to 10 sides."""
        return cls._named("cylinder", [*_corners("bounds", mins, maxs), sides])

    @classmethod
    def cone(cls, mins: Point, maxs: Point, sides: int) -> Shape:
        """Make an upright one, with 3 to 15 sides."""
        return cls._named("cone", [*_corners("bounds", mins, maxs), sides])

    @classmethod
    def bone(cls, length: float, width: float) -> Shape:
        """Make two pyramids on one triangle, along z."""
        return cls._named("bone", [length, width])

    @classmethod
    def polygon(cls, corners: Iterable[Point]) -> Shape:
        """Make a flat one, with 3 to 10 corners."""
        return cls._named("polygon", _corners("corners", *corners))


@dataclass(frozen=True, eq=False)
class Touches:
    """Read-only buffers with a row for each move. For contacts, a row has a place for each contact."""

    kind: memoryview
    """A Touch."""
    contents: memoryview
    normal: memoryview[float]
    dist: memoryview[float]
    point: memoryview[float]
    model_feature: memoryview
    """The number of the model's edge, vertex or polygon."""
    shape_feature: memoryview
    """The number of the shape's edge, face or vertex."""
    material: memoryview
    """Among the "materials" of the model's info(), or -1."""


@dataclass(frozen=True, eq=False)
class Stops:
    """Read-only buffers with a row for each move."""

    fraction: memoryview[float]
    """How much of the move was made."""
    end: memoryview[float]
    end_axis: memoryview[float]
    touch: Touches
    """What stopped it, where the fraction is below 1."""


@dataclass(frozen=True, eq=False)
class Contacts:
    """For each move, how many things it met, and those."""

    counts: memoryview
    touches: Touches
