"""A level with all that it needs."""

from __future__ import annotations

from typing import Any

from ._calls import Closable, make
from ._results import Result
from ._text import Name, sized
from .collision import Collision
from .content import Arrays, Texture, load_texture
from .errors import ContentWarning
from .scene import Scene, scene_of


class Level(Closable):
    """What Game.load() gives. After a warm load, its arrays and texels lie in the cache's mapped files."""

    def info(self) -> dict[str, Any]:
        """Return the fields of `urtext load --json`, such as "hits" and "misses" of the cache."""
        return Result("level_info", self._handle).fields()

    @property
    def warnings(self) -> tuple[ContentWarning, ...]:
        """What the level lacks, and what kept it from being cached."""
        return Result("level_info", self._handle).warnings()

    def arrays(self) -> Arrays:
        """Return those of its .bsp or .proc."""
        return Arrays(Result("level_arrays", self._handle))

    def scene(self, *, collision: bool = False) -> Scene:
        """Return what is drawn, or the collision geometry."""
        return scene_of(Result("level_scene", self._handle, bool(collision)))

    def texture_names(self) -> list[str]:
        """List the images that it has loaded."""
        return list(Result("level_texture_names", self._handle).json())

    def texture(self, name: Name, *, mip_level: int | None = 0) -> Texture:
        """Return one of those images, with that mip level decoded."""
        return load_texture("level_texture", self._handle, *sized(name), mip_level=mip_level)

    def collision(self) -> Collision:
        """Return its world, for traces."""
        return Collision(make("level_collision", self._handle))
