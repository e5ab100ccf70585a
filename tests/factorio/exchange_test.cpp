#include <nlohmann/json.hpp>

#include "core/hash.hpp"
#include "factorio/support.hpp"
#include "support/binary.hpp"
#include "support/exchange_builder.hpp"
#include "urtext/factorio/map.hpp"

namespace urtext::testing {
namespace {

Result<Surface> surface_from_string(const std::string& text, std::string_view planet = "nauvis",
                                    const Definitions& definitions = stock()) {
    return definitions.settings(planet, value_of(decode_exchange(text)))
        .and_then([&](const Settings& settings) { return Surface::create(definitions, settings); });
}

std::string counted(std::string_view text) {
    return std::string(1, static_cast<char>(text.size())).append(text);
}

/// The sample, with the cliff's name and control that a surface has.
std::string sample_of_a_surface(std::string_view cliff, std::string_view control) {
    return exchange_text(replaced(sample_exchange_bytes(),
                                  counted("elevation_island") + counted("") + counted(""),
                                  counted("elevation_island") + counted(cliff) + counted(control)));
}

/// The sample, with `lists` for its autoplace_settings and the flag that follows them.
std::string sample_with_autoplace(const std::string& lists, bool enables_absent_controls = true) {
    std::string bytes = sample_exchange_bytes();
    return exchange_text(
        bytes.replace(bytes.find("water") + 17, 2, lists + static_cast<char>(enables_absent_controls)));
}

std::string list_of_one(std::string_view kind, std::string_view name, float size) {
    std::string list = '\1' + counted(kind) + "\1\1" + counted(name);
    append(list, 1.0f, size, 1.0f);
    return list;
}

TEST(ExchangeStrings, FromARunningMapHaveItsCliffSettings) {
    const Surface running = value_of(surface_from_string(case_text("running-map.txt")));
    EXPECT_EQ(value_of(find_cliffs(running, {512, 512, 1024, 1024})).size(), 282);
    const Surface smoothed = value_of(surface_from_string(sample_of_a_surface("cliff", "nauvis_cliff")));
    EXPECT_THAT(smoothed.settings().cliffs, ::testing::FieldsAre("cliff", "nauvis_cliff", 20, 40, 1, 0.5));
}

TEST(ExchangeStrings, FromAnotherPlanetsSurfaceHaveItsSeedAndSuitItAlone) {
    const Settings own =
        value_of(surface_from_string(sample_of_a_surface("cliff-vulcanus", ""), "vulcanus")).settings();
    EXPECT_EQ(own.surface_seed, 77);
    EXPECT_EQ(own.width, 640);
    EXPECT_THAT(own.cliffs, ::testing::FieldsAre("cliff-vulcanus", "", 20, 40, 1, 0.5));
    Exchange listing = value_of(decode_exchange(sample_of_a_surface("cliff-vulcanus", "")));
    listing.chosen.autoplace["tile"].prototypes["lava"];
    EXPECT_THAT(error_of(stock().settings("nauvis", listing)),
                HasSubstr(R"(taken on the surface of "vulcanus")"));
}

TEST(ExchangeStrings, ChooseTheResourcesOfTheirVersion) {
    const auto version_of = [](const std::string& text) {
        return value_of(surface_from_string(text)).settings().version;
    };
    EXPECT_THAT(version_of(exchange_text(sample_exchange_bytes())), ElementsAre(2, 0));
    EXPECT_THAT(version_of(case_text("v2.1.25.txt")), ElementsAre(2, 1));
}

TEST(ExchangeStrings, HaveOnePollutionValueLessInLaterVersions) {
    const Exchange later = value_of(decode_exchange(case_text("v2.1.25.txt")));
    EXPECT_THAT(later.warnings, IsEmpty());
    EXPECT_THAT(to_json(later.fields), AllOf(HasSubstr(R"("pollution":{"enabled":true)"),
                                             ::testing::Not(HasSubstr("max_pollution_to_restore_trees"))));

    // Beside 2.0, version 2.1.17 has no steering (8 values) and three more of expansion. 2.1.19 has one less.
    const auto fields_of = [](std::uint16_t patch, std::size_t fewer) {
        std::string bytes =
            with_value_at(with_value_at<std::uint16_t>(sample_exchange_bytes(), 2, 1), 4, patch);
        const Exchange exchange =
            value_of(decode_exchange(exchange_text(bytes.erase(bytes.size() - 60, fewer))));
        EXPECT_THAT(exchange.warnings, IsEmpty()) << patch;
        return to_json(exchange.fields);
    };
    EXPECT_THAT(fields_of(17, 5), HasSubstr("max_pollution_to_restore_trees"));
    EXPECT_THAT(fields_of(19, 6), HasSubstr(R"("max_failed_behavior_count":3)"));
}

TEST(ExchangeStrings, AddAndTakeAwayPrototypesByTheirAutoplaceSettings) {
    constexpr Area area{-100, -100, 100, 100};
    const auto tiles = [&](const std::string& text) {
        const Array<std::string_view> names = value_of(value_of(surface_from_string(text)).tiles(area));
        return std::set<std::string>(names.begin(), names.end());
    };
    const auto with = [](std::string_view kind, std::string_view name, float size) {
        return sample_with_autoplace(list_of_one(kind, name, size));
    };
    using ::testing::Contains;
    using ::testing::Not;
    EXPECT_THAT(tiles(case_text("only-grass.txt")), ElementsAre("grass-1"));
    EXPECT_THAT(tiles(with("tile", "water", 1)), Contains("water"));
    EXPECT_THAT(tiles(with("tile", "water", 0)), AllOf(Not(Contains("water")), Contains("deepwater")));
    EXPECT_THAT(tiles(with("tile", "volcanic-jagged-ground", 1)), Contains("volcanic-jagged-ground"));
    EXPECT_EQ(tiles(with("decorative", "garballo", 0)), tiles(with("tile", "water", 1)));
    EXPECT_THAT(error_of(value_of(surface_from_string(with("tile", "snow-flat", 1))).tiles(area)),
                HasSubstr(R"(the tile "snow-flat", which the built-in definitions lack)"));

    const auto coal = [&](float size) {
        const Surface surface = value_of(surface_from_string(with("entity", "coal", size)));
        return std::ranges::count(value_of(find_resources(surface, area)), "coal", &Entity::name);
    };
    EXPECT_GT(coal(1), 0);
    EXPECT_EQ(coal(0), 0);
}

TEST(ExchangeStrings, SwitchOffTheControlsThatTheyLeaveOutIfTheySaySo) {
    Exchange exchange = value_of(decode_exchange(sample_with_autoplace(std::string(1, '\0'), false)));
    EXPECT_THAT(error_of(stock().settings("nauvis", exchange)),
                HasSubstr(R"(the control "starting_area_moisture")"));
    exchange.chosen.controls["starting_area_moisture"];
    exchange.chosen.controls["stone"];
    const Surface bare = value_of(Surface::create(stock(), value_of(stock().settings("nauvis", exchange))));
    std::set<std::string> names;
    for (const MapEntity& entity : value_of(find_entities(bare, {-200, -200, 200, 200})))
        names.insert(entity.name);
    EXPECT_THAT(names, ElementsAre("fish", "stone"));
}

TEST(ExchangeStrings, RouteToNothingWithAWarningUnlessTheGameMayHaveTheName) {
    const Surface stale = value_of(surface_from_string(case_text("stale-route.txt")));
    EXPECT_THAT(text_of(stale.warnings()),
                HasSubstr(R"("elevation_of_a_removed_mod", which is not defined)"));
    EXPECT_EQ(value_of(find_cliffs(stale, {512, 512, 1024, 1024})).size(), 282);
    const Surface gleba = value_of(surface_from_string(exchange_text(
        replaced(sample_exchange_bytes(), counted("elevation_island"), counted("gleba_elevation")))));
    EXPECT_THAT(error_of(gleba.compile("elevation")), HasSubstr("--game"));
    // What the user sets is no route of the game's.
    Settings typed = stale.settings();
    value_of(typed.set("property:elevation", "elevation_lake"));
    EXPECT_THAT(error_of(value_of(Surface::create(stock(), typed)).compile("elevation")),
                HasSubstr("is not defined"));
}

TEST(ExchangeStrings, RouteToANameAndNotToAnExpression) {
    const auto elevation = [](const std::string& text, const std::string& definitions) {
        const Surface surface =
            value_of(surface_from_string(text, "nauvis", value_of(stock().with(definitions))));
        return value_of(value_of(surface.compile("elevation")).at(std::array{Point{150, 0}})).at(0);
    };
    EXPECT_EQ(elevation(case_text("dashed-route.txt"), case_text("dashed-route.noise")), 12.5);
    EXPECT_EQ(elevation(exchange_text(
                            replaced(sample_exchange_bytes(), counted("elevation_island"), counted("x-y"))),
                        "'x-y' = 4"),
              4);
}

TEST(ExchangeStrings, GiveTheirChoicesToThePlanets) {
    const Exchange exchange = value_of(decode_exchange(exchange_text(sample_exchange_bytes())));
    EXPECT_THAT(exchange.warnings, IsEmpty());
    EXPECT_THAT(to_json(exchange.fields),
                AllOf(HasSubstr(R"("units":["worm"])"), HasSubstr(R"("pollution":{"enabled":null)")));
    const Settings nauvis = value_of(stock().settings("nauvis", exchange));
    EXPECT_THAT(nauvis.starting_points, ElementsAre(Point{10, 0}, Point{10.5, -1}));
    EXPECT_THAT(
        to_json(to_record(nauvis)),
        AllOf(HasSubstr(R"("surface_seed":77,"width":640)"),
              HasSubstr(R"("cliff_name":"cliff","cliff_control":"nauvis_cliff","cliff_elevation_0":20)"),
              HasSubstr(R"("control:water:size":2)"),
              HasSubstr(R"("property:elevation":"elevation_island")")));
    EXPECT_EQ(nauvis.cliffs.smoothing, 0);
    EXPECT_EQ(nauvis.cliffs.richness, 0.5);
    const Settings vulcanus = value_of(stock().settings("vulcanus", exchange));
    EXPECT_EQ(vulcanus.properties.at("elevation"), "vulcanus_elevation");
    EXPECT_EQ(vulcanus.cliffs.elevation_0, 70);
    EXPECT_TRUE(vulcanus.peaceful_mode);
}

TEST(ExchangeStrings, MayBeWrappedAndPadded) {
    const std::string text = exchange_text(sample_exchange_bytes());
    const std::string expected = to_json(value_of(decode_exchange(text)).fields);
    for (const std::string gap : {"\n", "\r\n", " \t", "\u00A0", "\u200B"}) {
        std::string wrapped = "\uFEFF> My map: ";
        for (std::size_t i = 0; i < text.size(); i += 2) wrapped += text.substr(i, 2) + gap;
        EXPECT_EQ(to_json(value_of(decode_exchange(wrapped + "\n\nEnjoy!")).fields), expected);
    }
}

TEST(ExchangeStrings, KeepAnUnknownTail) {
    const Exchange longer = value_of(decode_exchange(exchange_text(sample_exchange_bytes() + "\x01\xfe")));
    EXPECT_THAT(longer.unknown_tail, ElementsAre(1, 254));
    EXPECT_THAT(to_json(longer.fields),
                AllOf(HasSubstr(R"("unknown_tail":"01fe")"), HasSubstr("path_finder")));
    EXPECT_THAT(text_of(longer.warnings), HasSubstr("2 bytes are kept"));

    const Exchange later =
        value_of(decode_exchange(exchange_text(with_value_at<std::uint16_t>(sample_exchange_bytes(), 0, 3)
                                                   .substr(0, sample_exchange_bytes().size() - 40))));
    EXPECT_EQ(later.map_seed, 77);
    EXPECT_EQ(later.unknown_tail.size(), 83 + 22 - 40);
    EXPECT_THAT(text_of(later.warnings),
                HasSubstr("the map settings of 3.0.7.0 are not laid out as expected"));
}

TEST(ExchangeStrings, ThatAreDamagedGetAClearError) {
    const std::string text = exchange_text(sample_exchange_bytes());
    const auto refusal = [](const std::string& given) { return error_of(decode_exchange(given, "map.txt")); };
    EXPECT_THAT(refusal(""), HasSubstr("map.txt: found nothing, expected a map exchange string"));
    EXPECT_THAT(refusal("0eNqrVkrKKU0tKMrM"), HasSubstr("starts with \">>>\""));
    EXPECT_THAT(refusal(">>><<<"), HasSubstr("is empty"));
    for (std::size_t size = 3; size < text.size(); ++size)
        EXPECT_THAT(refusal(text.substr(0, size)), HasSubstr("cut short"));
    EXPECT_THAT(refusal(text.substr(0, 60) + "<<<"), HasSubstr("a part of the string is missing or changed"));
    EXPECT_THAT(refusal(with_value_at(text, 12, '!')), HasSubstr("character 10 of the string"));
    EXPECT_THAT(refusal(packed_text(sample_exchange_bytes() + "crc!")), HasSubstr("CRC-32: found"));
    EXPECT_THAT(refusal(packed_text("ab")), HasSubstr("too few for its checksum"));
    EXPECT_THAT(refusal(packed_text(std::string().append(50'000'000, '\0'))),
                HasSubstr("inflates to more than 4194304 bytes"));
    EXPECT_THAT(refusal(exchange_text(sample_exchange_bytes().substr(0, 31))), HasSubstr("seed"));
    EXPECT_THAT(refusal(exchange_text(with_value_at<std::uint16_t>(sample_exchange_bytes(), 0, 0))),
                HasSubstr("expected 1.1 or later"));
}

TEST(ExchangeStrings, ThatAreAlteredAreRefusedOrDrawn) {
    std::mt19937 random(3);
    int drawn = 0;
    for (int i = 0; i < 600; ++i) {
        std::string bytes = sample_exchange_bytes();
        damage(std::span(bytes).first(130), random);
        const auto cliffs =
            decode_exchange(exchange_text(bytes))
                .and_then([](const Exchange& exchange) { return stock().settings("nauvis", exchange); })
                .and_then([](const Settings& settings) { return Surface::create(stock(), settings); })
                .and_then([](const Surface& surface) {
                    return find_cliffs(surface, {300, 300, 332, 332}, {.jobs = 1});
                });
        drawn += cliffs ? 1 : 0;
    }
    EXPECT_THAT(drawn, AllOf(::testing::Gt(100), ::testing::Lt(590)));
}

TEST_F(FactorioCorpus, EveryExchangeStringDecodesToItsJson) {
    std::size_t compared = 0;
    for (const std::string folder : {"exchange/", "world/exchange/"}) {
        for (const TableRow& row : read_table(file(folder + "index.tsv"))) {
            const std::string name = folder + row.at("name");
            SCOPED_TRACE(name);
            const Exchange exchange = value_of(decode_exchange(read_text(file(name + ".txt"))));
            EXPECT_THAT(exchange.warnings, IsEmpty());
            EXPECT_EQ(
                error_of(stock().settings("nauvis", exchange)).find("another generator") != std::string::npos,
                row.at("version").starts_with("1."));
            if (!std::filesystem::exists(file(name + ".json"))) continue;
            EXPECT_EQ(nlohmann::json::parse(to_json(exchange.fields)),
                      nlohmann::json::parse(read_text(file(name + ".json"))));
            ++compared;
        }
    }
    EXPECT_EQ(compared, 31 + 5);
}

TEST_F(FactorioCorpus, AStringThatListsThePlanetsOwnPrototypesIsDrawn) {
    const Exchange exchange =
        value_of(decode_exchange(read_text(file("exchange/string-length-prefix-probe.txt"))));
    Settings settings = value_of(stock().settings("nauvis", exchange));
    settings.properties.erase("elevation");  // The probe's long name is not defined.
    EXPECT_EQ(
        value_of(find_cliffs(value_of(Surface::create(stock(), settings)), {512, 512, 1024, 1024})).size(),
        282);
}

TEST_F(FactorioCorpus, EachPresetEqualsTheGamesStringForIt) {
    for (const std::string name : {"default", "rich-resources", "marathon", "death-world",
                                   "death-world-marathon", "rail-world", "ribbon-world", "lakes", "island"}) {
        const Exchange exchange =
            value_of(decode_exchange(read_text(file("exchange/preset-" + name + ".txt"))));
        Settings settings = value_of(stock().settings("nauvis", exchange.map_seed));
        settings.choose(value_of(preset(name)));
        EXPECT_EQ(to_json(to_record(settings)),
                  to_json(to_record(value_of(stock().settings("nauvis", exchange)))))
            << name;
    }
}

}  // namespace
}  // namespace urtext::testing
