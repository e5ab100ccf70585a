import dataclasses
import gc
import io
import json
import os
import pickle
import struct
import subprocess
import weakref
import zipfile
import zlib
from pathlib import Path

import numpy
import pytest
from support import MAP_DATA, TWO_PIXELS, table

import urtext


class OneFolder(urtext.Source):
    def __init__(self, files):
        self.files = files

    def stat(self, name):
        if name in self.files:
            return urtext.Entry(len(self.files[name]))
        return None if name else urtext.Entry(is_folder=True)

    def list(self, folder):
        return self.files

    def read(self, name):
        return self.files[name]


def test_lists_and_reads_what_zipfile_does(baseoa):
    game = urtext.Game(baseoa / "pak1-maps.pk3")
    with zipfile.ZipFile(baseoa / "pak1-maps.pk3") as archive:
        sizes = {one.filename: one.file_size for one in archive.infolist() if one.filename.endswith(".bsp")}
        assert {file: file.size for file in game.ls("maps/*.bsp")} == sizes
        assert game.read("oa_dm1") == archive.read("maps/oa_dm1.bsp")
    assert (game.engine, game.info("oa_dm1")["format"]) == ("quake3", "quake3-map")


def test_a_later_source_wins_whatever_its_kind(tmp_path):
    (tmp_path / "a.cfg").write_bytes(b"disk")
    game = urtext.Game(
        tmp_path, {"a.cfg": bytearray(b"memory")}, OneFolder({"a.cfg": b"own"}), dialect="quake3e"
    )
    assert (game.read("a.cfg"), game.dialect) == (b"own", "quake3e")
    assert [(one.source, one.hidden) for one in game.which("a.cfg")] == [
        ("source", False),
        ("memory", True),
        (str(tmp_path), True),
    ]


def test_a_path_is_a_file_on_disk_and_a_name_is_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game").mkdir()
    (tmp_path / "a.tga").write_bytes(TWO_PIXELS)
    game = urtext.Game("game")
    assert game.info((tmp_path / "a.tga").relative_to(tmp_path))["width"] == 2
    with pytest.raises(FileNotFoundError):
        game.info("a.tga")


def test_names_that_are_not_utf8_make_the_round_trip(tmp_path):
    names = {os.fsdecode(b"\xe4.tga"): TWO_PIXELS, "ä.tga": b"broken"}
    for name, content in names.items():
        (tmp_path / name).write_bytes(content)
    for game in (urtext.Game(tmp_path), urtext.Game.from_files(names), urtext.Game(OneFolder(names))):
        assert {file: game.read(file) for file in game.ls()} == names
        assert game.info(b"\xe4.tga")["file"].endswith("\udce4.tga")

    game = urtext.Game.from_files({"\udce4.tga": b"broken"})
    assert [finding.name for finding in game.check()] == ["\udce4.tga"]
    assert not game.check(baseline=game.check())


def test_findings_are_those_of_the_command(tmp_path):
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts/my.shader").write_text("wall\n{\n")
    printed = subprocess.run(["urtext", "check", "--game", tmp_path, "--json"], capture_output=True).stdout
    (finding,) = urtext.Game(tmp_path).check()
    assert {name: value for name, value in dataclasses.asdict(finding).items() if value} == json.loads(
        printed
    )
    with pytest.raises(dataclasses.FrozenInstanceError):
        finding.code = ""


def test_an_error_has_its_place_and_can_be_pickled():
    game = urtext.Game.from_files({"a.md5mesh": b'MD5Version 10\ncommandline ""\noops'})
    with pytest.raises(urtext.MalformedError, match="oops") as raised:
        game.info("a.md5mesh")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.file, error.line, error.offset) == ("memory/a.md5mesh", 3, None)


