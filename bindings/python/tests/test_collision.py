import array
import concurrent.futures

import numpy
import pytest
from support import recorded

import urtext


def as_recorded(hit):
    numbers = (f"{number:.9g}" for number in (hit.fraction, *hit.end, *hit.normal, hit.dist))
    return [f"{hit.all_solid:d}", f"{hit.start_solid:d}", *numbers, str(hit.surface_flags), str(hit.contents)]


@pytest.fixture(scope="module")
def traces():
    rows = [(query, answer) for query, answer in recorded("trace") if query[12] == "0"]
    words = numpy.array([query for query, _ in rows])
    return (
        words[:, :12].astype(numpy.float32),
        words[:, 13].astype(numpy.int32),
        words[:, 14] == "1",
        [answer for _, answer in rows],
    )


LAYOUTS = {
    "strided": lambda rows: rows,
    "packed": numpy.ascontiguousarray,
    "by columns": numpy.asfortranarray,
    "backwards": lambda rows: rows[::-1].copy()[::-1],
    "flat": lambda rows: array.array("f", rows.tobytes()),
    "read-only": lambda rows: memoryview(rows.tobytes()).cast("f"),
    "lists": lambda rows: rows.tolist(),
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=list(LAYOUTS))
def test_traces_are_the_engines(world, traces, layout):
    numbers, mask, capsule, answers = traces
    starts, ends, mins, maxs = (layout(numbers[:, first : first + 3]) for first in (0, 3, 6, 9))
    hits = world.trace(starts, ends, mins=mins, maxs=maxs, mask=mask, capsule=capsule)
    assert len(hits) > 2000
    assert [as_recorded(hit) for hit in hits] == answers


def test_lines_of_queries_get_the_engines_answers(world):
    rows = recorded("contents")
    lines = "".join(f"contents {' '.join(query)}\n" for query, _ in rows)
    assert [line.split() for line in world.query(lines).splitlines()] == [answer for _, answer in rows]
    with pytest.raises(urtext.Error, match="oops"):
        world.query("oops")


def test_placed_models_and_contents_are_the_engines(world):
    for query, answer in recorded("xtrace")[:50]:
        start, end, mins, maxs, origin, angles = numpy.float32(query[:12] + query[15:]).reshape(6, 3)
        hits = world.model(int(query[12])).trace(
            start,
            end,
            mins=mins,
            maxs=maxs,
            mask=numpy.int64(query[13]),
            capsule=query[14] == "1",
            origin=origin,
            angles=angles,
        )
        assert as_recorded(hits[0]) == answer
    points = [(query[:3], int(answer[0])) for query, answer in recorded("contents") if query[3] == "0"]
    assert world.contents(numpy.float32([point for point, _ in points])).tolist() == [
        filled for _, filled in points
    ]


def test_a_long_batch_takes_one_value_for_all_on_any_thread(world):
    (query, answer), count = recorded("trace")[1], 20_000
    start, end = numpy.float32(query[:6]).reshape(2, 3)

    def trace(ends):
        return world.trace(
            start, ends, mins=urtext.PLAYER_MINS, maxs=urtext.PLAYER_MAXS, mask=urtext.Contents.MASK_PLAYER
        )

    with concurrent.futures.ThreadPoolExecutor() as pool:
        for hits in pool.map(trace, [numpy.tile(end, (count, 1)), numpy.broadcast_to(end, (count, 3))]):
            assert as_recorded(hits[-1]) == answer
            normals = numpy.asarray(hits.normal)
            assert (normals.shape, normals.dtype, normals.flags.writeable) == (
                (count, 3),
                numpy.float32,
                False,
            )
            assert numpy.shares_memory(normals, numpy.asarray(hits.normal))
            assert (normals == normals[0]).all()


def test_no_traces_give_no_hits(world):
    nothing = numpy.empty((0, 3), numpy.float32)
    assert numpy.asarray(world.trace(nothing, nothing, mins=(0, 0, 0)).end).shape == (0, 3)
    assert len(world.contents([])) == 0


FOUR = numpy.zeros((4, 3), numpy.float32)


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        ({"starts": FOUR.astype(float)}, TypeError, "starts: found a buffer of float64, expected float32"),
        ({"starts": FOUR.astype(">f4")}, TypeError, "expected float32"),
        ({"starts": FOUR.tobytes()}, TypeError, "expected float32"),
        ({"starts": None}, TypeError, "starts: expected a float32 buffer"),
        ({"starts": "abc"}, ValueError, "starts"),
        ({"starts": FOUR.T}, ValueError, r"starts: found the shape \(3, 4\), expected N by 3"),
        ({"starts": FOUR.ravel()[1:]}, ValueError, "expected N by 3"),
        ({"starts": [(0, 0), (0, 0, 0, 0)]}, ValueError, "each vector must have 3 numbers"),
        ({"ends": FOUR[1:]}, ValueError, "ends: found 3 values, expected 1 or 4"),
        ({"mins": FOUR[:0]}, ValueError, "mins: found 0 values"),
        ({"mask": numpy.ones(4, numpy.int64)}, TypeError, "mask: found a buffer of int64"),
        ({"mask": [1, 1]}, ValueError, "mask: found 2 values"),
        ({"mask": 1.0}, TypeError, "mask"),
        ({"mask": 2**32}, ValueError, "does not fit 32 bits"),
    ],
)
def test_a_wrong_type_shape_or_length_is_named(world, arguments, kind, message):
    with pytest.raises(kind, match=message):
        world.trace(**{"starts": FOUR, "ends": FOUR, **arguments})
