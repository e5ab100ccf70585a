#include "factorio/data/exchange_writer.hpp"

#include "core/hash.hpp"
#include "core/typed_text.hpp"
#include "factorio/data/exchange_text.hpp"

namespace urtext::factorio {
namespace {

/// The counterpart of TerrainSettingsReader.
class TerrainSettingsWriter {
public:
    explicit TerrainSettingsWriter(ExchangeWriter& writer)
        : writer_(writer), is_modern_(writer.version[0] >= 2) {}

    void write(KnownKeys& all) {
        if (!is_modern_) writer_.write(all["terrain_segmentation"].slider(), all["water"].slider());
        map(all["autoplace_controls"], [&](const DumpValue& control) { sliders(control); });
        map(all["autoplace_settings"], [&](const DumpValue& group) { autoplace_group(group); });
        writer_.write(all["default_enable_all_autoplace_controls"].flag(true));
        writer_.integer<std::uint32_t>(all["seed"]);
        for (const char* side : {"width", "height"}) {
            const auto length = static_cast<std::uint32_t>(all[side].integer(0, UINT32_MAX));
            writer_.write(length == 0 ? Settings().width : length);
        }
        writer_.table(all["area_to_generate_at_start"], [&](KnownKeys& box) { start_box(box); });
        writer_.write(all["starting_area"].slider(), all["peaceful_mode"].flag());
        if (is_modern_) writer_.write(all["no_enemies_mode"].flag());
        starting_points(all["starting_points"]);
        map(all["property_expression_names"],
            [&](const DumpValue& route) { writer_.text(route.expression()); });
        writer_.table(all["cliff_settings"], [&](KnownKeys& cliffs) { cliff_settings(cliffs); });
        if (!is_modern_) return;
        const DumpValue given = all["territory_settings"];
        writer_.write(static_cast<bool>(given));
        if (given) writer_.table(given, [&](KnownKeys& keys) { territory(keys); });
    }

private:
    // Members come sorted by their bytes, as the game writes them.
    void map(const DumpValue& table, const auto& write_value) {
        std::vector<std::pair<std::string, DumpValue>> members = table.members();
        std::erase_if(members, [](const auto& member) {
            return !member.second || member.first.starts_with("_comment");
        });
        writer_.count(members.size());
        for (const auto& [name, value] : members) {
            writer_.text(name);
            write_value(value);
        }
    }

    void sliders(const DumpValue& control) {
        writer_.table(control, [&](KnownKeys& keys) {
            for (const char* name : {"frequency", "size", "richness"}) writer_.write(keys[name].slider());
        });
    }

    void autoplace_group(const DumpValue& group) {
        writer_.table(group, [&](KnownKeys& keys) {
            writer_.write(keys["treat_missing_as_default"].flag(true));
            map(keys["settings"], [&](const DumpValue& control) { sliders(control); });
        });
    }

    void position(const DumpValue& point, double absent = 0) {
        const auto units = [&](const DumpValue& tiles) {
            if (!(std::abs(tiles.number(absent)) < 0x1p23))
                tiles.refuse("less than 8388608 tiles either way");
            return static_cast<std::int32_t>(tiles.number(absent) * 256);
        };
        const std::int32_t x = units(point.part(0, "x"));
        const std::int32_t y = units(point.part(1, "y"));
        const std::int64_t dx = x - std::exchange(x_, x);
        const std::int64_t dy = y - std::exchange(y_, y);
        if (std::max(std::abs(dx), std::abs(dy)) < INT16_MAX) {
            writer_.write(static_cast<std::int16_t>(dx), static_cast<std::int16_t>(dy));
        } else {
            writer_.write(std::int16_t{INT16_MAX}, x, y);
        }
    }

    void start_box(KnownKeys& box) {
        position(box["left_top"], -224);
        position(box["right_bottom"], 224);
        writer_.integer<std::int16_t>(box["orientation"]["x"]);
        writer_.integer<std::int16_t>(box["orientation"]["y"], -INT16_MAX);
    }

    void starting_points(const DumpValue& list) {
        const std::vector<DumpValue> points = list ? list.items() : std::vector{list};
        writer_.count(points.size());
        for (const DumpValue& point : points) position(point);
    }

    void cliff_settings(KnownKeys& cliffs) {
        const CliffSettings defaults;
        writer_.text(cliffs["name"].text());
        if (is_modern_) writer_.text(cliffs["control"].text());
        writer_.write(cliffs["cliff_elevation_0"].single(defaults.elevation_0),
                      cliffs["cliff_elevation_interval"].single(defaults.elevation_interval));
        if (is_modern_) writer_.write(cliffs["cliff_smoothing"].single(defaults.smoothing));
        writer_.write(cliffs["richness"].slider());
    }

