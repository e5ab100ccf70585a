#pragma once

#include "urtext/report/record.hpp"
#include "urtext/xna/material.hpp"
#include "urtext/xna/monogame_effect.hpp"

namespace urtext::xna {

/// As XNA spells them.
std::string_view name_of(ParameterClass kind);
std::string_view name_of(ParameterType type);

Record to_record(const Effect& effect);
Record to_record(const MonoGameEffect& effect);
Record to_record(const Material& material);
/// Its name, or null.
Value name_or_null(const Reference& reference);

/// Each item as `convert` gives it.
List list_of(const auto& items, const auto& convert) {
    List list;
    list.reserve(std::size(items));
    for (const auto& item : items) list.emplace_back(convert(item));
    return list;
}

}  // namespace urtext::xna
