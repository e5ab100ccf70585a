// mod-settings.dat, and which of its values a setting allows.
#include <gmock/gmock.h>

#include "core/failure.hpp"
#include "factorio/mods/mod_settings.hpp"
#include "support/binary.hpp"
#include "support/results.hpp"

namespace urtext::testing {
namespace {

using factorio::Property;
using PropertyKind = Property::Kind;

Property number_property(double value) {
    return {PropertyKind::number, value};
}

Property text_property(const std::string& text) {
    return {.kind = PropertyKind::text, .text = text};
}

Property table_property(const std::vector<std::pair<std::string, Property>>& members) {
    Property table{PropertyKind::dictionary};
    for (const auto& [name, value] : members) table.members.emplace_back(value).name = name;
    return table;
}

/// What the mods see of a setting whose default is 5. `warnings` tells whether `saved` was refused.
Property seen_value(const std::string& type, std::vector<std::pair<std::string, Property>> fields,
                    const Property& saved, Warnings& warnings) {
    fields.insert(fields.end(),
                  {{"setting_type", text_property("startup")}, {"default_value", number_property(5)}});
    const Property prototypes =
        table_property({{type + "-setting", table_property({{"it", table_property(fields)}})}});
    const Property file =
        table_property({{"startup", table_property({{"it", table_property({{"value", saved}})}})}});
    return startup_settings(prototypes, file, warnings)["it"]["value"];
}

TEST(ModSettings, ASavedValueMustSuitItsSetting) {
    const Property yes{PropertyKind::flag, 1};
    const std::vector<std::pair<std::string, Property>> range{{"minimum_value", number_property(2)},
                                                              {"maximum_value", number_property(8)}};
    const std::vector<std::tuple<std::string, std::vector<std::pair<std::string, Property>>, Property, bool>>
        cases{{"bool", {}, yes, true},
              {"bool", {{"hidden", yes}}, yes, true},
              {"bool", {}, number_property(1), false},
              {"string", {}, text_property("a"), true},
              {"string", {}, text_property(""), false},
              {"string", {{"allow_blank", yes}}, text_property(""), true},
              {"string", {}, yes, false},
              {"int", {}, text_property("3"), false},
              {"int", {}, number_property(2.5), false},
              {"double", range, number_property(2.5), true},
              {"int", range, number_property(8), true},
              {"int", range, number_property(1), false},
              {"int", range, number_property(9), false}};
    for (const auto& [type, fields, saved, is_allowed] : cases) {
        Warnings warnings;
        EXPECT_EQ(json_of(seen_value(type, fields, saved, warnings)),
                  json_of(is_allowed ? saved : number_property(5)));
        EXPECT_EQ(warnings.size(), is_allowed ? 0U : 1U) << type << ' ' << json_of(saved);
    }
}

TEST(ModSettings, AColourHasFourPartsFrom0To1) {
    Warnings warnings;
    const Property colour = seen_value("color", {}, table_property({{"g", number_property(0.5)}}), warnings);
    EXPECT_EQ(std::tuple(colour["r"].number, colour["g"].number, colour["a"].number), std::tuple(0, 0.5, 1));
    EXPECT_EQ(text_of(warnings), "");
}

TEST(ModSettings, TheFileHasListsAndWholeNumbersButNoEndlessDepth) {
    const auto read = [](const std::string& value) {
        std::string file(9, '\0');
        append(file, '\5', '\0', 1, '\0', '\1', 'a');
        file += value;
        return guarded({}, [&] { return factorio::read_mod_settings(as_bytes(file))["a"]; });
    };
    std::string list_of_one;
    std::string whole_number;
    append(list_of_one, '\4', '\0', 1, '\1');
    append(whole_number, '\7', '\0', std::uint64_t{1} << 63);
    const Property list = value_of(read(list_of_one + whole_number));
    EXPECT_EQ(list.kind, PropertyKind::list);
    EXPECT_EQ(list.members.at(0).number, 0x1p63);
    std::string deep;
    for (int i = 0; i < 1000; ++i) deep += list_of_one;
    EXPECT_THAT(error_of(read(deep)), ::testing::HasSubstr("nested more than"));
}

}  // namespace
}  // namespace urtext::testing
