#pragma once

#include "quake3/dialects.hpp"
#include "urtext/core/array.hpp"
#include "urtext/quake3/material_index.hpp"

namespace urtext::quake3 {

/// One scripts/*.shader, with its braces matched.
struct MaterialScript {
    struct Body {
        Range text;  ///< From its opening brace to its closing one.
        std::uint32_t name_line = 0;
        std::uint32_t line = 0;
    };

    Names names;
    Array<Body> bodies;
    Blob text;

    std::string_view body(std::size_t index) const {
        return text.text().substr(bodies[index].text.first, bodies[index].text.count);
    }
};

/// Throws a Failure.
MaterialScript split_script(const Blob& content, const DialectRules& rules);
MaterialDefinition definition_in(const MaterialScript& script, std::size_t index, const FoundFile& file);
bool is_valid(const MaterialScript& script);
Warning ignoring_script(const Error& reason);

/// The .shader of that name, or the file that is read in its place.
std::string script_read_for(const SearchPath& files, std::string_view name, const DialectRules& rules);
/// The scripts in search order, so that the first definition of a name wins.
std::vector<std::string> script_names(const SearchPath& files, const DialectRules& rules, Warnings& warnings);

/// Strips the extension. Only a slash separates folders here, and a backslash does not.
std::string_view without_extension(std::string_view name);

}  // namespace urtext::quake3
