#include "core/failure.hpp"
#include "factorio/data/table_text.hpp"
#include "factorio/mods/mod_info.hpp"
#include "factorio/mods/mod_settings.hpp"
#include "fuzz/target.hpp"
#include "support/exchange_builder.hpp"
#include "support/folders.hpp"
#include "support/results.hpp"
#include "urtext/factorio/choices.hpp"
#include "urtext/factorio/search.hpp"

namespace urtext::testing {
namespace {

using namespace factorio;

Result<Surface> surface_from(const Definitions& definitions, const char* planet) {
    return definitions.settings(planet, 42).and_then([&](const Settings& settings) {
        return Surface::create(definitions, settings);
    });
}

bool evaluates(const Result<Surface>& surface, std::string_view text) {
    const Result<Expression> expression =
        surface.and_then([&](const Surface& made) { return made.compile(text); });
    return expression && expression->at(std::array{Point{1, 2}, Point{-70, 900}}) &&
           expression->on({{32, 0}, 4, 2});
}

bool fuzz_expression(const Blob& input) {
    static const Result<Surface> nauvis = surface_from(Definitions::stock(), "nauvis");
    return evaluates(nauvis, input.text());
}

bool fuzz_definitions(const Blob& input) {
    static const Definitions stock = Definitions::stock();
    return evaluates(
        stock.with(input.text()).and_then([](const Definitions& all) { return surface_from(all, "nauvis"); }),
        "a");
}

bool fuzz_dump(const Blob& input) {
    const Result<Surface> surface = Definitions::from_dump(input.text()).and_then([](const Definitions& all) {
        return surface_from(all, "mesa");
    });
    return surface && find_cliffs(*surface, {0, 0, 8, 8}, {.jobs = 1});
}

bool fuzz_exchange(const Blob& input) {
    static const Definitions stock = Definitions::stock();
    const std::string text(input.text());
    const Result<Exchange> exchange = decode_exchange(text.starts_with('>') ? text : exchange_text(text));
    if (exchange) survive(std::pair(to_json(exchange->fields), stock.settings("nauvis", *exchange)));
    return exchange.has_value();
}

bool fuzz_settings(const Blob& input) {
    static const Definitions stock = Definitions::stock();
    if (const Result<Exchange> file = read_map_gen_settings(input.text())) {
        survive(map_gen_settings_for(stock, {.exchange = *file}));
        return true;
    }
    const Result<EncodedExchange> encoded = encode_exchange(input.text());
    if (encoded) value_of(decode_exchange(encoded->text));
    return encoded.has_value();
}

bool fuzz_tables(const Blob& input) {
    survive(parse_condition(input.text()));
    survive(parse_entities(input.text()));
    if (is_cliff_table(input.text()))
        survive(parse_cliffs(input.text()).map([](const auto& cliffs) {
            return compare_cliffs(cliffs, cliffs);
        }));
    return parse_points(input.text()).has_value();
}

bool fuzz_mod_files(const Blob& input) {
    survive(guarded({}, [&] { return read_mod_list(input.text()); }));
    survive(guarded({}, [&] { return json_of(read_mod_settings(input.bytes())); }));
    return guarded({}, [&] { return read_mod_info(input.text()); }).has_value();
}

}  // namespace

void add_factorio_targets(FuzzTargets& targets) {
    targets.push_back({"noise",
                       {"if(x > 0, clamp(-y ^ 2 % 3, 0x1, 2e1), var('distance')) + basis_noise{x = x, y = y, "
                        "seed0 = 1, seed1 = 'a'}",
                        "multioctave_noise(x, y, 0.6, map_seed, 5, 3, 1 / 90) * random_penalty(x, y, 1) + "
                        "multisample(x & 3, 1, 0)",
                        "terrace(voronoi_pyramid_noise(x, y, 1, 2, 9, 'manhattan', 0.6), 0.2, 0, 1)",
                        "spot_noise{x = x, y = y, density_expression = 9, spot_quantity_expression = 9000, "
                        "spot_radius_expression = 9, "
                        "spot_favorability_expression = 1, seed0 = 1, seed1 = 2, basement_value = 0, "
                        "maximum_spot_basement_radius = 64}"},
                       fuzz_expression});
    targets.push_back({"definitions",
                       {"# one\nf(p, q) = p * q + x\n'tile:a:probability' = 1\na = f(2, f{q = y, p = 1})\n"},
                       fuzz_definitions});
    using namespace std::string_literals;
    targets.push_back(
        {"mods",
         {R"({"name": "a", "version": "1.2.3", "dependencies": ["? b c >= 1.0"], "quality_required": true})",
          R"({"mods": [{"name": "a", "enabled": false, "version": "1.2.3"}]})",
          "\2\0\0\0\0\0\0\0\0\5\0\2\0\0\0\0\1a\3\0\0\1b\1\1\0\1"s},
         fuzz_mod_files});
    targets.push_back({"dump", {read_text(own_data("factorio/modded-dump.json"))}, fuzz_dump});
    targets.push_back(
        {"exchange", {sample_exchange_bytes(), exchange_text(sample_exchange_bytes())}, fuzz_exchange});
    targets.push_back({"settings",
                       {read_text(own_data("cases/factorio/map-gen-settings.json")),
                        to_json(value_of(decode_exchange(exchange_text(sample_exchange_bytes()))).fields)},
                       fuzz_settings});
    targets.push_back({"tables",
                       {"x y name\n1 2.5 coal # a\n-3 4e1 b\n", "x y orientation\n2 2.5 north-to-south\n",
                        "water < 5% within 300", "min(elevation) > 0"},
                       fuzz_tables});
}

}  // namespace urtext::testing
