"""Checks a level and drops a player onto the floor from each of its spawn points.

    python trace.py GAME MAP
    blender -b -P trace.py -- GAME MAP

It uses NumPy if that is installed.
"""

import array
import sys
from typing import Any

import urtext


def as_buffer(vectors: list[list[float]]) -> Any:
    """Any float32 buffer will do, shaped or flat."""
    try:
        import numpy
    except ImportError:
        return array.array("f", [number for vector in vectors for number in vector])
    return numpy.array(vectors, dtype=numpy.float32)


def main(folder: str, level: str) -> None:
    """Print the level's format and findings, and where each player lands."""
    with urtext.Game(folder) as game:
        (file,) = game.ls(f"maps/{level}.bsp")
        print(f"{file}: {len(game.read(file))} bytes of {game.info(level)['format']}")
        for finding in game.check(level):
            print(finding.code, finding.message)

        entities = game.arrays(level).fields["entities"]
        spawns = [entity for entity in entities if entity.get("classname") == "info_player_deathmatch"]
        origins = [[float(word) for word in spawn["origin"].split()] for spawn in spawns]
        starts = as_buffer([[x, y, z + 9] for x, y, z in origins])
        ends = as_buffer([[x, y, z - 1024] for x, y, z in origins])
        hits = game.collision(level).trace(
            starts, ends, mins=urtext.PLAYER_MINS, maxs=urtext.PLAYER_MAXS, mask=1
        )

    for fraction, (x, y, z) in zip(hits.fraction, (hit.end for hit in hits)):
        print(f"lands at {x:g} {y:g} {z:g}, after {fraction:.4f} of the way")


if __name__ == "__main__":
    arguments = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else sys.argv[1:]
    if len(arguments) != 2:
        sys.exit("usage: python trace.py GAME MAP")
    main(*arguments)
