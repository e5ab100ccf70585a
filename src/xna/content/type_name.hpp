#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/error.hpp"

namespace urtext::xna {

/// A .NET type's name without its assembly. An array is named "[]", or with more dimensions "[,]", and has
/// its element as its argument. A generic type's parameters are named "!0", "!1" and so on.
struct TypeName {
    std::string name;
    std::vector<TypeName> arguments = {};

    std::string text() const;
};

/// Adds to `assemblies` the names of those that it mentions. Throws a Failure at `place`.
TypeName parse_type_name(std::string_view text, const Place& place, std::vector<std::string>& assemblies);

/// 0 for "!0". The greatest number for a name that is no such thing.
std::size_t parameter_number(std::string_view name);

/// Whether .NET or XNA has it, by its full name.
bool is_of_framework(std::string_view name);

/// A full name as a schema spells it: .NET's and XNA's own types without their namespace, and no count of
/// arguments. A game's type that has no namespace, and would be taken for another, is put in "global".
std::string shortened(std::string_view name);
TypeName shortened(const TypeName& type);
std::string_view without_global(std::string_view name);

/// `type` with `arguments` in place of its parameters. Throws a Failure if that grows past the limit.
TypeName substituted(const TypeName& type, const std::vector<TypeName>& arguments);

}  // namespace urtext::xna
