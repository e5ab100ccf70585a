#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/ascii.hpp"
#include "core/slashed_names.hpp"

namespace urtext {

constexpr char fold_character(char c) {
    return c == '\\' || c == ':' ? '/' : to_lower(c);
}

/// The form in which archives compare names: lower case, with `\` and `:` as `/`.
std::string fold_name(std::string_view name);

/// False for what the engines refuse to open: a name with ".." or "::".
bool is_safe_name(std::string_view name);

/// What lies between the slashes, without the empty parts.
std::vector<std::string_view> parts_of(std::string_view name);

/// `extension` has its dot, or is empty.
std::string with_extension(std::string_view name, std::string_view extension);

/// `extensions` are between spaces, as in ".wav .ogg". Case is ignored.
bool has_extension_among(std::string_view name, std::string_view extensions);

/// Whether it is absolute or starts with "./" or "../". Only such a word is a path where a name in a game may
/// stand.
bool is_spelled_as_path(std::string_view word);

/// Whether `name`, or a folder that it lies in, matches `glob` (see SearchPath::list). Both must be folded.
bool matches_glob(std::string_view glob, std::string_view name);

/// Whether macOS or Windows put the file there unasked. macOS's have the extensions of real ones.
bool is_litter(std::string_view name);

}  // namespace urtext
