#include "xna/content/type_name.hpp"

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/typed_text.hpp"

namespace urtext::xna {
namespace {

class TypeNameParser {
public:
    TypeNameParser(std::string_view text, const Place& place) : text_(text), rest_(text), place_(place) {}

    TypeName parse(std::size_t depth) {
        TypeName type{std::string(rest_.substr(0, rest_.find_first_of("[],")))};
        rest_.remove_prefix(type.name.size());
        type.name.erase(0, type.name.find_first_not_of(' '));
        while (accept('[')) {
            if (++depth > limits::object_depth)
                fail(ErrorCode::limit, place_, "a type's name has more than {} levels", limits::object_depth);
            if (rest_.starts_with(']') || rest_.starts_with(',')) {
                skip_to_bracket();
                type = {"[]", {std::move(type)}};
            } else {
                parse_arguments(type, depth);
            }
            expect_bracket();
        }
        return type;
    }

private:
    // An argument that names its assembly has brackets of its own.
    void parse_arguments(TypeName& type, std::size_t depth) {
        do {
            const bool has_assembly = accept('[');
            type.arguments.push_back(parse(depth));
            if (!has_assembly) continue;
            skip_to_bracket();
            expect_bracket();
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
};

}  // namespace

std::string TypeName::text() const {
    if (name == "[]" && arguments.size() == 1) return arguments[0].text() + name;
    std::string all = name;
    for (const TypeName& argument : arguments)
        all.append(&argument == arguments.data() ? "[" : ",").append(argument.text());
    return arguments.empty() ? all : all + ']';
}

TypeName parse_type_name(std::string_view text, const Place& place) {
    return TypeNameParser(text, place).parse(0);
}

TypeName shortened(const TypeName& type) {
    const bool is_built_in =
        type.name.starts_with("System.") || type.name.starts_with("Microsoft.Xna.Framework.");
    const std::string name = type.name.substr(0, type.name.find('`'));
    TypeName result{is_built_in ? name.substr(name.rfind('.') + 1) : name};
    for (const TypeName& argument : type.arguments) result.arguments.push_back(shortened(argument));
    return result;
}

}  // namespace urtext::xna
