// The sliders of the map generator's dialog, and the string that they make.
#include <nlohmann/json.hpp>

#include "factorio/support.hpp"
#include "urtext/factorio/choices.hpp"

namespace urtext::testing {
namespace {

nlohmann::json fields_of_string(const std::string& text) {
    nlohmann::json fields = nlohmann::json::parse(to_json(value_of(decode_exchange(text)).fields));
    fields.erase("checksum");
    return fields;
}

std::map<std::string, float> slider_values(const Choices& choices) {
    std::map<std::string, float> values;
    for (const Slider& slider : sliders_of(stock(), value_of(settings_for(stock(), choices))))
        values[slider.key] = slider.value;
    return values;
}

TEST(Dialog, HasOnlyTheSlidersThatActOnItsPlanet) {
    using ::testing::Contains, ::testing::Key, ::testing::Not;
    EXPECT_THAT(planets_of(stock()), ::testing::UnorderedElementsAre("nauvis", "vulcanus"));
    const auto nauvis = slider_values({.map_seed = 1});
    const auto vulcanus = slider_values({.planet = "vulcanus", .map_seed = 1});
    EXPECT_THAT(nauvis, Contains(Key("control:iron-ore:richness")));
    EXPECT_THAT(nauvis, Not(Contains(Key("control:water:richness"))));
    EXPECT_THAT(nauvis, Not(Contains(Key("control:calcite:size"))));
    EXPECT_THAT(vulcanus, Contains(Key("control:calcite:size")));
    EXPECT_THAT(vulcanus, Not(Contains(Key("starting_area"))));
}

TEST(Dialog, EachSliderGoesIntoTheStringAndComesBackAlone) {
    const auto defaults = slider_values({.map_seed = 7});
    for (const auto& [key, value] : defaults) {
        const std::string text = value_of(exchange_for(stock(), {.map_seed = 7, .changes = {{key, "0.25"}}}));
        auto expected = defaults;
        expected[key] = 0.25f;
        EXPECT_EQ(slider_values({.exchange = value_of(decode_exchange(text))}), expected) << key;
    }
}

TEST(Dialog, MakesNoStringThatWouldGiveAnotherMap) {
    EXPECT_EQ(exchange_for(stock(), {.preset = "death-world"}).error().code, ErrorCode::unsupported);
    EXPECT_EQ(exchange_for(stock(), {.changes = {{"version", "2.0"}}}).error().code, ErrorCode::unsupported);
}

TEST_F(FactorioCorpus, AStringKeepsAllButWhatWasChanged) {
    for (const TableRow& row : read_table(file("exchange/index.tsv"))) {
        if (row.at("version").starts_with("1.")) continue;
        const std::string text = read_text(file("exchange/" + row.at("name") + ".txt"));
        nlohmann::json expected = fields_of_string(text);
        expected["map_gen_settings"]["seed"] = 42;
        nlohmann::json& controls = expected["map_gen_settings"]["autoplace_controls"];
        controls.emplace("coal", nlohmann::json{{"frequency", 1}, {"richness", 1}});
        controls["coal"]["size"] = 0.25;
        const Result<std::string> changed =
            exchange_for(stock(), {.exchange = value_of(decode_exchange(text)),
                                   .map_seed = 42,
                                   .changes = {{"control:coal:size", "0.25"}}});
        EXPECT_EQ(nlohmann::json::diff(fields_of_string(value_of(changed)), expected),
                  nlohmann::json::array())
            << row.at("name");
    }
}

// That string is from 2.1.9. The defaults of expansion change after 2.1.12.
TEST_F(FactorioCorpus, ANewStringHasTheGamesPollutionAndEvolution) {
    EXPECT_EQ(nlohmann::json::diff(
                  fields_of_string(value_of(exchange_for(stock(), {.map_seed = 123456})))["map_settings"],
                  fields_of_string(read_text(file("exchange/preset-default.txt")))["map_settings"]),
              nlohmann::json::array());
}

}  // namespace
}  // namespace urtext::testing
