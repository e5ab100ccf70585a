#include <nlohmann/json.hpp>

#include "factorio/support.hpp"
#include "support/binary.hpp"
#include "support/exchange_builder.hpp"
#include "urtext/factorio/choices.hpp"

namespace urtext::testing {
namespace {

nlohmann::json decoded_json(const std::string& text) {
    return nlohmann::json::parse(to_json(value_of(decode_exchange(text)).fields));
}

std::string encoded(const nlohmann::json& fields) {
    const EncodedExchange exchange = value_of(encode_exchange(fields.dump()));
    EXPECT_THAT(exchange.warnings, IsEmpty());
    return exchange.text;
}

/// The sample, as the game would write it.
nlohmann::json sample_fields() {
    return decoded_json(encoded(decoded_json(exchange_text(sample_exchange_bytes()))));
}

std::string settings_in_force(const Choices& choices) {
    return to_json(to_record(value_of(settings_for(stock(), choices))));
}

Choices choices_in(const std::string& file) {
    return {.exchange = value_of(read_map_gen_settings(file))};
}

std::string file_for(const Choices& choices) {
    return to_indented_json(value_of(map_gen_settings_for(stock(), choices)));
}

TEST(EncodedStrings, HoldEachEdit) {
    nlohmann::json fields = sample_fields();
    nlohmann::json& terrain = fields["map_gen_settings"];
    EXPECT_EQ(terrain["height"], 2'000'000);
    terrain["seed"] = UINT32_MAX;
    terrain["starting_points"] = {
        {{"x", 1.5}, {"y", -2}}, {{"x", 129.4921875}, {"y", -2}}, {{"x", 129.4921875}, {"y", 125.99609375}}};
    terrain["autoplace_controls"][std::string(255, 'a')] = {
        {"frequency", 6}, {"size", 0}, {"richness", 0.25}};
    terrain["property_expression_names"]["\u00e4 \"<<<"] = "a-b";
    fields["map_settings"]["pollution"]["ageing"] = "Infinity";
    fields["map_settings"]["path_finder"]["fwd2bwd_ratio"] = -5;
    fields["map_settings"]["path_finder"]["overload_levels"] = {0, 7};
    fields["map_settings"]["asteroids"]["spawning_rate"] = 0.1;
    fields["unknown_tail"] = "01fe";
    nlohmann::json again = decoded_json(encoded(fields));
    again["checksum"] = fields["checksum"];
    EXPECT_EQ(again, fields);
}

TEST(EncodedStrings, OfAnUnknownLayoutKeepTheirTail) {
    nlohmann::json fields = sample_fields();
    fields["version"][0] = 3;
    fields["map_settings"] = nullptr;
    fields["unknown_tail"] = "0702";
    EXPECT_THAT(value_of(decode_exchange(encoded(fields))).unknown_tail, ElementsAre(7, 2));
}

TEST(EncodedStrings, AreRefusedWithTheKeyAtFault) {
    const std::vector<std::tuple<std::string, nlohmann::json, std::string>> faults{
        {"/version", {2, 0}, "version: found a table, expected four numbers"},
        {"/version/0", 0, "expected 1.1 or later"},
        {"/map_gen_settings/seed", nullptr, "map_gen_settings.seed: found nothing"},
        {"/map_gen_settings/seed", 4294967296, "expected a whole number from 0 to 4294967295"},
        {"/map_gen_settings/width", 1.5, "map_gen_settings.width: found"},
        {"/map_gen_settings/starting_area", "vast", "expected a number, or a size"},
        {"/map_gen_settings/starting_area", 1e300, "expected a number that fits 32 bits"},
        {"/map_gen_settings/starting_points/1/x", 1e7, "starting_points[1].x: found"},
        {"/map_gen_settings/cliff_settings/name", std::string().append(5'000'000, 'a'),
         "more than 4194304 bytes"},
        {"/map_settings", nullptr, "map_settings: found nothing"},
        {"/map_settings/pollution/enabled", 1, "map_settings.pollution.enabled: found"},
        {"/unknown_tail", "abc", "expected pairs of hex digits"}};
    for (const auto& [pointer, value, message] : faults) {
        nlohmann::json fields = sample_fields();
        fields[nlohmann::json::json_pointer(pointer)] = value;
        EXPECT_THAT(error_of(encode_exchange(fields.dump())), HasSubstr(message)) << pointer;
    }
    nlohmann::json misspelled = sample_fields();
    misspelled["map_settings"]["pollution"]["aging"] = 2;
    EXPECT_THAT(text_of(value_of(encode_exchange(misspelled.dump())).warnings),
                HasSubstr(R"("map_settings.pollution.aging" is no setting)"));
}

TEST(SettingsFiles, TakeWordsForSliders) {
    const Settings settings = value_of(settings_for(stock(), choices_in(case_text("map-gen-settings.json"))));
    EXPECT_EQ(settings.surface_seed, 123456);
    EXPECT_EQ(settings.starting_area, std::sqrt(2.0f));
    EXPECT_THAT(settings.controls.at("water"), ::testing::FieldsAre(0.5, 2, 1));
    EXPECT_THAT(settings.cliffs, ::testing::FieldsAre("cliff", "nauvis_cliff", 10, 40, 0, 0));
}

TEST(SettingsFiles, ThatChangeNothingGiveTheDefaultMap) {
    for (
        const char* file :
        {"{}", "\uFEFF{\r\n\t\"seed\": null,\r\n\t\"width\": 0\r\n}\r\n",
         R"({"_why": ["a", "b"], "cliff_settings": {"_name_comment": 1, "name": "cliff"}, "autoplace_controls": [],
              "property_expression_names": {"elevation": ""}, "starting_points": [[0, 0]]})"}) {
        const Choices choices = choices_in(file);
        EXPECT_EQ(settings_in_force(choices), settings_in_force({})) << file;
        EXPECT_FALSE(choices.has_seed());
        EXPECT_THAT(choices.exchange->warnings, IsEmpty());
    }
}

TEST(SettingsFiles, ThatAreWrongGetAMessageWithTheCause) {
    const auto refusal = [](const std::string& file) {
        return error_of(read_map_gen_settings(file, "a.json"));
    };
    EXPECT_THAT(refusal(R"({"seed": 1,})"), HasSubstr("a.json: byte 12: this is not JSON"));
    EXPECT_THAT(refusal({"\xff\xfe{\0}\0", 6}), HasSubstr("a.json: line 1: the text is UTF-16"));
    EXPECT_THAT(refusal("7"), HasSubstr("expected a table with names"));
    EXPECT_THAT(refusal(R"({"seed": "1"})"), HasSubstr(R"(seed: found "1", expected a number)"));
    EXPECT_THAT(refusal(R"({"pollution": {}})"), HasSubstr("found a map-settings.json"));
    EXPECT_THAT(refusal(sample_fields().dump()), HasSubstr("expected only that part"));
    EXPECT_THAT(refusal(std::string().append(17'000'000, ' ')), HasSubstr("expected at most 16777216"));
    EXPECT_THAT(error_of(decode_exchange(case_text("map-gen-settings.json"))),
                HasSubstr("goes with --settings"));
    EXPECT_THAT(
        text_of(value_of(read_map_gen_settings(R"({"autoplace_controls": {"coal": {"sise": 2}}})")).warnings),
        HasSubstr(R"("autoplace_controls.coal.sise" is no setting)"));
}

TEST(SettingsFiles, ThatAreWrittenGiveTheSameMapAgain) {
    const std::vector<Choices> all{
        {},
        {.map_seed = UINT32_MAX, .preset = "ribbon-world"},
        {.preset = "island", .changes = {{"seed", "5"}, {"control:calcite:size", "0.1"}}},
        {.changes = {{"cliff_smoothing", "1"},
                     {"starting_points", "1.5,-2,300,4"},
                     {"control:aux:bias", "-0.25"}}},
        {.preset = "lakes", .changes = {{"cliff_smoothing", "0"}, {"property:elevation", "var('a-b')"}}},
        {.exchange = value_of(decode_exchange(encoded(sample_fields())))}};
    for (const Choices& choices : all) {
        Choices again = choices_in(file_for(choices));
        // The file has no version: that is the game's which reads it.
        if (choices.exchange) again.exchange->version = choices.exchange->version;
        EXPECT_EQ(settings_in_force(again), settings_in_force(choices));
        EXPECT_EQ(again.has_seed(), choices.has_seed());
        EXPECT_THAT(again.exchange->warnings, IsEmpty());
    }
    EXPECT_THAT(file_for(all.back()), HasSubstr("minimum_territory_size"));
}

TEST(SettingsFiles, AreNotWrittenForWhatTheGameCannotBeTold) {
    const auto refusal = [](const Choices& choices) {
        return error_of(map_gen_settings_for(stock(), choices));
    };
    EXPECT_THAT(refusal({.planet = "vulcanus"}), HasSubstr("give no planet"));
    EXPECT_THAT(refusal({.changes = {{"property:elevation", "x + 1"}}}),
                HasSubstr("only a number or a name"));
    EXPECT_THAT(refusal({.changes = {{"property:elevation", "x"}}}), HasSubstr("only a number or a name"));
    EXPECT_THAT(refusal({.changes = {{"without_tiles", "water"}}}), HasSubstr("not settings of the game"));
    EXPECT_THAT(refusal({.changes = {{"cliff_name", ""}}}), HasSubstr("set richness to 0"));
    EXPECT_THAT(refusal({.changes = {{"control:cole:size", "2"}}}), HasSubstr("have no control"));
}

TEST_F(FactorioCorpus, EveryExchangeStringIsWrittenAgainByteForByte) {
    std::size_t compared = 0;
    for (const std::string folder : {"exchange/", "world/exchange/"}) {
        for (const TableRow& row : read_table(file(folder + "index.tsv"))) {
            std::string text = read_text(file(folder + row.at("name") + ".txt"));
            std::erase_if(text, [](char c) { return c <= ' '; });
            EXPECT_EQ(encoded(decoded_json(text)), text) << row.at("name");
            ++compared;
        }
    }
    EXPECT_EQ(compared, 31 + 7);
}

TEST_F(FactorioCorpus, TheGamesOwnTableForAStringGivesThatStringsMap) {
    for (const std::string name :
         {"exchange/v2.1.14-default-seed123456", "exchange/starting-points-1-origin"}) {
        const nlohmann::json table = nlohmann::json::parse(read_text(file(name + ".game.json")));
        const Choices choices = choices_in(table.value("map_gen_settings", table).dump());
        EXPECT_THAT(choices.exchange->warnings, IsEmpty());
        EXPECT_EQ(settings_in_force(choices),
                  settings_in_force({.exchange = value_of(decode_exchange(read_text(file(name + ".txt"))))}));
    }
}

}  // namespace
}  // namespace urtext::testing
