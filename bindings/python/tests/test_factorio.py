import json

import numpy
import pytest
from support import table

import urtext
from urtext import factorio


def test_fields_at_points_are_the_games(corpus):
    folder = corpus / "factorio/fields"
    for row in table(folder / "index.tsv")[::12]:
        surface = factorio.Surface(planet=row["planet"], settings={"surface_seed": row["seed"]})
        numbers = numpy.loadtxt(folder / f"{row['name']}.tsv", numpy.float32, skiprows=1, ndmin=2)
        assert surface.eval(row["expression"], numbers[:, :2]).tolist() == numbers[:, 2].tolist(), row["name"]


def test_a_field_over_an_area_is_computed_on_the_games_grid(corpus):
    values = [row["value"] for row in table(corpus / "factorio/grid-kernel.tsv")]
    field = factorio.Surface().field("basis_noise(x, y, 123456, 77, 0.0731, 1.375)", (-29, -32, 40, -30))
    assert field.shape == (2, 69)
    assert field.tolist()[0][:29] == numpy.float32(values[3:]).tolist()


def test_a_new_seed_gives_the_games_own_string(corpus):
    first, second = (
        (corpus / f"factorio/exchange/v2.1.14-{name}.txt").read_text().strip()
        for name in ("default-seed123456", "seed777771")
    )
    assert factorio.Surface(777771, exchange=first).exchange() == second


def test_cliffs_are_the_games(corpus):
    cliffs = factorio.Surface(123456).cliffs((512, 512, 1024, 1024), isolated=True)
    rows = table(corpus / "factorio/cliffs/nauvis-entities-00.tsv")
    assert list(cliffs) == [
        factorio.Cliff(float(row["x"]), float(row["y"]), row["orientation"]) for row in rows
    ]
    assert (
        factorio.Surface(123456).trace_cliff(cliffs[9].x, cliffs[9].y)["orientation"] == cliffs[9].orientation
    )


def test_a_preview_and_its_tiles_are_the_games(corpus):
    area = (-64, -64, 64, 64)
    games = numpy.asarray(urtext.Game().texture(corpus / "factorio/preview/nauvis-123456.png").image.pixels)[
        448:576, 448:576
    ]
    surface = factorio.Surface(123456)
    assert (numpy.asarray(surface.preview(area, layers="terrain").pixels) == games).all()
    tiles = surface.tiles(area, corrected=False)
    colours = [
        numpy.unique(games[numpy.asarray(tiles.indices) == index], axis=0)
        for index in range(len(tiles.names))
    ]
    assert [len(colour) for colour in colours] == [1] * len(tiles.names)


def test_the_start_of_a_map_of_version_2_0_is_the_games(corpus):
    surface = factorio.Surface(123, settings={"version": "2.0"})
    area = (-32, -32, 32, 32)
    folder = corpus / "factorio/world"
    assert [(one.x // 1, one.y // 1, one.name, one.amount) for one in surface.entities(area)] == [
        (int(row["x"]), int(row["y"]), row["name"], int(row["amount"].replace("-", "0")))
        for row in table(folder / "entities/nauvis-2.0-start.tsv")
    ]
    assert surface.entities(area, kinds="resource").kinds == ("resource",)
    tiles = surface.tiles(area)
    for row in table(folder / "tiles/nauvis-2.0-start.tsv.gz"):
        assert tiles.names[tiles.indices[int(row["y"]) + 32, int(row["x"]) + 32]] == row["tile"]


def test_a_cliff_among_the_entities_has_its_orientation():
    surface = factorio.Surface(123456, planet="vulcanus")
    area = (128, 128, 256, 256)
    entities = surface.entities(area)
    cliffs = [factorio.Cliff(one.x, one.y, one.orientation) for one in entities if one.kind == "cliff"]
    assert cliffs
    assert cliffs == list(surface.cliffs(area))
    assert {one.orientation for one in entities if one.kind == "other"} == {None}


def test_quantities_are_the_games(corpus):
    quantities = factorio.Surface(123456, planet="vulcanus").quantities((-128, -128, 128, 128))
    for row in table(corpus / "factorio/world/counts/vulcanus-preview.tsv"):
        assert quantities[row["name"]].count == int(row["count"])
    assert quantities["big-volcanic-rock"].amount is None


def test_an_exchange_string_gives_the_seed_and_the_settings(corpus):
    folder = corpus / "factorio/exchange"
    text = (folder / "v2.1.14-water-and-cliffs.txt").read_text()
    seed = json.loads((folder / "v2.1.14-water-and-cliffs.json").read_text())["map_gen_settings"]["seed"]
    assert factorio.decode(text)["map_gen_settings"]["seed"] == seed
    assert factorio.Surface(exchange=text).settings["surface_seed"] == seed
    assert factorio.Surface(7, exchange=text).settings["surface_seed"] == 7


def test_a_string_is_edited_and_written_again(corpus):
    text = (corpus / "factorio/exchange/preset-lakes.txt").read_text().strip()
    fields = factorio.decode(text)
    assert factorio.encode(fields) == text
    fields["map_gen_settings"]["seed"] = 7
    assert factorio.Surface(exchange=factorio.encode(fields)).settings["surface_seed"] == 7


def test_a_settings_file_is_text_or_a_dictionary():
    surface = factorio.Surface(7, preset="ribbon-world")
    content = surface.map_gen_settings()
    assert (content["seed"], content["height"]) == (7, 128)
    assert factorio.Surface(map_gen_settings=content).settings == surface.settings
    assert factorio.Surface(0, map_gen_settings=json.dumps(content)).settings["surface_seed"] == 0
    assert factorio.Surface().map_gen_settings()["seed"] is None


def test_an_expression_is_drawn_with_its_range():
    surface = factorio.Surface(definitions="slope = 2 * x", settings={"peaceful_mode": True})
    picture = surface.preview((0, 0, 8, 4), expression="slope", pixels_per_tile=2)
    assert (picture.width, picture.height, picture.low, picture.high) == (16, 8, 0, 14)
    assert picture._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("option", ["exchange", "map_gen_settings", "data"])
def test_an_empty_file_is_not_the_default_map(option):
    with pytest.raises(urtext.MalformedError):
        factorio.Surface(**{option: ""})
