// Types as the text of a schema.
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "xna/content/schema.hpp"
#include "xna/readers/built_in.hpp"

namespace urtext::xna {
namespace {

class SchemaWriter {
public:
    explicit SchemaWriter(const KnownTypes& known) : known_(known) {
        for (const auto& [key, type] : known.types)
            last_parts_.insert(name_in_key(key).substr(key.find_last_of(".+") + 1));
        for (const auto& [reader, type] : known.readers) readers_.emplace(type, reader);
    }

    std::string all() && {
        for (const auto& entry : known_.types) add_with_bases(&entry);
        return std::move(text_);
    }

    std::string spelled(const TypeName& type, std::span<const std::string> parameters) const {
        std::vector<std::string> arguments;
        arguments.reserve(type.arguments.size());
        for (const TypeName& argument : type.arguments) arguments.push_back(spelled(argument, parameters));
        const std::string& name = type.name;
        if (name.starts_with('!') && !parameters.empty()) return parameters[parameter_number(name)];
        if (arguments.size() == 1 && (name == "bare" || name == "boxed")) return name + ' ' + arguments[0];
        if (arguments.size() == 1 && (name == "[]" || name == "[,]")) return arguments[0] + name;
        if (arguments.size() == 1 && name == "Nullable") return arguments[0] + '?';
        std::string word(to_csharp(name));
        if (word == name && is_built_in(name) && last_parts_.contains(name))
            word.insert(0, "Microsoft.Xna.Framework.");
        return arguments.empty() ? word : fmt::format("{}<{}>", word, fmt::join(arguments, ", "));
    }

private:
    using Entry = std::pair<const std::string, GameType>;

    void add_with_bases(const Entry* entry) {
        std::vector<const Entry*> chain;
        while (entry != nullptr && written_.insert(entry).second) {
            chain.push_back(entry);
            const std::optional<TypeName>& base = entry->second.base;
            const auto found =
                base ? known_.types.find(key_of(base->name, base->arguments.size())) : known_.types.end();
            entry = found == known_.types.end() ? nullptr : &*found;
        }
        for (; !chain.empty(); chain.pop_back()) add(name_in_key(chain.back()->first), chain.back()->second);
    }

    void add_enum(std::string_view name, const GameType& type) {
        text_ += fmt::format("enum {}", name);
        if (type.integer_type != "Int32") text_ += fmt::format(" : {}", to_csharp(type.integer_type));
        if (!type.constants.empty()) text_ += " {\n";
        for (const auto& [constant, value] : type.constants)
            text_ += fmt::format("    {} = {},\n", constant, value);
        text_ += type.constants.empty() ? "\n" : "}\n";
    }

    void add(std::string_view name, const GameType& type) {
        if (!type.integer_type.empty()) return add_enum(name, type);
        const bool is_extern = type.origin == GameType::Origin::external || type.read;
        if (!type.lack.empty()) text_ += fmt::format("# {}: {}.\n", name, type.lack);
        text_ += fmt::format("{}{} {}", is_extern ? "extern " : "", type.is_value ? "struct" : "class", name);
        if (!type.parameters.empty()) text_ += fmt::format("<{}>", fmt::join(type.parameters, ", "));
        if (type.base && !is_extern) text_ += " : " + spelled(*type.base, type.parameters);
        for (auto [reader, end] = readers_.equal_range(name); reader != end; ++reader)
            text_ += fmt::format(" reader {}", reader->second);
        text_ += is_extern ? "\n" : " {\n";
        if (is_extern) return;
        for (const SchemaMember& member : type.members)
            text_ += fmt::format("    {}{} {}\n", member.is_shared ? "shared " : "",
                                 spelled(member.type, type.parameters), member.name);
        text_ += "}\n";
    }

    const KnownTypes& known_;
    std::set<std::string_view> last_parts_;
    std::multimap<std::string_view, std::string_view> readers_;
    std::set<const Entry*> written_;
    std::string text_;
};

}  // namespace

std::string schema_text(const KnownTypes& known) {
    return SchemaWriter(known).all();
}

std::string spelled(const TypeName& type) {
    static const KnownTypes none;
    return SchemaWriter(none).spelled(type, {});
}

}  // namespace urtext::xna