@pytest.mark.parametrize(
    ("action", "kind"),
    [
        (lambda game: urtext.Game("no such folder"), urtext.NotFoundError),
        (lambda game: urtext.Game(engine="quake9"), urtext.InvalidArgumentError),
        (lambda game: urtext.Game(pure=[2**32]), urtext.InvalidArgumentError),
        (lambda game: urtext.Game(3), TypeError),
        (lambda game: urtext.Game.from_files({"a": 3}), TypeError),
        (lambda game: game.read(None), TypeError),
        (lambda game: game.read("a\0b"), ValueError),
        (lambda game: game.check(jobs=-1), ValueError),
        (lambda game: game.check(jobs=1.5), TypeError),
        (lambda game: game.load("oa_dm1", role="spectator"), ValueError),
        (lambda game: game.texture("oa_dm1"), urtext.UnsupportedError),
        (lambda game: game.collision("oa_dm1").model(2**32), ValueError),
    ],
)
def test_a_mistake_raises(openarena, action, kind):
    with pytest.raises(kind):
        action(openarena)


def test_a_warning_is_issued_where_the_result_has_no_room_for_it():
    png = urtext.Game.from_files({"a.tga": TWO_PIXELS}).texture("a.tga").image.png()
    game = urtext.Game.from_files({"a.png": png[:29] + bytes(4) + png[33:]})
    with pytest.warns(urtext.ContentWarning) as caught:
        game.info("a.png")
    assert (caught[0].filename, caught[0].message.file) == (__file__, "memory/a.png")
    assert game.texture("a.png").warnings[0].code == caught[0].message.code


@pytest.mark.parametrize("method", ["stat", "list", "read"])
def test_an_exception_from_a_source_reaches_the_caller(method):
    def refuse(name):
        raise ZeroDivisionError(name)

    source = OneFolder({"a.tga": TWO_PIXELS})
    game = urtext.Game(source)
    setattr(source, method, refuse)
    with pytest.raises(ZeroDivisionError):
        game.check()
    delattr(source, method)
    assert game.check().files == 1


def test_use_after_close_is_an_error_but_what_was_given_stays():
    source = OneFolder({"a.tga": TWO_PIXELS})
    alive = weakref.ref(source)
    dds = struct.pack(
        "<4s7I44x8I20x",
        b"DDS ",
        124,
        0x1007,
        1,
        1,
        4,
        0,
        0,
        32,
        0x41,
        0,
        32,
        255,
        255 << 8,
        255 << 16,
        255 << 24,
    )
    with urtext.Game(source, {"b.dds": dds + b"rgba"}) as game:
        pixels = numpy.asarray(game.texture("b.dds").image.pixels)
    with pytest.raises(urtext.ClosedError):
        game.ls()
    del source, game
    gc.collect()
    assert alive() is not None
    assert pixels.tobytes() == b"rgba"
    del pixels
    gc.collect()
    assert alive() is None


