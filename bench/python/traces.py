"""One turn of Python's side. It reads the queries beside it, writes the answers, and prints its time."""

import dataclasses
import sys
import time
from pathlib import Path

import numpy

import urtext

folder = Path(__file__).parent
queries = (folder / "queries").read_bytes()
count = len(queries) // (4 * 12 + 4 + 1)
starts, ends, mins, maxs = numpy.frombuffer(queries, numpy.float32, 12 * count).reshape(4, count, 3)
mask = numpy.frombuffer(queries, numpy.int32, count, 48 * count)
capsule = numpy.frombuffer(queries, numpy.bool_, count, 52 * count)
world = urtext.Game().collision(folder / "map.bsp")

began = time.perf_counter()
hits = world.trace(starts, ends, mins=mins, maxs=maxs, mask=mask, capsule=capsule, jobs=int(sys.argv[1]))
answers = [numpy.asarray(getattr(hits, field.name)) for field in dataclasses.fields(hits)]
print(time.perf_counter() - began)

(folder / "answers").write_bytes(b"".join(answer.tobytes() for answer in answers))
