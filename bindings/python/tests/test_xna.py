import json

import pytest
from support import CHECKOUT

import urtext

CASES = CHECKOUT / "tests/data/cases/xna"


def test_an_unpacked_asset_is_a_game_that_packs_again():
    unpacked = urtext.Game().unpack_xnb(CASES / "terraria_font.xnb")
    assert list(unpacked.files) == ["terraria_font.json", "terraria_font.png"]
    packed = urtext.Game(unpacked.files).pack_xnb("terraria_font.json")
    assert (packed.content, packed.warnings) == ((CASES / "terraria_font.xnb").read_bytes(), ())

    font = json.loads(bytes(unpacked.files["terraria_font.json"]))
    font["content"]["LineSpacing"] = "wide"
    edited = urtext.Game({**unpacked.files, "terraria_font.json": json.dumps(font).encode()})
    with pytest.raises(urtext.MalformedError, match=r"content\.LineSpacing: found \"wide\""):
        edited.pack_xnb("terraria_font.json")


def test_a_picture_is_packed_alone():
    picture = CHECKOUT / "tests/data/stored/0.2/all.png"
    packed = urtext.Game().pack_xnb(picture, compression="lz4", platform="d", version=5).content
    assert packed.startswith(b"XNBd\x05\x40")
    assert urtext.Game({"a.xnb": packed}).texture("a").stored[0].tolist() == [128, 50, 0, 128]


def test_an_assembly_gives_a_schema_and_serves_as_one():
    assembly = (CHECKOUT / "tests/data/xna/Game.dll").read_bytes()
    assert "    List<Game.Spawn> Spawns\n" in urtext.xna.schema(assembly)
    urtext.Game(schemas=[assembly, "class Mod.Cave : Level { int Depth }"])
    with pytest.raises(urtext.MalformedError, match="assembly 1"):
        urtext.xna.schema(b"no program")
