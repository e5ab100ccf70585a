#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/hash.hpp"
#include "factorio/data/catalog.hpp"
#include "factorio/data/exchange_reader.hpp"
#include "factorio/data/exchange_text.hpp"

namespace urtext::factorio {
namespace {

/// Reads map_gen_settings, both as a record and as the choices that the generator takes.
class TerrainSettingsReader {
public:
    TerrainSettingsReader(ExchangeReader& reader, Exchange& exchange)
        : reader_(reader),
          exchange_(exchange),
          chosen_(exchange.chosen),
          is_modern_(exchange.version[0] >= 2) {}

    Record read() {
        Record all;
        if (!is_modern_) {
            add<float>(all, "terrain_segmentation");
            add<float>(all, "water");
        }
        add_map(all, "autoplace_controls",
                [&](const std::string& name) { return sliders(chosen_.controls[name]); });
        add_map(all, "autoplace_settings",
                [&](const std::string& kind) { return autoplace_group(chosen_.autoplace[kind]); });
        exchange_.enables_absent_controls = add<bool>(all, "default_enable_all_autoplace_controls");
        exchange_.map_seed = add<std::uint32_t>(all, "seed");
        chosen_.width = add<std::uint32_t>(all, "width");
        chosen_.height = add<std::uint32_t>(all, "height");
        all.push_back({"area_to_generate_at_start", start_box()});
        chosen_.starting_area = add<float>(all, "starting_area");
        chosen_.peaceful_mode = add<bool>(all, "peaceful_mode");
        if (is_modern_) chosen_.no_enemies_mode = add<bool>(all, "no_enemies_mode");
        all.push_back({"starting_points", starting_points()});
        add_map(all, "property_expression_names", [&](const std::string& name) {
            std::string route = reader_.text("property's expression");
            add_route(chosen_, name, route);
            return route;
        });
        all.push_back({"cliff_settings", cliff_settings()});
        if (is_modern_)
            all.push_back(
                {"territory_settings", reader_.flag("territory_settings") ? Value(territory()) : Value()});
        return all;
    }

private:
    template <class T>
    T add(Record& record, const char* name) {
        T value{};
        if constexpr (std::is_same_v<T, bool>) {
            value = reader_.flag(name);
        } else if constexpr (std::is_same_v<T, std::string>) {
            value = reader_.text(name);
        } else {
            value = reader_.read<T>(name);
        }
        // Other decoders show an f32 with the digits of its f64.
        record.push_back({name, static_cast<std::conditional_t<std::is_same_v<T, float>, double, T>>(value)});
        return value;
    }

    void add_map(Record& record, const char* name, const auto& read_value) {
        Record entries;
        for (std::uint32_t left = reader_.count(name); left > 0; --left) {
            std::string key = reader_.text(name);
            Value value = read_value(key);
            entries.push_back({std::move(key), std::move(value)});
        }
        record.push_back({name, std::move(entries)});
    }

    Record sliders(Control& control) {
        Record record;
        control.frequency = add<float>(record, "frequency");
        control.size = add<float>(record, "size");
        control.richness = add<float>(record, "richness");
        return record;
    }

    Record autoplace_group(AutoplaceList& list) {
        Record group;
        list.treat_missing_as_default = add<bool>(group, "treat_missing_as_default");
        add_map(group, "settings", [&](const std::string& name) { return sliders(list.prototypes[name]); });
        return group;
    }

    // A position is absolute, or a 16-bit delta from the previous one.
    Record position() {
        const auto step = reader_.read<std::int16_t>("position");
        x_ = step == INT16_MAX ? reader_.read<std::int32_t>("position's x") : x_ + step;
        y_ = step == INT16_MAX ? reader_.read<std::int32_t>("position's y")
                               : y_ + reader_.read<std::int16_t>("position's y");
        return {Field{"x", x_ / 256}, Field{"y", y_ / 256}};
    }

    Record start_box() {
        Record box{Field{"left_top", position()}, Field{"right_bottom", position()}};
        Record orientation;
        add<std::int16_t>(orientation, "x");
        add<std::int16_t>(orientation, "y");
        box.push_back({"orientation", std::move(orientation)});
        return box;
    }

