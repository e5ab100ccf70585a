#include "xna/content/type_name.hpp"

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "urtext/core/text.hpp"
#include "xna/content/schema.hpp"
#include "xna/readers/built_in.hpp"

namespace urtext::xna {
namespace {

constexpr std::string_view global_prefix = "global.";

class TypeNameParser {
public:
    TypeNameParser(std::string_view text, const Place& place, std::vector<std::string>& assemblies)
        : text_(text), rest_(text), place_(place), assemblies_(assemblies) {}

    /// With its assembly, up to a closing bracket or the end.
    TypeName parse_qualified(std::size_t depth) {
        TypeName type = parse(depth);
        if (accept(',')) {
            const std::string_view assembly = rest_.substr(0, rest_.find_first_of(",]"));
            assemblies_.emplace_back(
                assembly.substr(std::min(assembly.find_first_not_of(' '), assembly.size())));
        }
        skip_to_bracket();
        return type;
    }

private:
    TypeName parse(std::size_t depth) {
        TypeName type{std::string(rest_.substr(0, rest_.find_first_of("[],")))};
        rest_.remove_prefix(type.name.size());
        type.name.erase(0, type.name.find_first_not_of(' '));
        while (accept('[')) {
            if (++depth > limits::object_depth)
                fail(ErrorCode::limit, place_, "a type's name has more than {} levels", limits::object_depth);
            if (rest_.starts_with(']') || rest_.starts_with(',')) {
                type = {rest_.starts_with(']') ? "[]" : "[,]", {std::move(type)}};
                skip_to_bracket();
            } else {
                parse_arguments(type, depth);
            }
            expect_bracket();
        }
        return type;
    }

    // An argument that names its assembly has brackets of its own.
    void parse_arguments(TypeName& type, std::size_t depth) {
        do {
            const bool has_assembly = accept('[');
            type.arguments.push_back(has_assembly ? parse_qualified(depth) : parse(depth));
            if (has_assembly) expect_bracket();
        } while (accept(','));
    }

    bool accept(char sign) {
        const bool found = rest_.starts_with(sign);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    void skip_to_bracket() { rest_.remove_prefix(std::min(rest_.find(']'), rest_.size())); }

    void expect_bracket() {
        if (!accept(']')) malformed(place_, "the type's name {} lacks a closing bracket", quote(text_));
    }

    std::string_view text_;
    std::string_view rest_;
    const Place& place_;
    std::vector<std::string>& assemblies_;
};

TypeName substituted_within(const TypeName& type, const std::vector<TypeName>& arguments, std::size_t depth,
                            std::size_t& size) {
    if (type.name.starts_with('!') && !arguments.empty()) {
        const std::size_t number = parameter_number(type.name);
        if (number < arguments.size()) return substituted_within(arguments[number], {}, depth, size);
    }
    size += type.name.size() + 1;
    if (size > limits::type_name_bytes || depth > limits::object_depth)
        fail(ErrorCode::limit, {}, "a generic type's name grows past {} bytes or {} levels",
             limits::type_name_bytes, limits::object_depth);
    TypeName made{type.name};
    for (const TypeName& argument : type.arguments)
        made.arguments.push_back(substituted_within(argument, arguments, depth + 1, size));
    return made;
}

}  // namespace

std::string TypeName::text() const {
    if (name.starts_with('[') && arguments.size() == 1) return arguments[0].text() + name;
    std::string all = name;
    for (const TypeName& argument : arguments)
        all.append(&argument == arguments.data() ? "[" : ",").append(argument.text());
    return arguments.empty() ? all : all + ']';
}

TypeName parse_type_name(std::string_view text, const Place& place, std::vector<std::string>& assemblies) {
    return TypeNameParser(text, place, assemblies).parse_qualified(0);
}

std::size_t parameter_number(std::string_view name) {
    return static_cast<std::size_t>(parse_integer(name.substr(1)).value_or(-1));
}

bool is_of_framework(std::string_view name) {
    return name.starts_with("System.") || name.starts_with("Microsoft.Xna.Framework.");
}

std::string shortened(std::string_view name) {
    std::string plain;
    bool is_in_count = false;
    for (const char c : is_of_framework(name) ? name.substr(name.rfind('.') + 1) : name) {
        is_in_count = c == '`' || (is_in_count && c != '+');
        if (!is_in_count) plain += c;
    }
    const bool is_taken =
        is_built_in(plain) || from_csharp(plain) != plain || plain == "public" || plain == "shared";
    return is_taken && !is_of_framework(name) && !name.starts_with('[') ? std::string(global_prefix) + plain
                                                                        : plain;
}

TypeName shortened(const TypeName& type) {
    TypeName result{shortened(type.name)};
    for (const TypeName& argument : type.arguments) result.arguments.push_back(shortened(argument));
    return result;
}

std::string_view without_global(std::string_view name) {
    return name.substr(name.starts_with(global_prefix) ? global_prefix.size() : 0);
}

TypeName substituted(const TypeName& type, const std::vector<TypeName>& arguments) {
    std::size_t size = 0;
    return substituted_within(type, arguments, 0, size);
}

}  // namespace urtext::xna
