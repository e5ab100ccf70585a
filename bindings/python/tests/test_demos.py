import numpy
import pandas
import pytest
from support import CHECKOUT

import urtext

DEMO = "demos/demo088-test1.dm_71"


def test_a_demos_states_are_columns_that_pandas_takes(openarena):
    info = openarena.info(DEMO)
    states = pandas.DataFrame(openarena.demo_states(DEMO))
    assert len(states) == info["snapshots"]
    assert states["server_time"].iloc[-1] == info["last_server_time"]
    assert (states["origin[0]"].dtype, states["stats[0]"].dtype) == (numpy.float32, numpy.int32)

    entities = pandas.DataFrame(openarena.demo_states(DEMO, entities=True))
    assert len(entities) == info["entity_states"]
    assert entities.groupby("snapshot").size().max() == info["most_entities"]


def test_a_cut_demo_gives_what_came_before_and_a_warning():
    whole = (CHECKOUT / "tests/data/quake3-demos-models/written/small.dm_71").read_bytes()
    game = urtext.Game.from_files({"a.dm_71": whole[:605]})
    with pytest.warns(urtext.ContentWarning) as caught:
        assert len(game.demo_states("a.dm_71")["snapshot"]) == 11
    assert (caught[0].message.code, caught[0].message.offset) == ("cut_demo", 599)


def test_a_part_of_a_demo_is_a_demo(openarena):
    part = urtext.Game.from_files({"a.dm_71": openarena.demo_cut(DEMO, 20, 25)})
    assert part.info("a.dm_71")["duration"] == 5000
    for start, end in [(5, 4), (float("nan"), 1), (9999, 99999)]:
        with pytest.raises(urtext.InvalidArgumentError):
            openarena.demo_cut(DEMO, start, end)


def test_a_game_is_recorded(openarena, packages):
    module = packages / "usr/lib/openarena-server/baseoa/qagamex86_64.so"
    played = openarena.play("map oa_dm1\njoin 2\nframes 5", module=module, demo=True, demo_slot=1)
    info = urtext.Game.from_files({"a.dm_71": played.demo}).info("a.dm_71")
    assert (info["snapshots"], info["client_slot"], len(info["players"])) == (5, 1, 2)


def test_a_player_has_morph_targets_and_a_level_its_items(openarena, baseoa, packages):
    player = openarena.scene("sarge/default")
    legs = player.meshes[0]
    assert len(legs.morph_names) == len(legs.primitives[0].morphs) == 213
    assert legs.primitives[0].morphs[5].positions.shape == legs.primitives[0].positions.shape
    run = next(animation for animation in player.animations if animation.name == "LEGS_RUN")
    assert list(numpy.argmax(run.tracks[-1].weights, axis=1)) == [*range(110, 119), 110]
    assert openarena.arrays("models/players/sarge/lower.md3")["tags.axes"].shape == (213, 3, 3)

    game = urtext.Game(baseoa, module=packages / "usr/lib/openarena-server/baseoa/qagamex86_64.so")
    assert "rocketl" in {mesh.name for mesh in game.scene("oa_dm1").meshes}
    assert "no_item_list" in {warning.code for warning in openarena.scene("oa_dm1").warnings}
