"""A level or a model of any format, as glTF would have it.

Lengths are in metres with y up, triangles run counter-clockwise from the front, and v runs down an image. An
integer that names a node, a mesh or the like is an index into the scene's tuple of those.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ._results import Result, build
from .arrays import Array
from .content import Image
from .errors import ContentWarning

__all__ = [
    "Animation",
    "Camera",
    "Command",
    "Light",
    "Material",
    "Mesh",
    "Morph",
    "Node",
    "Picture",
    "Primitive",
    "Scene",
    "Skin",
    "Track",
]

T = TypeVar("T")


@dataclass(frozen=True)
class Light:
    """As KHR_lights_punctual has it. A spot or a directional light shines along its node's -z."""

    kind: str
    """One of "point", "spot" and "directional"."""
    color: tuple[float, float, float]
    intensity: float
    range: float
    """0 for no limit."""
    cone: float
    """From a spot's middle to its edge, in radians."""
    casts_shadows: bool


@dataclass(frozen=True)
class Camera:
    """It looks along its node's -z."""

    field_of_view: float
    """Vertical, in radians."""
    near_plane: float
    far_plane: float


@dataclass(frozen=True)
class Node:
    """It scales, then turns, then moves. A parent comes before its children."""

    name: str
    parent: int | None
    mesh: int | None
    skin: int | None
    translation: tuple[float, float, float]
    rotation: tuple[float, float, float, float]
    """A quaternion: x, y, z, w."""
    scale: tuple[float, float, float]
    keys: Mapping[str, str]
    """An entity's."""
    light: Light | None = None
    camera: Camera | None = None


@dataclass(frozen=True, eq=False)
class Morph:
    """What a morph target adds to each vertex at a weight of 1."""

    positions: memoryview[float]
    normals: memoryview[float] | None = None


@dataclass(frozen=True, eq=False)
class Primitive:
    """Triangles of one material."""

    material: int | None
    positions: memoryview[float]
    indices: memoryview
    """Three to a triangle."""
    normals: memoryview[float] | None = None
    coordinates: memoryview[float] | None = None
    second_coordinates: memoryview[float] | None = None
    """For the lightmap."""
    colors: memoryview | None = None
    """RGBA bytes, in sRGB."""
    influences: memoryview | None = None
    """For each vertex, the first and the count of its `joints` and `weights`."""
    joints: Array | None = None
    """Indices into the skin's."""
    weights: Array | None = None
    morphs: tuple[Morph, ...] = field(default=(), repr=False)
    """One for each of the mesh's `morph_names`."""


@dataclass(frozen=True)
class Mesh:
    """What a node shows."""

    name: str
    primitives: tuple[Primitive, ...]
    morph_names: tuple[str, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Material:
    """Colours are linear, from 0 to 1."""

    name: str
    color: tuple[float, float, float, float]
    emission: tuple[float, float, float]
    color_picture: int | None
    emission_picture: int | None
    lightmap: int | None
    alpha: str
    """One of "opaque", "mask" and "blend"."""
    alpha_cutoff: float
    two_sided: bool
    clamps: bool
    normal_picture: int | None = None
    """Green points up the picture."""
    specular_picture: int | None = None
    specular: tuple[float, float, float] = (1, 1, 1)
    """With its picture, it scales the 4% that a surface reflects."""
    roughness: float = 1
    shading: str = "lit"
    """Or "prelit" by its lightmap and its vertices' colours, "unlit", or "sky", which shows a panorama."""
    mixing: str = "normal"
    """Or "added" or "multiplied", which its picture's alpha approximates."""
    casts_shadows: bool = True


@dataclass(frozen=True, eq=False)
class Picture:
    """It has either an image or the JPEG file that the game has."""

    name: str
    premultiplied: bool
    image: Image | None
    jpeg: memoryview | None

    def _repr_png_(self) -> bytes | None:
        return None if self.image is None else self.image.png()

    def _repr_jpeg_(self) -> bytes | None:
        return None if self.jpeg is None else self.jpeg.tobytes()


@dataclass(frozen=True, eq=False)
class Skin:
    """The nodes that move a mesh's vertices."""

    joints: tuple[int, ...]
    inverse_binds: memoryview[float]
    """For each joint, four columns of four."""


@dataclass(frozen=True, eq=False)
class Track:
    """One node's poses, which may be empty if it has weights."""

    node: int
    seconds: memoryview[float]
    translations: Array
    rotations: Array
    scales: Array
    weights: Array | None = None
    """For each time, one for each morph target of the node's mesh."""
    other_nodes: tuple[int, ...] = ()
    """Those that take the same poses."""


@dataclass(frozen=True)
class Command:
    """What the game does when an animation reaches a frame, counted from 1."""

    frame: int
    seconds: float
    text: str


@dataclass(frozen=True)
class Animation:
    """It has at most one track for each node."""

    name: str
    tracks: tuple[Track, ...]
    commands: tuple[Command, ...] = ()


@dataclass(frozen=True, eq=False)
class Scene:
    """All that a level or a model shows."""

    name: str
    nodes: tuple[Node, ...] = field(repr=False)
    meshes: tuple[Mesh, ...] = field(repr=False)
    materials: tuple[Material, ...] = field(repr=False)
    pictures: tuple[Picture, ...] = field(repr=False)
    skins: tuple[Skin, ...] = field(repr=False)
    animations: tuple[Animation, ...] = field(repr=False)
    warnings: tuple[ContentWarning, ...] = field(repr=False)


_NESTED: dict[str, type[Any]] = {
    "primitives": Primitive,
    "morphs": Morph,
    "tracks": Track,
    "commands": Command,
}
_OPTIONAL: dict[str, type[Any]] = {"light": Light, "camera": Camera}
_INTERLEAVED = {"joints", "weights", "translations", "rotations", "scales"}
# JSON has a string for one that is not finite.
_FLOATS = {"translation", "rotation", "scale", "color", "emission", "specular"}


def scene_of(result: Result) -> Scene:
    """Put the library's JSON and arrays together."""
    arrays = result.arrays()
    fields = result.json()

    def view(path: str) -> memoryview | None:
        return arrays[path].packed() if path in arrays else None

    def parts(kind: type[T], path: str, records: list[dict[str, Any]]) -> tuple[T, ...]:
        names = [part.name for part in dataclasses.fields(kind)]  # type: ignore[arg-type]
        made = []
        for index, record in enumerate(records):
            own: dict[str, object] = {name: tuple(map(float, record[name])) for name in _FLOATS & set(record)}
            for name in names:
                key = f"{path}.{index}.{name}"
                if key in arrays:
                    own[name] = arrays[key] if name in _INTERLEAVED else view(key)
                elif name in _NESTED:
                    own[name] = parts(_NESTED[name], key, record[name])
                elif name in _OPTIONAL and record[name] is not None:
                    own[name] = parts(_OPTIONAL[name], key, [record[name]])[0]
            made.append(build(kind, record, **own))
        return tuple(made)

    def picture(index: int, record: dict[str, Any]) -> Picture:
        pixels = view(f"pictures.{index}.pixels")
        return build(
            Picture,
            record,
            image=None if pixels is None else Image(pixels),
            jpeg=view(f"pictures.{index}.jpeg"),
        )

    return Scene(
        fields["name"],
        parts(Node, "nodes", fields["nodes"]),
        parts(Mesh, "meshes", fields["meshes"]),
        parts(Material, "materials", fields["materials"]),
        tuple(picture(index, record) for index, record in enumerate(fields["pictures"])),
        parts(Skin, "skins", fields["skins"]),
        parts(Animation, "animations", fields["animations"]),
        result.warnings(),
    )
