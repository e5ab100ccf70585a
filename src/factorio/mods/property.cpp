#include "factorio/mods/property.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "report/json_writer.hpp"

namespace urtext::factorio {
namespace {

void write_property(const Property& property, JsonWriter& writer) {
    using enum Property::Kind;
    switch (property.kind) {
        case nothing: return writer.add({});
        case flag: return writer.add(property.is_true());
        case number:
            return writer.add(std::isnan(property.number) ? Value()
                                                          : std::clamp(property.number, -1e308, 1e308));
        case text: return writer.add(property.text);
        case list:
        case dictionary: break;
    }
    writer.open(property.kind == list ? ValueSink::Shape::list : ValueSink::Shape::record);
    for (const Property& member : property.members) {
        if (property.kind == dictionary) writer.name(member.name);
        write_property(member, writer);
    }
    writer.close();
}

}  // namespace

const Property& Property::operator[](std::string_view member) const {
    static const Property absent;
    const auto found = std::ranges::find(members, member, &Property::name);
    return found == members.end() ? absent : *found;
}

Property* Property::find(std::string_view member) {
    const auto found = std::ranges::find(members, member, &Property::name);
    return found == members.end() ? nullptr : &*found;
}

void sort_members(Property& property) {
    if (property.kind == Property::Kind::dictionary)
        std::ranges::stable_sort(property.members, {}, &Property::name);
    std::ranges::for_each(property.members, sort_members);
}

std::optional<std::string> first_difference(const Property& one, const Property& other) {
    const bool is_same_number =
        one.number == other.number || (std::isnan(one.number) && std::isnan(other.number));
    if (one.kind != other.kind || !is_same_number || one.text != other.text) return "";
    for (std::size_t i = 0; i < std::max(one.members.size(), other.members.size()); ++i) {
        const Property* const left = i < one.members.size() ? &one.members[i] : nullptr;
        const Property* const right = i < other.members.size() ? &other.members[i] : nullptr;
        const bool is_pair = left != nullptr && right != nullptr && left->name == right->name;
        const auto rest = is_pair ? first_difference(*left, *right) : "";
        if (!rest) continue;
        if (one.kind == Property::Kind::list) return fmt::format("[{}]{}", i + 1, *rest);
        const bool is_left_first = right == nullptr || (left != nullptr && left->name < right->name);
        return fmt::format(".{}{}", (is_left_first ? left : right)->name, *rest);
    }
    return std::nullopt;
}

std::string json_of(const Property& property) {
    JsonWriter writer;
    write_property(property, writer);
    return std::move(writer).finish();
}

}  // namespace urtext::factorio
