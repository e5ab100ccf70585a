"""Factorio's terrain. Positions are in tiles, with x to the east and y to the south.

An area is (x0, y0, x1, y1), and x1 and y1 lie outside it. `jobs` is a number of threads, 0 for one for each
processor, and never changes a result.
"""

from __future__ import annotations

import ctypes
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from . import _inputs, _native
from ._calls import Progress, Task, choice, make
from ._inputs import Vectors, fixed
from ._results import Result, build
from ._search import STAGES, Searchable, Seed, Stage
from ._text import Name, Path, each, pairs, path_text, sized, text
from .arrays import Array
from .content import Image
from .errors import ContentWarning, InvalidArgumentError

__all__ = [
    "Cliff",
    "Cliffs",
    "Entities",
    "Entity",
    "Preview",
    "Quantity",
    "Seed",
    "Surface",
    "Tiles",
    "decode",
    "encode",
]

Area = tuple[int, int, int, int]
_LAYERS = ("terrain", "cliffs", "resources", "trees", "rocks", "enemies")
_KINDS = ("resource", "tree", "nest", "worm", "cliff", "crater", "other")


@dataclass(frozen=True, eq=False)
class Tiles:
    """The tiles of an area."""

    indices: memoryview
    """Into `names`, with a row for each y."""
    names: tuple[str, ...]


@dataclass(frozen=True)
class Entity:
    """One entity. Its `kind` is "resource", "tree", "nest", "worm", "cliff", "crater" or "other"."""

    x: float
    y: float
    name: str
    kind: str
    amount: int
    """0 but for a resource."""
    orientation: str | None
    """Of a cliff or a crater's piece."""


@dataclass(frozen=True, eq=False)
class Entities:
    """Arrays with a row for each entity, by y and then x. An index gives one Entity."""

    x: Array
    y: Array
    prototype: Array
    """Indices into `names` and `kinds`."""
    amount: Array
    orientation: Array
    """Indices into `orientations`, or -1 for none."""
    names: tuple[str, ...]
    kinds: tuple[str, ...]
    orientations: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, index: int) -> Entity:
        number, orientation = self.prototype[index], self.orientation[index]
        return Entity(
            self.x[index],
            self.y[index],
            self.names[number],
            self.kinds[number],
            self.amount[index],
            self.orientations[orientation] if orientation >= 0 else None,
        )

    def __iter__(self) -> Iterator[Entity]:
        return map(self.__getitem__, range(len(self)))


@dataclass(frozen=True)
class Quantity:
    """How many entities of one name a preview has, and for a resource the sum of their amounts."""

    name: str
    kind: str
    count: int
    amount: int | None


@dataclass(frozen=True)
class Cliff:
    """One cliff, with an orientation such as "west-to-east"."""

    x: float
    y: float
    orientation: str


@dataclass(frozen=True, eq=False)
class Cliffs:
    """Arrays with a row for each cliff, by y and then x. An index gives one Cliff."""

    x: Array
    y: Array
    orientation: Array
    """Indices into `orientations`."""
    orientations: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, index: int) -> Cliff:
        return Cliff(self.x[index], self.y[index], self.orientations[self.orientation[index]])

    def __iter__(self) -> Iterator[Cliff]:
        return map(Cliff, self.x, self.y, (self.orientations[number] for number in self.orientation))


@dataclass(frozen=True, eq=False, repr=False)
class Preview(Image):
    """A map, or an expression with the values at the ends of its colours."""

    low: float | None = None
    high: float | None = None


def decode(exchange: Name) -> dict[str, Any]:
    """Return every field of a map exchange string, under the game's names."""
    return Result("factorio_decode", *sized(exchange)).warned().fields()


def encode(fields: Mapping[str, Any]) -> str:
    """Return the map exchange string for what `decode` returned, which may have been edited."""
    return str(Result("factorio_encode", *sized(json.dumps(fields))).warned().fields()["exchange"])


