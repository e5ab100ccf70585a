#include <set>

#include "factorio/data/table_text.hpp"
#include "factorio/surface/boxes.hpp"
#include "factorio/surface/generator.hpp"
#include "factorio/world_captures.hpp"
#include "urtext/factorio/preview.hpp"

namespace urtext::testing {
namespace {

INSTANTIATE_TEST_SUITE_P(From, WorldCaptures, ::testing::Values(Origin::built_in, Origin::game),
                         ::testing::PrintToStringParamName());

/// From "cx0,cy0,cx1,cy1", with both ends included.
std::optional<Area> requested_by(const TableRow& row) {
    if (row.at("chunks") == "-") return std::nullopt;
    const std::vector<std::string> ends = split(row.at("chunks"), ',');
    const auto edge = [&](std::size_t i) { return 32 * (std::stoi(ends[i]) + (i >= 2 ? 1 : 0)); };
    return Area{edge(0), edge(1), edge(2), edge(3)};
}

Area widened(const Area& area, std::int32_t by) {
    return {area.x0 - by, area.y0 - by, area.x1 + by, area.y1 + by};
}

TEST_P(WorldCaptures, EveryFieldMatchesBitForBit) {
    std::size_t compared = 0;
    for (const TableRow& row : cases("fields")) {
        // The built-in definitions have the patches' formulas in another form. The ores themselves test
        // those.
        if (!is_game() && row.at("name").starts_with("ore-")) continue;
        const std::filesystem::path path = table_of("fields", row);
        const std::vector<Point> points = value_of(parse_points(read_text(path)));
        std::vector<float> values =
            value_of(value_of(surface_for(row).compile(row.at("expression"))).at(points));
        // The captures came through JSON, and have lost the sign of each zero.
        for (float& value : values) value += 0.0f;
        EXPECT_EQ(bits_of(values), bits_of(value_column(path))) << row.at("name");
        ++compared;
    }
    EXPECT_GE(compared, is_game() ? read_table(file("world/fields/index.tsv")).size() : 79);
}

TEST_P(WorldCaptures, EveryTileIsTheGames) {
    std::size_t compared = 0;
    for (const TableRow& row : cases("tiles")) {
        const Surface surface = surface_for(row);
        // Some captures are scattered, so each square of 4 by 4 chunks is asked for by itself.
        std::map<std::pair<int, int>, std::vector<TableRow>> squares;
        for (const TableRow& tile : read_table(table_of("tiles", row)))
            squares[{std::stoi(tile.at("x")) >> 7, std::stoi(tile.at("y")) >> 7}].push_back(tile);
        for (const auto& [square, tiles] : squares) {
            Area area{INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
            for (const TableRow& tile : tiles) {
                const int x = std::stoi(tile.at("x"));
                const int y = std::stoi(tile.at("y"));
                area = {std::min(area.x0, x), std::min(area.y0, y), std::max(area.x1, x + 1),
                        std::max(area.y1, y + 1)};
            }
            const Array<std::string_view> names =
                value_of(find_tiles(surface, area, {.generated = requested_by(row)}));
            for (const TableRow& tile : tiles) {
                const int place = (std::stoi(tile.at("y")) - area.y0) * (area.x1 - area.x0) +
                                  std::stoi(tile.at("x")) - area.x0;
                ASSERT_EQ(names[place], tile.at("tile")) << row.at("name") << ' ' << cells(tile, "x y");
            }
            compared += tiles.size();
        }
    }
    EXPECT_EQ(compared, is_game() ? 13'382 : 5573);
}

TEST_P(WorldCaptures, EveryEntityIsTheGamesAndThereIsNoOther) {
    std::size_t compared = 0;
    for (const TableRow& row : cases("entities")) {
        const auto place = [&](double value) {
            return row.at("positions") == "tile" ? std::floor(value) : value;
        };
        const std::vector<TableRow> captured = read_table(table_of("entities", row));
        const bool has_amounts =
            std::ranges::any_of(captured, [](const TableRow& one) { return one.at("amount") != "-"; });
        std::set<std::tuple<double, double, std::string, std::string, std::string>> game;
        decltype(game) ours;
        for (const TableRow& one : captured)
            game.emplace(std::stod(one.at("x")), std::stod(one.at("y")), one.at("name"), one.at("amount"),
                         one.at("orientation"));
        MapOptions options{.generated = requested_by(row).value_or(area_of(row))};
        if (row.at("kinds") == "resources") options.kinds = {EntityKind::resource};
        for (const MapEntity& one : value_of(find_entities(surface_for(row), area_of(row), options)))
            ours.emplace(place(one.x), place(one.y), one.name,
                         has_amounts && one.amount > 0 ? std::to_string(one.amount) : "-",
                         one.orientation ? name_of(*one.orientation) : "-");
        EXPECT_EQ(ours, game) << row.at("name");
        compared += game.size();
    }
    EXPECT_EQ(compared, is_game() ? 6461 : 5319);
}

using Counts = std::map<std::string, std::int64_t, std::less<>>;

Counts counted_on_the_map(const TableRow& row, const Surface& surface) {
    const Area area = area_of(row);
    // The captures of 2.1.12 had generated only their own area.
    const MapOptions options{.generated =
                                 row.at("game_version") == "2.1.12" ? std::optional(area) : std::nullopt};
    const std::vector<RosterEntity>& known = generator_of(surface).roster().entities;
    Counts counts;
    for (const MapEntity& one : value_of(find_entities(surface, widened(area, 8), options))) {
        const auto prototype = std::ranges::find(known, one.name, &RosterEntity::name);
        const bool is_counted = row.at("rule") == "position" || prototype == known.end()
                                    ? contains(area, one.x, one.y)
                                    : overlaps(moved(prototype->box, static_cast<int>(one.x * 256),
                                                     static_cast<int>(one.y * 256)),
                                               box_of({area.x0, area.y0, area.x1 - 1, area.y1 - 1}));
        if (is_counted) ++counts[one.name];
    }
    return counts;
}

Counts counted(const TableRow& row, const Surface& surface) {
    if (row.at("what") == "map-entities") return counted_on_the_map(row, surface);
    const Area area = area_of(row);
    Counts counts;
    if (row.at("what") == "map-tiles") {
        const std::int32_t x = (area.x0 + area.x1) / 2;
        const std::int32_t y = (area.y0 + area.y1) / 2;
        for (const std::string_view name :
             value_of(find_tiles(surface, area, {.generated = widened({x, y, x + 1, y + 1}, 6 * 32)})))
            ++counts[std::string(name)];
    } else {
        for (const Quantity& quantity : value_of(count_on_preview(surface, area)))
            counts[quantity.name] = static_cast<std::int64_t>(quantity.count);
    }
    return counts;
}

TEST_P(WorldCaptures, EveryCountIsAsNearAsTheReferenceModels) {
    std::int64_t all_errors = 0;
    const std::vector<TableRow> rows = cases("counts");
    ASSERT_EQ(rows.size(), is_game() ? 13 : 8);
    for (const TableRow& row : rows) {
        Counts ours = counted(row, surface_for(row));
        for (const TableRow& kind : read_table(table_of("counts", row))) {
            const std::int64_t game = std::stoi(kind.at("count"));
            const std::int64_t error = std::abs(ours[kind.at("name")] - game);
            EXPECT_LE(error, std::abs(std::stoi(kind.at("ref")) - game))
                << row.at("name") << ' ' << kind.at("name");
            all_errors += error;
        }
    }
    EXPECT_LE(all_errors, is_game() ? 7 : 3);
}

TEST_P(WorldCaptures, EveryPixelOfAPreviewIsTheGames) {
    for (const auto& [planet, picture, switched_off] :
         {std::tuple("nauvis", "preview/nauvis-123456.png",
                     "trees rocks nauvis_cliff iron-ore copper-ore coal stone crude-oil uranium-ore"),
          {"vulcanus", "preview/vulcanus-123456.png",
           "calcite sulfuric_acid_geyser tungsten_ore vulcanus_coal"},
          {"fulgora", "world/preview/fulgora-123456.png", "fulgora_cliff"}}) {
        if (planet == std::string("fulgora") && !is_game()) continue;
        Settings settings = value_of(definitions().settings(planet, 123456));
        for (const std::string& control : split(switched_off, ' ')) settings.controls[control].size = 0;
        const Image ours = value_of(draw_preview(value_of(Surface::create(definitions(), settings)),
                                                 {-512, -512, 512, 512}, PreviewOptions::all_layers()));
        EXPECT_TRUE(
            std::ranges::equal(ours.pixels, value_of(decode_png(as_bytes(read_text(file(picture))))).pixels))
            << planet;
    }
}

TEST_P(WorldCaptures, VulcanussCliffsAndCratersAreTheGamesButWhereDemolishersLie) {
    std::size_t cliffs = 0;
    CliffComparison lattice;
    std::size_t pieces = 0;
    for (const TableRow& row : read_table(file("cliffs/index.tsv"))) {
        if (!row.at("name").starts_with("vulcanus-entities")) continue;
        const Area area = area_of(row);
        const auto captured = [&](const std::string& ending) {
            const std::filesystem::path path = file("cliffs/" + row.at("name") + ending);
            std::vector<Cliff> all =
                exists(path) ? value_of(parse_cliffs(read_text(path))) : std::vector<Cliff>();
            std::erase_if(all, [&](const Cliff& one) { return !contains(area, one.x, one.y); });
            return all;
        };
        std::map<EntityKind, std::vector<Cliff>> ours;
        for (const MapEntity& one : value_of(find_entities(surface_for(row), area, {.generated = area}))) {
            if (one.orientation) ours[one.kind].push_back({one.x, one.y, *one.orientation});
        }
        const CliffComparison own = compare_cliffs(captured(".tsv"), ours[EntityKind::cliff]);
        cliffs += own.same + own.turned + own.missing;
        lattice = {lattice.same + own.same, lattice.turned + own.turned, lattice.missing + own.missing,
                   lattice.extra + own.extra};
        EXPECT_THAT(compare_cliffs(captured(".craters.tsv"), ours[EntityKind::crater]).differences, IsEmpty())
            << row.at("name");
        pieces += ours[EntityKind::crater].size();
    }
    EXPECT_EQ(cliffs, 17'280);
    EXPECT_GE(lattice.same, 17'262);
    EXPECT_EQ(lattice.missing, 0);
    EXPECT_LE(lattice.extra, 31);
    EXPECT_EQ(pieces, 261);
}

}  // namespace
}  // namespace urtext::testing