    List starting_points() {
        List points;
        chosen_.starting_points.clear();
        for (std::uint32_t left = reader_.count("starting_points"); left > 0; --left) {
            points.emplace_back(position());
            chosen_.starting_points.push_back({static_cast<float>(x_ / 256), static_cast<float>(y_ / 256)});
        }
        return points;
    }

    Record cliff_settings() {
        Record record;
        CliffSettings& cliffs = chosen_.cliffs;
        cliffs.name = add<std::string>(record, "name");
        if (is_modern_) cliffs.control = add<std::string>(record, "control");
        cliffs.elevation_0 = add<float>(record, "cliff_elevation_0");
        cliffs.elevation_interval = add<float>(record, "cliff_elevation_interval");
        if (is_modern_) cliffs.smoothing = add<float>(record, "cliff_smoothing");
        cliffs.richness = add<float>(record, "richness");
        return record;
    }

    Record territory() {
        List units;
        for (std::uint32_t left = reader_.count("units"); left > 0; --left)
            units.emplace_back(reader_.text("unit"));
        Record record{Field{"units", std::move(units)}};
        add<std::string>(record, "territory_index_expression");
        add<std::string>(record, "territory_variation_expression");
        add<std::uint32_t>(record, "minimum_territory_size");
        return record;
    }

    ExchangeReader& reader_;
    Exchange& exchange_;
    Settings& chosen_;
    bool is_modern_;
    double x_ = 0, y_ = 0;  // The last position, in 1/256 of a tile.
};

// The map settings change between patch releases, and terrain does not depend on them.
void read_rest(ExchangeReader reader, Exchange& exchange, std::string_view name) {
    const std::string version = fmt::format("{}", fmt::join(exchange.version, "."));
    std::string problem = fmt::format("{} has more map settings than are known", version);
    try {
        ExchangeReader attempt = reader;
        exchange.fields.push_back({"map_settings", read_map_settings(attempt, exchange.version)});
        reader = attempt;
        if (reader.remaining() == 0) return;
    } catch (Failure& failure) {
        problem = fmt::format("the map settings of {} are not laid out as expected ({})", version,
                              failure.error().message);
        exchange.fields.push_back({"map_settings", Value()});
    }
    exchange.unknown_tail.assign(reader.rest().begin(), reader.rest().end());
    exchange.fields.push_back({"unknown_tail", hex_of(exchange.unknown_tail)});
    exchange.warnings.push_back(
        {Place{std::string(name)},
         fmt::format("{}; {} bytes are kept as unknown_tail. Terrain does not depend on them", problem,
                     reader.remaining()),
         Code::unsupported_file});
}

}  // namespace

void check_version(const GameVersion& version) {
    if (version < GameVersion{1, 1})
        fail(ErrorCode::unsupported, {}, "version: found {}, expected 1.1 or later", fmt::join(version, "."));
}

void read_terrain_settings(ExchangeReader& reader, Exchange& exchange) {
    Record terrain = TerrainSettingsReader(reader, exchange).read();
    exchange.fields.push_back({"map_gen_settings", std::move(terrain)});
}

Result<Exchange> decode_exchange(std::string_view text, std::string_view name) {
    return guarded(name, [&] {
        const std::vector<std::uint8_t> bytes = unpack_exchange_text(text);
        ExchangeReader reader(Bytes(bytes).first(bytes.size() - 4));
        Exchange exchange;
        exchange.version = reader.read<GameVersion>("version");
        check_version(exchange.version);
        exchange.fields.push_back({"version", to_list(exchange.version)});
        exchange.fields.push_back({"unknown", reader.read<std::uint8_t>("the byte after the version")});
        read_terrain_settings(reader, exchange);
        read_rest(reader, exchange, name);
        exchange.fields.push_back({"checksum", load_unaligned<std::uint32_t>(&bytes[bytes.size() - 4])});
        return exchange;
    });
}

}  // namespace urtext::factorio
