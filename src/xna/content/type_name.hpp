#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/error.hpp"

namespace urtext::xna {

/// A .NET type's name without its assembly. An array is named "[]", and has its element as its argument.
struct TypeName {
    std::string name;
    std::vector<TypeName> arguments = {};

    std::string text() const;
};

/// Throws a Failure at `place`.
TypeName parse_type_name(std::string_view text, const Place& place);

/// As a schema spells it: .NET's and XNA's own types without their namespace, and no count of arguments.
TypeName shortened(const TypeName& type);

}  // namespace urtext::xna