def test_a_maps_arrays_are_its_lumps_without_a_copy(baseoa):
    with urtext.Game(baseoa / "pak1-maps.pk3") as game:
        file, arrays = game.read("oa_dm1"), game.arrays("oa_dm1")
    offset, size = struct.unpack_from("<2i", file, 8 + 8 * 10)
    lump = numpy.frombuffer(file, numpy.float32, size // 4, offset).reshape(-1, 11)
    positions = arrays["vertices.position"]
    view = numpy.asarray(positions)
    assert (view.strides, view.flags.writeable) == ((44, 4), False)
    assert numpy.shares_memory(view, numpy.asarray(positions))
    assert positions.tolist() == view.tolist() == lump[:, :3].tolist()
    assert positions[-1] == lump[-1, :3].tolist()
    assert numpy.shares_memory(numpy.asarray(arrays["indices"].packed()), numpy.asarray(arrays["indices"]))

    row = next(row for row in table(MAP_DATA / "maps.tsv") if row["map"] == "maps/oa_dm1.bsp")
    assert numpy.asarray(arrays["lightmaps"]).shape == (int(row["lightmaps"]), 128, 128, 3)
    assert len(arrays.fields["shaders"]) == int(row["shaders"])


def test_an_empty_array_has_its_shape(baseoa):
    fogs = urtext.Game(baseoa / "pak1-maps.pk3").arrays("aggressor")["fogs.brush"]
    assert (numpy.asarray(fogs).shape, fogs.tolist()) == ((0,), [])
    with pytest.raises(IndexError):
        fogs[0]


def test_jupyter_is_given_a_png():
    texture = urtext.Game.from_files({"a.tga": TWO_PIXELS}).texture("a.tga")
    assert texture.image.pixels.tolist() == [[[255, 0, 0, 255], [0, 255, 0, 128]]]
    png = texture._repr_png_()
    assert struct.unpack_from(">4x4s4x4s2I", png) == (b"\r\n\x1a\n", b"IHDR", 2, 1)
    assert len(zlib.decompressobj().decompress(png[png.index(b"IDAT") + 4 :])) == 1 + 8
    assert urtext.Game.from_files({"a.png": png}).texture("a.png").image.pixels == texture.image.pixels


def test_a_scene_has_the_triangles_of_the_gltf_file(openarena):
    glb = openarena.export("oa_ctf2", ".glb", collision=True).files[".glb"]
    gltf = json.loads(bytes(glb[20 : 20 + struct.unpack_from("<I", glb, 12)[0]]))
    counts = [
        gltf["accessors"][one["indices"]]["count"] for mesh in gltf["meshes"] for one in mesh["primitives"]
    ]
    scene = openarena.scene("oa_ctf2", collision=True)
    assert [len(one.indices) for mesh in scene.meshes for one in mesh.primitives] == counts


def test_a_level_has_lights_a_camera_and_animated_characters(openarena):
    game = urtext.Game(Path(__file__).parents[3] / "tests/data/cases/idtech4/blender/base")
    assert game.scenes()[:2] == ["maps/room.map", "walker"]
    assert not game.scene("room").skins
    scene = game.scene("room", animated=True)
    assert [one.name for one in scene.animations] == ["idle"]
    assert [node.light.kind for node in scene.nodes if node.light] == ["point"]
    assert scene.materials[0].normal_picture is not None
    assert sum(node.camera is not None for node in openarena.scene("oa_dm1").nodes) == 1

    files = game.export("room", ".gltf", stem="mine").files
    assert json.loads(bytes(files[".gltf"]))["buffers"] == [
        {"uri": "mine.bin", "byteLength": len(files[".bin"])}
    ]
    for bake in (True, False):
        gltf = bytes(openarena.export("oa_dm1", ".gltf", bake=bake).files[".gltf"])
        assert (b'"prelit"' in gltf) != bake


def test_a_level_loads_warm_and_packs(openarena, tmp_path):
    reports = []
    cold = openarena.load("oa_ctf2", cache=tmp_path, progress=lambda *counts: reports.append(counts)).info()
    with openarena.load("oa_ctf2", cache=tmp_path) as level:
        warm, names = level.info(), level.texture_names()
        assert level.texture(names[0]).image.pixels == openarena.texture(names[0]).image.pixels
        assert all(picture._repr_png_() or picture._repr_jpeg_() for picture in level.scene().pictures[:3])
        assert level.collision().info()["models"] == len(level.arrays()["models.bounds"])
    assert (cold["hits"], warm["misses"], warm["digest"]) == (0, 0, cold["digest"])
    assert reports[-1][0] == reports[-1][1] > 0

    with zipfile.ZipFile(io.BytesIO(openarena.pack("oa_ctf2").content)) as archive:
        assert set(archive.namelist()) == {need.name for need in openarena.needs("oa_ctf2") if need.source}


def test_other_engines_levels_and_models_have_scenes(corpus):
    level = urtext.Game(corpus / "idtech4/starterkit").load("test1", cache=False)
    assert "_area0" in level.arrays().fields["names"]
    assert level.collision().info()["name"] == "worldMap"

    mesh = next((corpus / "idtech4").rglob("*.md5mesh"))
    scene = urtext.Game().scene(mesh)
    skinned = scene.meshes[0].primitives[0]
    assert numpy.asarray(skinned.influences)[:, 1].sum() == len(skinned.weights)
    assert scene.skins[0].inverse_binds.shape == (urtext.Game().info(mesh)["joints"], 4, 4)

    racing = urtext.Game(corpus / "xna/racing")
    model = racing.load(racing.ls("Models/*.xnb")[0], cache=False)
    assert model.scene().meshes
