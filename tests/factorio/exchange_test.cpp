#include <nlohmann/json.hpp>

#include "core/hash.hpp"
#include "factorio/support.hpp"
#include "support/binary.hpp"
#include "support/exchange_builder.hpp"

namespace urtext::testing {
namespace {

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
    const std::vector<TableRow> index = read_table(file("exchange/index.tsv"));
    ASSERT_EQ(index.size(), 31);
    for (const TableRow& row : index) {
        const std::string name = "exchange/" + row.at("name");
        const Exchange exchange = value_of(decode_exchange(read_text(file(name + ".txt"))));
        EXPECT_EQ(nlohmann::json::parse(to_json(exchange.fields)),
                  nlohmann::json::parse(read_text(file(name + ".json"))))
            << name;
        EXPECT_EQ(
            error_of(stock().settings("nauvis", exchange)).find("another generator") != std::string::npos,
            row.at("version").starts_with("1."));
    }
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
