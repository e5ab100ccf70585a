import collections
import gzip
import hashlib

import numpy
import pytest

import urtext
from urtext import idtech4
from urtext.idtech4 import Shape

SIDES = ["-1 0 0 -64", "1 0 0 -64", "0 -1 0 -64", "0 1 0 -64", "0 0 -1 -8", "0 0 1 0"]
BRUSH = "".join(f'( {side} ) ( ( 1 0 0 ) ( 0 1 0 ) ) "floor" 0 0 0\n' for side in SIDES)
SLAB = f"{{ brushDef3 {{\n{BRUSH}}} }}"
MAP = f'Version 2 {{ "classname" "worldspawn" {SLAB} }} {{ "name" "lift" "model" "lift" {SLAB} }}'


@pytest.fixture(scope="module")
def game():
    return urtext.Game.from_files({"maps/slab.map": MAP.encode()}, engine="idtech4")


@pytest.fixture(scope="module")
def slab(game):
    return game.collision("slab")


@pytest.fixture
def player():
    return Shape.box(idtech4.PLAYER_MINS, idtech4.PLAYER_MAXS)


def test_a_level_without_a_cm_is_built_for_traces(game, slab, player):
    assert slab.trace((0, 0, 8), (0, 0, -8), mins=(-1, -1, -2), maxs=(1, 1, 2))[0].end == (0, 0, 2.25)
    stops = slab.sweep([(0, 0, 8), (99, 0, 8)], (99, 0, -8), shape=player)
    assert [fraction < 1 for fraction in stops.fraction] == [True, False]
    assert stops.touch.kind[1] == idtech4.Touch.NONE
    assert slab.info()["materials"][stops.touch.material[0]] == "floor"
    assert game.load("slab", cache=False).collision().info() == slab.info()
    assert slab.model("lift").info()["name"] == slab.model(1).info()["name"] == "lift"
    assert game.build_cm("slab").startswith(b'CM "1.00"')


def test_contacts_have_a_place_for_each(slab, player):
    contacts = slab.contacts([(0, 0, 0.25), (0, 0, 9)], (0, 0, -1), 1, shape=player, most=6)
    assert contacts.counts.tolist() == [4, 0]
    assert numpy.asarray(contacts.touches.normal)[0].tolist() == [[0, 0, 1]] * 4 + [[0, 0, 0]] * 2
    assert len(slab.contacts([], (0, 0, -1), 1).counts) == 0


@pytest.mark.parametrize("form", [list, numpy.float32, lambda rows: numpy.float32(rows).reshape(1, 9)])
def test_an_axis_is_nine_numbers_in_any_form(slab, player, form):
    upside_down = form([[1, 0, 0], [0, -1, 0], [0, 0, -1]])
    assert slab.overlap((0, 0, 9), shape=player, axis=upside_down).tolist() == [1]
    assert slab.overlap((0, 0, 9), shape=player).tolist() == [0]


def test_mistakes_are_named(slab, player):
    with pytest.raises(urtext.InvalidArgumentError, match="ends: found 3 values, expected 1 or 2"):
        slab.sweep([(0, 0, 0)] * 2, [(0, 0, 0)] * 3)
    with pytest.raises(urtext.InvalidArgumentError, match="axis"):
        slab.overlap((0, 0, 0), axis=(0, 90, 0))
    with pytest.raises(urtext.InvalidArgumentError, match="most"):
        slab.contacts((0, 0, 0), (0, 0, -1), 1, most=0)
    with pytest.raises(urtext.InvalidArgumentError, match="3 to 10"):
        Shape.cylinder((0, 0, 0), (1, 1, 1), 11)
    player.close()
    with pytest.raises(urtext.ClosedError):
        slab.overlap((0, 0, 0), shape=player)


def shape_of(kind, *words):
    numbers = [float(word) for word in words]
    if kind == "bone":
        return Shape.bone(*numbers)
    if kind == "polygon":
        return Shape.polygon(numpy.reshape(numbers[1:], (-1, 3)))
    return getattr(Shape, kind)(numbers[:3], numbers[3:6], *numbers[6:])


def test_batches_give_the_engines_answers(corpus):
    def lines(name):
        text = gzip.decompress((corpus / "idtech4-collision" / name).read_bytes()).decode()
        return [
            line.replace("I", "1 0 0 0 1 0 0 0 1").split() for line in text.splitlines() if line[0] != "#"
        ]

    world = urtext.Game(corpus / "idtech4/drap").collision("maps/dm1.cm")
    shapes, batches = {"0": None}, collections.defaultdict(list)
    for query, answer in zip(lines("dm1.queries.gz"), lines("dm1.answers.gz")):
        if query[0] == "shape":
            shapes[query[1]] = shape_of(*query[2:])
        elif query[0] != "contacts":
            batches[query[0], query[-24], query[-13]].append((query[1:], answer))
    assert sum(map(len, batches.values())) > 2500

    for (kind, shape, model), rows in batches.items():
        target = urtext.Collision.of_shape(shapes[model[1:]]) if model[0] == "s" else world.model(int(model))
        numbers = numpy.float32([query[:-13] + query[-12:] for query, _ in rows])
        body = {
            "shape": shapes[shape],
            "axis": numbers[:, -22:-13],
            "mask": [int(query[-14]) for query, _ in rows],
            "origin": numbers[:, -12:-9],
            "model_axis": numbers[:, -9:],
        }
        starts, seconds = numbers[:, 0:3], numbers[:, 3:6]
        if kind == "contents":
            assert target.overlap(starts, **body).tolist() == [int(answer[0]) for _, answer in rows]
            continue
        if kind == "trace":
            stops = target.sweep(starts, seconds, **body)
        else:
            stops = target.rotate(starts, seconds, numbers[:, 6:9], numbers[:, 9], **body)
        given = numpy.column_stack([stops.fraction, stops.end])
        assert (given == numpy.float32([answer[:4] for _, answer in rows])).all()


def test_a_real_level_is_built_and_finished(corpus):
    game = urtext.Game(corpus / "idtech4/drap", dialect="dhewm3")
    recorded = (corpus / "idtech4-collision/built.tsv").read_text()
    assert hashlib.sha256(game.build_cm("dm1")).hexdigest() in recorded
    finished = game.finished("maps/dm1.proc")
    assert numpy.asarray(finished["vertices.tangents"]).shape == (len(finished["vertices.position"]), 2, 3)
