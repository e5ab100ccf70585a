#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/ascii.hpp"
#include "urtext/idtech4/dialects.hpp"

namespace urtext::idtech4 {

/// The engine's key for a declaration: lower case, forward slashes, and nothing from the last dot on.
inline std::string declaration_name(std::string_view name) {
    if (name.empty()) return "_emptyname";
    std::string plain = lower_case(name.substr(0, name.rfind('.')));
    std::ranges::replace(plain, '\\', '/');
    return plain;
}

/// Unlike declaration_name(), leaves a dot in a folder's name alone.
inline std::string_view without_extension(std::string_view name) {
    const std::size_t dot = name.find_last_of("./\\");
    return dot != std::string_view::npos && name[dot] == '.' ? name.substr(0, dot) : name;
}

/// Such as "_white" and "_currentRender".
inline bool is_built_in_image(std::string_view name) {
    return name.starts_with('_') && name.find('/') == std::string_view::npos;
}

inline std::string with_extension(std::string_view name, std::string_view extension) {
    return std::string(without_extension(name)).append(extension);
}

inline bool has_extension(std::string_view name) {
    return without_extension(name).size() != name.size();
}

/// An animation's name may end in a number: "idle2" is one of the "idle" that the game chooses among.
inline std::string_view without_number(std::string_view animation) {
    return animation.substr(0, animation.find_last_not_of("0123456789") + 1);
}

/// The files that may supply an image, in the engine's order, but for its precompressed copies.
std::vector<std::string> source_spellings(std::string_view name, Dialect dialect);

/// Those copies. There may be none.
std::vector<std::string> precompressed_spellings(std::string_view name, Dialect dialect);

/// What the engine calls an image or an image program: its text without any ".tga".
std::string image_name(std::string_view program);

/// Where Doom 3 and its descendants keep the copy of either.
std::string precompressed_name(std::string_view program, const DialectRules& rules);

inline std::vector<std::string> followed_by(std::vector<std::string> first,
                                            const std::vector<std::string>& rest) {
    first.insert(first.end(), rest.begin(), rest.end());
    return first;
}

}  // namespace urtext::idtech4
