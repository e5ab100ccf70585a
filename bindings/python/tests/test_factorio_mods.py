import pytest

import urtext
from urtext import factorio

FILES = {
    "game/core/info.json": "{}",
    "game/core/lualib/dataloader.lua": "data = {raw = {planet = {nauvis = {map_gen_settings = {}}}}}",
    "game/base/info.json": '{"name": "base", "version": "2.1.12"}',
    "mods/hills/info.json": '{"name": "hills", "version": "1.0.0", "factorio_version": "2.1"}',
    "mods/hills/data.lua": 'data.raw["noise-expression"] = {slope = {expression = "x / " .. 8}}',
    "mods/notes.txt": "",
}


def test_a_game_and_its_mods_give_the_definitions(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    game, mods, cache = tmp_path / "game", tmp_path / "mods", tmp_path / "cache"
    surface = factorio.Surface(1, game=game, mods=mods, cache=cache)
    assert surface.eval("slope", [(20, 0)]).tolist() == [2.5]
    assert [warning.code for warning in surface.warnings] == ["litter"]
    assert len(list(cache.iterdir())) == 1

    (mods / "hills/data.lua").write_text("error('flat')")
    with pytest.raises(urtext.Error, match=r"__hills__/data\.lua: line 1"):
        factorio.Surface(1, game=game, mods=mods, cache=False)
    with pytest.raises(urtext.InvalidArgumentError, match="mods needs game"):
        factorio.Surface(1, mods=mods)
