"""Images, textures, and the arrays of maps and models."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._inputs import address_of
from ._results import Result, build
from .arrays import Array
from .errors import ContentWarning, InvalidArgumentError


@dataclass(frozen=True, eq=False)
class Image:
    """A picture, which Jupyter shows."""

    pixels: memoryview = field(repr=False)
    """Bytes of the shape (height, width, 4): RGBA, from the top."""

    @property
    def height(self) -> int:
        """In pixels."""
        return len(self.pixels)

    @property
    def width(self) -> int:
        """In pixels."""
        return (self.pixels.shape or ())[1]

    def png(self) -> bytes:
        """Encode it as a PNG file."""
        pixels = memoryview(self.pixels)
        if not pixels.c_contiguous:
            pixels = memoryview(pixels.tobytes())
        return Result("encode_png", address_of(pixels), pixels.nbytes, self.width, self.height).content()

    def _repr_png_(self) -> bytes:
        return self.png()

    def __repr__(self) -> str:
        return f"<urtext.Image of {self.width} by {self.height}>"


@dataclass(frozen=True, eq=False)
class Texture:
    """An image with its mip levels, faces or slices."""

    kind: str
    """One of "flat", "cube" and "volume"."""
    texels: str
    """Their format, as XNA spells it: "Color", "Dxt1" and so on."""
    width: int
    height: int
    depth: int
    faces: int
    levels: int
    alpha: str
    """One of "straight", "maybe_premultiplied" and "ignored"."""
    stored: tuple[memoryview, ...] = field(repr=False)
    """The texels of each mip level. For a cube, all levels of +X, then of -X, +Y, -Y, +Z and -Z."""
    decoded: Image | None = field(repr=False)
    warnings: tuple[ContentWarning, ...] = field(repr=False)

    @property
    def image(self) -> Image:
        """The mip level that was asked for, with a cube's faces or a volume's slices one below the other."""
        if self.decoded is None:
            raise InvalidArgumentError("no mip level of this texture was decoded")
        return self.decoded

    def _repr_png_(self) -> bytes | None:
        return None if self.decoded is None else self.decoded.png()


def load_texture(function: str, *arguments: object, mip_level: int | None) -> Texture:
    """Call one of the library's functions that give a texture."""
    if mip_level is not None and mip_level < 0:
        raise InvalidArgumentError(f"mip_level: found {mip_level}, expected 0 or more, or None")
    result = Result(function, *arguments, _native.NO_PIXELS if mip_level is None else mip_level)
    arrays = result.arrays()
    return build(
        Texture,
        result.json(),
        stored=tuple(array.packed() for name, array in arrays.items() if name.startswith("levels.")),
        decoded=Image(arrays["pixels"].packed()) if "pixels" in arrays else None,
        warnings=result.warnings(),
    )


class Arrays(Mapping[str, Array]):
    """A map or a model as its engine holds it, by names such as "vertices.position"."""

    def __init__(self, result: Result) -> None:
        self._arrays = result.arrays()
        self.fields: Mapping[str, Any] = result.json()
        """What is no array of numbers, such as "shaders" and "entities"."""
        self.warnings = result.warnings()

    def __getitem__(self, name: str) -> Array:
        return self._arrays[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return len(self._arrays)

    def __repr__(self) -> str:
        return f"<urtext.Arrays: {', '.join(self._arrays)}>"