def _area(area: Area) -> _native.Area:
    if len(area) != 4:
        raise InvalidArgumentError(f"area: found {len(area)} numbers, expected x0, y0, x1 and y1")
    return _native.Area(**dict(zip(("x0", "y0", "x1", "y1"), area)))


def _bits(role: str, chosen: str | Iterable[str], names: tuple[str, ...]) -> int:
    numbers = {choice(role, name, (*names, "all")) for name in each(chosen)}
    return (1 << len(names)) - 1 if len(names) in numbers else sum(1 << number for number in numbers)


def _cliff_options(stage: Stage, isolated: bool, jobs: int) -> _native.CliffOptions:
    return _native.CliffOptions(stage=choice("stage", stage, STAGES), isolated=bool(isolated), jobs=jobs)


class Surface(Searchable):
    """One planet with one seed."""

    def __init__(
        self,
        seed: int | None = None,
        *,
        planet: str = "nauvis",
        exchange: Name | None = None,
        map_gen_settings: Mapping[str, Any] | Name | None = None,
        preset: str | None = None,
        settings: Mapping[str, str | float] | None = None,
        game: Path | None = None,
        mods: Path | None = None,
        cache: Path | bool = True,
        data: Name | None = None,
        definitions: Name | None = None,
    ) -> None:
        """Start from an exchange string, a map-gen-settings.json's text or content, or a preset.

        `seed` is the map's. It replaces the one that those have, and is 0 if there is none.
        `settings` have keys such as "control:water:size". `data` is the JSON that `factorio --dump-data`
        writes, and `definitions` are lines of `name = expression`, which add or replace.
        `game` is an install whose Lua gives all definitions, and `mods` a folder of mods for it. The result
        is kept in `cache`, which is a folder, True for the user's own, or False for none.
        """
        if isinstance(map_gen_settings, Mapping):
            map_gen_settings = json.dumps(map_gen_settings)
        options = _native.SurfaceOptions(
            planet=text(planet),
            exchange=text(exchange),
            map_gen_settings=text(map_gen_settings),
            preset=text(preset),
            game=path_text(game),
            mods=path_text(mods),
            cache_folder=path_text(None if isinstance(cache, bool) else cache),
            no_cache=cache is False,
            data=text(data),
            definitions=text(definitions),
        )
        options.settings, options.setting_count = pairs(
            {**({} if seed is None else {"seed": seed}), **(settings or {})}
        )
        super().__init__(make("factorio_surface", options))

    @property
    def settings(self) -> dict[str, Any]:
        """Those in force."""
        return Result("surface_settings", self._handle).fields()

    @property
    def warnings(self) -> tuple[ContentWarning, ...]:
        """About its exchange string or its map-gen-settings.json."""
        return Result("surface_settings", self._handle).warnings()

    def map_gen_settings(self) -> dict[str, Any]:
        """Return the content of the map-gen-settings.json from which the game makes this map."""
        return Result("surface_map_gen_settings", self._handle).fields()

    def exchange(self) -> str:
        """The map exchange string for this map. It needs Nauvis, and takes no preset."""
        return str(Result("surface_exchange", self._handle).fields()["exchange"])

    def field(
        self, expression: str, area: Area, *, jobs: int = 0, progress: Progress = None
    ) -> memoryview[float]:
        """Return an expression, such as "elevation", at each tile: float32 with a row for each y."""
        return Result(
            "surface_field", self._handle, *sized(expression), _area(area), jobs, task=Task(progress)
        ).view("values")

    def eval(
        self, expression: str, points: Vectors, *, lattice: bool = False, progress: Progress = None
    ) -> memoryview[float]:
        """Return its values at N by 2 positions, as the game's calculate_tile_properties gives them.

        With `lattice` they are as cliffs see them, and each position must be a multiple of 4.
        """
        rows = _inputs.vectors("points", points, 2)
        return Result(
            "surface_eval", self._handle, *sized(expression), rows, bool(lattice), task=Task(progress)
        ).view("values")

    def tiles(
        self,
        area: Area,
        *,
        corrected: bool = True,
        isolated: bool = False,
        jobs: int = 0,
        progress: Progress = None,
    ) -> Tiles:
        """Return the prototype of each tile. The game corrects their borders, but not on its preview.

        With `isolated`, the game was asked for only the chunks that touch the area.
        """
        options = _native.MapOptions(uncorrected=not corrected, isolated=bool(isolated), jobs=jobs)
        result = Result("surface_tiles", self._handle, _area(area), options, task=Task(progress))
        return build(Tiles, result.json(), indices=result.view("tiles"))

    def entities(
        self,
        area: Area,
        *,
        kinds: str | Iterable[str] = "all",
        isolated: bool = False,
        jobs: int = 0,
        progress: Progress = None,
    ) -> Entities:
        """Return what stands on the map. Resources alone are much faster to find."""
        options = _native.MapOptions(kinds=_bits("kinds", kinds, _KINDS), isolated=bool(isolated), jobs=jobs)
        result = Result("surface_entities", self._handle, _area(area), options, task=Task(progress))
        return build(Entities, {**result.json(), **result.arrays()})

    def cliffs(
        self,
        area: Area,
        *,
        stage: Stage = "map",
        isolated: bool = False,
        jobs: int = 0,
        progress: Progress = None,
    ) -> Cliffs:
        """Return the cliffs that stand in the game, that its preview shows, or that the fields ask for.

        With `isolated`, the game has generated only the chunks that touch the area.
        """
        result = Result(
            "surface_cliffs",
            self._handle,
            _area(area),
            _cliff_options(stage, isolated, jobs),
            task=Task(progress),
        )
        return build(Cliffs, {**result.json(), **result.arrays()})

    def trace_cliff(
        self, x: float, y: float, *, stage: Stage = "map", isolated: bool = False
    ) -> dict[str, Any]:
        """Return all that decided the cell which holds the position."""
        return Result(
            "surface_trace_cliff", self._handle, float(x), float(y), _cliff_options(stage, isolated, 0)
        ).fields()

    def preview(
        self,
        area: Area = (-512, -512, 512, 512),
        *,
        layers: str | Iterable[str] = (),
        tiles_per_pixel: int = 1,
        pixels_per_tile: int = 1,
        isolated: bool = True,
        expression: str | None = None,
        range: tuple[float, float] | None = None,
        lattice: bool = False,
        legend: bool = False,
        jobs: int = 0,
        progress: Progress = None,
    ) -> Preview:
        """Draw the map as the game's preview does, or an expression in place of the terrain.

        `layers` are "all", or some of "terrain", "cliffs", "resources", "trees", "rocks" and "enemies": by
        default the first three, or none over an expression. Images join up only if they are not `isolated`.
        `range` has the values at the ends of an expression's colours, which a `legend` shows in further rows.
        """
        options = _native.PreviewOptions(
            expression=text(expression),
            range=fixed("range", range, ctypes.c_float, 2),
            legend=bool(legend),
            on_lattice=bool(lattice),
            layers=_bits("layers", layers, _LAYERS),
            tiles_per_pixel=tiles_per_pixel,
            pixels_per_tile=pixels_per_tile,
            joins_up=not isolated,
            jobs=jobs,
        )
        result = Result("surface_preview", self._handle, _area(area), options, task=Task(progress))
        return build(Preview, result.json(), pixels=result.view("pixels"))

    def quantities(
        self,
        area: Area = (-512, -512, 512, 512),
        *,
        layers: str | Iterable[str] = "all",
        jobs: int = 0,
        progress: Progress = None,
    ) -> dict[str, Quantity]:
        """Count the entities of a preview by name, as the game's --report-quantities does."""
        options = _native.PreviewOptions(layers=_bits("layers", layers, _LAYERS), jobs=jobs)
        rows = Result("surface_quantities", self._handle, _area(area), options, task=Task(progress)).json()
        return {row["name"]: build(Quantity, row) for row in rows}
