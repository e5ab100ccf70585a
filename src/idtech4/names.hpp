#pragma once

#include <string>
#include <string_view>

#include "core/ascii.hpp"

namespace urtext::idtech4 {

/// Under which the engine files a declaration: lower case, forward slashes, and nothing from the last dot on.
inline std::string declaration_name(std::string_view name) {
    if (name.empty()) return "_emptyname";
    std::string plain = lower_case(name.substr(0, name.rfind('.')));
    std::ranges::replace(plain, '\\', '/');
    return plain;
}

/// Unlike that, leaves a dot in a folder's name alone.
inline std::string_view without_extension(std::string_view name) {
    const std::size_t dot = name.find_last_of("./\\");
    return dot != std::string_view::npos && name[dot] == '.' ? name.substr(0, dot) : name;
}

/// Such as "_white" and "_currentRender".
inline bool is_built_in_image(std::string_view name) {
    return name.starts_with('_') && name.find('/') == std::string_view::npos;
}

}  // namespace urtext::idtech4