    void territory(KnownKeys& keys) {
        const std::vector<DumpValue> units = keys["units"].items();
        writer_.count(units.size());
        for (const DumpValue& unit : units) writer_.text(unit.text());
        writer_.text(keys["territory_index_expression"].text());
        writer_.text(keys["territory_variation_expression"].text());
        writer_.integer<std::uint32_t>(keys["minimum_territory_size"]);
    }

    ExchangeWriter& writer_;
    bool is_modern_;
    std::int64_t x_ = 0, y_ = 0;  // The last position, in 1/256 of a tile.
};

GameVersion version_in(const DumpValue& given) {
    const std::vector<DumpValue> parts = given.items();
    GameVersion version{};
    if (parts.size() != version.size()) given.refuse("four numbers, as `factorio decode` prints them");
    for (std::size_t i = 0; i < parts.size(); ++i)
        version[i] = static_cast<std::uint16_t>(parts[i].integer(0, UINT16_MAX));
    check_version(version);
    return version;
}

void write_exchange(ExchangeWriter& writer, KnownKeys& all, AsteroidsLeftOut left_out) {
    for (const std::uint16_t part : writer.version) writer.write(part);
    writer.integer<std::uint8_t>(all["unknown"]);
    const DumpValue terrain = all["map_gen_settings"];
    if (!terrain["seed"]) terrain["seed"].refuse("a number: a string always has its seed");
    write_terrain_settings(writer, terrain);

    const DumpValue others = all["map_settings"];
    const DumpValue tail = all["unknown_tail"];
    if (!others && !tail) others.refuse("a table");
    if (others) write_map_settings(writer, others, left_out);
    const std::optional<std::vector<std::uint8_t>> bytes = bytes_of_hex(tail.text());
    if (!bytes) tail.refuse("pairs of hex digits");
    writer.write(*bytes);
}

}  // namespace

void KnownKeys::warn_of_others(std::string_view file, Warnings& warnings) const {
    for (const auto& [key, value] : table_.members()) {
        if (!asked_.contains(key) && !key.starts_with('_'))
            warnings.push_back({Place{std::string(file)},
                                fmt::format("{} is no setting, and is ignored", quote(value.path())),
                                Code::flawed_file});
    }
}

void ExchangeWriter::count(std::size_t items) {
    write(static_cast<std::uint8_t>(std::min<std::size_t>(items, 255)));
    if (items >= 255) write(static_cast<std::uint32_t>(items));
}

void ExchangeWriter::text(std::string_view value) {
    count(value.size());
    write(value);
}

void write_terrain_settings(ExchangeWriter& writer, const DumpValue& settings) {
    writer.table(settings, [&](KnownKeys& all) { TerrainSettingsWriter(writer).write(all); });
}

Result<EncodedExchange> encode_exchange(std::string_view json, std::string_view name) {
    return guarded(name, [&] {
        const DumpFile file(json, limits::settings_bytes);
        KnownKeys all(file.root());
        const GameVersion version = version_in(all["version"]);
        const double old_checksum = all["checksum"].number(-1);
        // An edit changes the checksum. Then the last try, which leaves out nothing, stands.
        for (AsteroidsLeftOut left_out = all_asteroids_left_out;; --left_out) {
            ExchangeWriter writer(version, name);
            write_exchange(writer, all, left_out);
            const std::uint32_t checksum = crc32(writer.bytes());
            if (checksum != old_checksum && left_out > 0) continue;
            writer.write(checksum);
            all.warn_of_others(name, writer.warnings);
            return EncodedExchange{pack_exchange_text(writer.bytes()), std::move(writer.warnings)};
        }
    });
}

Result<Exchange> read_map_gen_settings(std::string_view json, std::string_view name) {
    return guarded(name, [&] {
        const DumpFile file(json, limits::settings_bytes);
        const DumpValue root = file.root();
        if (root["map_gen_settings"])
            malformed({}, R"(found the key "map_gen_settings", expected only that part of a decoded string)");
        if (root["pollution"] || root["enemy_evolution"])
            malformed({},
                      "found a map-settings.json, which says nothing about terrain, expected a "
                      "map-gen-settings.json");
        Exchange exchange;
        exchange.version = newest_known_version;
        exchange.has_seed = static_cast<bool>(root["seed"]);
        // By way of a string's bytes, so that a file means just what its string does.
        ExchangeWriter writer(exchange.version, name);
        write_terrain_settings(writer, root);
        ExchangeReader reader(writer.bytes());
        read_terrain_settings(reader, exchange);
        exchange.warnings = std::move(writer.warnings);
        return exchange;
    });
}

}  // namespace urtext::factorio
