"""One turn of Python's side. It reads the queries beside it, writes the answers, and prints its time."""

import dataclasses
import sys
import time
from pathlib import Path

import numpy

import urtext

COUNT = 1_000_000

folder = Path(__file__).parent
queries = (folder / "queries").read_bytes()
starts, ends, mins, maxs = numpy.frombuffer(queries, numpy.float32, 12 * COUNT).reshape(4, COUNT, 3)
mask = numpy.frombuffer(queries, numpy.int32, COUNT, 48 * COUNT)
capsule = numpy.frombuffer(queries, numpy.bool_, COUNT, 52 * COUNT)
world = urtext.Game().collision(folder / "map.bsp")

began = time.perf_counter()
hits = world.trace(starts, ends, mins=mins, maxs=maxs, mask=mask, capsule=capsule, jobs=int(sys.argv[1]))
answers = [numpy.asarray(getattr(hits, field.name)) for field in dataclasses.fields(hits)]
print(time.perf_counter() - began)

(folder / "answers").write_bytes(b"".join(answer.tobytes() for answer in answers))
