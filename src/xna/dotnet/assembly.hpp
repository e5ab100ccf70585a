// What a .NET assembly declares, as far as the content pipeline asks.
#pragma once

#include <optional>

#include "xna/content/schema.hpp"

namespace urtext::xna {

/// A type where it is used. Its name is as in a TypeName, but in full: "System.Collections.Generic.List`1".
struct TypeUse {
    std::string name;
    bool is_value = false;
    std::vector<TypeUse> arguments = {};
};

/// A field or a readable property of an instance, but for indexers and overrides.
struct DeclaredMember {
    std::string name;
    TypeUse type;
    bool is_field = false;
    bool is_public = false;  ///< Of a property, its getter.
    bool can_write = false;
    bool has_hidden_setter = false;
    bool is_ignored = false;  ///< ContentSerializerIgnore
    bool is_marked = false;   ///< ContentSerializer
    bool is_shared = false;
};

struct DeclaredType {
    std::string name;
    bool is_interface = false;
    bool is_abstract = false;
    bool is_sealed = false;
    /// Whether, as a reader, it overrides CanDeserializeIntoExistingObject.
    bool fills_existing_objects = false;
    std::optional<TypeUse> base = {};
    std::vector<std::string> parameters = {};
    std::vector<DeclaredMember> members = {};  ///< Properties, then fields, each as declared.
    std::vector<EnumConstant> constants = {};
};

struct Assembly {
    std::string name;
    std::vector<std::string> references = {};
    std::vector<DeclaredType> types = {};
};

/// `name` is for messages.
[[nodiscard]] Result<Assembly> parse_assembly(const Blob& file, std::string_view name);

}  // namespace urtext::xna
