#include "factorio/mods/mod_settings.hpp"

#include <cmath>
#include <map>

#include "core/reader.hpp"
#include "core/typed_text.hpp"
#include "core/work_budget.hpp"

namespace urtext::factorio {
namespace {

using Kind = Property::Kind;

std::string read_saved_text(Reader& reader, std::string_view field) {
    if (reader.read<std::uint8_t>(field) != 0) return {};
    std::uint32_t size = reader.read<std::uint8_t>(field);
    if (size == UINT8_MAX) size = reader.read<std::uint32_t>(field);
    return std::string(as_text(reader.take(size, field)));
}

Property read_node(Reader& reader, std::size_t depth, WorkBudget& values) {
    const Place place = at_byte(reader.offset());
    if (depth > limits::stage_depth)
        fail(ErrorCode::limit, place, "tables are nested more than {} deep", limits::stage_depth);
    values.spend(1, "values");
    const int type = reader.read<std::uint8_t>("a value's type");
    reader.take(1, "a value's type");
    switch (type) {
        case 0: return {};
        case 1: return {Kind::flag, reader.read<std::uint8_t>("a flag") != 0 ? 1.0 : 0.0};
        case 2: return {Kind::number, reader.read<double>("a number")};
        case 3: return {.kind = Kind::text, .text = read_saved_text(reader, "a string")};
        case 4:
        case 5: break;
        case 6: return {Kind::number, static_cast<double>(reader.read<std::int64_t>("a number"))};
        case 7: return {Kind::number, static_cast<double>(reader.read<std::uint64_t>("a number"))};
        default: malformed(place, "a value's type: found {}, expected 0 to 7", type);
    }
    Property table{type == 4 ? Kind::list : Kind::dictionary};
    for (auto left = reader.read<std::uint32_t>("a table's size"); left > 0; --left) {
        std::string name = read_saved_text(reader, "a member's name");
        table.members.push_back(read_node(reader, depth + 1, values));
        table.members.back().name = std::move(name);
    }
    return table;
}

bool is_allowed(const Property& value, std::string_view type, const Property& setting) {
    const std::vector<Property>& choices = setting["allowed_values"].members;
    if (!choices.empty())
        return std::ranges::any_of(choices,
                                   [&](const Property& one) { return !first_difference(one, value); });
    if (type == "bool-setting") return value.kind == Kind::flag;
    if (type == "color-setting") return value.kind == Kind::dictionary;
    if (type == "string-setting")
        return value.kind == Kind::text && (!value.text.empty() || setting["allow_blank"].is_true());
    const Property& least = setting["minimum_value"];
    const Property& most = setting["maximum_value"];
    return value.kind == Kind::number &&
           (type != "int-setting" || value.number == std::trunc(value.number)) &&
           (!least || value.number >= least.number) && (!most || value.number <= most.number);
}

// Whichever way it was written, a mod gets named parts from 0 to 1.
Property as_colour(const Property& given) {
    constexpr std::array names{"r", "g", "b", "a"};
    Property colour{Kind::dictionary};
    for (std::size_t i = 0; i < names.size(); ++i) {
        Property part =
            given.kind == Kind::list && i < given.members.size() ? given.members[i] : given[names[i]];
        colour.members.push_back({.kind = part.kind, .number = part.number, .name = names[i]});
    }
    const bool is_in_bytes = std::ranges::max(colour.members, {}, &Property::number).number > 1;
    for (Property& part : colour.members) {
        if (is_in_bytes) part.number /= 255;
        if (!part && part.name == "a") part.number = 1;
        part.kind = Kind::number;
    }
    return colour;
}

}  // namespace

Property read_mod_settings(Bytes bytes) {
    Reader reader(bytes);
    reader.take(4 * sizeof(std::uint16_t) + 1, "the game's version");
    WorkBudget values = WorkBudget::of(limits::stage_values);
    const Place place = at_byte(reader.offset());
    Property root = read_node(reader, 0, values);
    if (root.kind != Kind::dictionary)
        malformed(place, "found no dictionary, expected one of mods' settings");
    if (reader.remaining() > 0)
        malformed(at_byte(reader.offset()), "found {} more bytes, expected the end of the file",
                  reader.remaining());
    return root;
}

Property startup_settings(const Property& prototypes, const Property& saved, Warnings& warnings) {
    std::map<std::string_view, const Property*> chosen;
    for (const Property& setting : saved["startup"].members) chosen[setting.name] = &setting["value"];
    Property startup{Kind::dictionary};
    for (const char* const type :
         {"bool-setting", "int-setting", "double-setting", "string-setting", "color-setting"}) {
        for (const Property& setting : prototypes[type].members) {
            if (setting["setting_type"].text != "startup") continue;
            Property value = setting["default_value"];
            if (!value)
                fail(ErrorCode::fault, {}, "the setting {} has no default_value", quote(setting.name));
            const auto found = chosen.find(setting.name);
            if (setting["hidden"].is_true() && setting["forced_value"].kind == Kind::flag) {
                value = setting["forced_value"];
            } else if (found != chosen.end() && is_allowed(*found->second, type, setting)) {
                value = *found->second;
            } else if (found != chosen.end()) {
                warnings.push_back(
                    {Place{},
                     fmt::format("the setting {} does not allow {:.100}, so it has its default",
                                 quote(setting.name), json_of(*found->second)),
                     Code::flawed_file, setting.name});
            }
            if (std::string_view(type) == "color-setting") value = as_colour(value);
            value.name = "value";
            startup.members.push_back({.kind = Kind::dictionary, .members = {value}, .name = setting.name});
        }
    }
    std::ranges::stable_sort(startup.members, {}, &Property::name);
    return startup;
}

}  // namespace urtext::factorio
