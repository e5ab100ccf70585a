// The language of schemas, which is as near to C# as makes sense, so that a decompiled class needs few
// changes.
#include "xna/content/schema.hpp"

#include <algorithm>
#include <set>

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "urtext/core/text.hpp"
#include "xna/readers/built_in.hpp"

namespace urtext::xna {
namespace {

constexpr std::string_view schema_signs = "{}<>[],:;?";

constexpr auto csharp_names =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"bool", "Boolean"},
                                                                  {"byte", "Byte"},
                                                                  {"sbyte", "SByte"},
                                                                  {"char", "Char"},
                                                                  {"short", "Int16"},
                                                                  {"ushort", "UInt16"},
                                                                  {"int", "Int32"},
                                                                  {"uint", "UInt32"},
                                                                  {"long", "Int64"},
                                                                  {"ulong", "UInt64"},
                                                                  {"float", "Single"},
                                                                  {"double", "Double"},
                                                                  {"decimal", "Decimal"},
                                                                  {"string", "String"},
                                                                  {"object", "Object"}});

// Splits a schema into tokens, each with its line number. The last token is empty.
std::vector<Line> schema_words(std::string_view text) {
    std::vector<Line> words;
    std::uint64_t last_line = 1;
    for (auto [number, rest] : split_lines(text)) {
        last_line = number;
        rest = rest.substr(0, std::min(rest.find('#'), rest.find("//")));
        while (!rest.empty()) {
            const std::size_t size =
                std::max<std::size_t>(std::min(rest.find_first_of(" \t{}<>[],:;?"), rest.size()), 1);
            if (rest[0] != ' ' && rest[0] != '\t') words.push_back({number, rest.substr(0, size)});
            rest.remove_prefix(size);
        }
    }
    words.push_back({last_line, {}});
    return words;
}

/// As C# counts them, where each is a name with or without a plain number. Otherwise none.
std::vector<EnumConstant> enum_constants(std::span<const Line> words) {
    std::string text;
    for (const Line& word : words) text += word.text;
    std::vector<EnumConstant> constants;
    for (const std::string_view constant : split_list(text)) {
        const std::size_t sign = constant.find('=');
        std::optional<std::int64_t> value = 0;
        if (!constants.empty())
            value = static_cast<std::int64_t>(static_cast<std::uint64_t>(constants.back().value) + 1);
        if (sign != std::string_view::npos) value = parse_integer(constant.substr(sign + 1));
        if (!value || !is_schema_word(constant.substr(0, sign))) return {};
        constants.push_back({std::string(constant.substr(0, sign)), *value});
    }
    return constants;
}

class SchemaParser {
public:
    SchemaParser(std::string_view text, const KnownTypes& known) : words_(schema_words(text)) {
        for (const auto& [key, type] : known.types)
            declare(std::string(name_in_key(key)), type.parameters.size(), false);
        // A member may be of a type that is declared further down.
        for (std::size_t i = 0; i + 2 < words_.size(); ++i) {
            if (words_[i].text != "class" && words_[i].text != "struct" && words_[i].text != "enum") continue;
            std::size_t parameters = words_[i + 2].text == "<" ? 1 : 0;
            while (parameters > 0 && i + 2 * parameters + 2 < words_.size() &&
                   words_[i + 2 * parameters + 2].text == ",")
                ++parameters;
            declare(declared_name(words_[i + 1].text), parameters, true);
        }
    }

    void parse(KnownTypes& known, GameType::Origin origin) {
        while (!peek().empty()) {
            accept("public");
            const bool is_extern = accept("extern");
            if (peek() != "class" && peek() != "struct" && (peek() != "enum" || is_extern))
                unexpected(is_extern ? "class or struct" : "class, struct or enum");
            const std::string_view kind = words_[next_++].text;
            const std::string name = declared_name(take_name("the type's full name"));
            GameType type{kind != "class", is_extern ? GameType::Origin::external : origin};
            kind == "enum" ? parse_enum(type) : parse_class(name, type, known);
            std::string key = key_of(name, type.parameters.size());
            if (!is_extern || !known.types.contains(key)) known.types[std::move(key)] = std::move(type);
            parameters_.clear();
            accept(";");
        }
    }

    TypeName parse_type(std::size_t depth = 0) {
        const Place start = place();
        for (const char* const manner : {"bare", "boxed"}) {
            if (depth < limits::object_depth && accept(manner)) return {manner, {parse_type(depth + 1)}};
        }
        TypeName type{resolved(take_name("a type"), start)};
        const auto deepen = [&] {
            if (++depth > limits::object_depth)
                fail(ErrorCode::limit, start, "a type has more than {} levels", limits::object_depth);
        };
        if (accept("<")) {
            deepen();
            do {
                type.arguments.push_back(parse_type(depth));
            } while (accept(","));
            expect(">");
        }
        check_argument_count(type, start);
        for (; peek() == "?" || peek() == "["; deepen()) type = {take_suffix(), {std::move(type)}};
        return type;
    }

    void expect_end() const {
        if (!peek().empty()) unexpected("the end of the type");
    }

private:
    std::string_view peek() const { return words_[next_].text; }
    Place place() const { return at_line(words_[next_].number); }

    [[noreturn]] void unexpected(std::string_view expected) const {
        malformed(place(), "found {}, expected {}", peek().empty() ? "the end of the schema" : quote(peek()),
                  expected);
    }

    bool accept(std::string_view word) {
        const bool found = peek() == word;
        next_ += found ? 1 : 0;
        return found;
    }

    void expect(std::string_view word) {
        if (!accept(word)) unexpected(quote(word));
    }

    std::string_view take_name(std::string_view meaning) {
        if (peek().empty() || peek()[0] == '!' || schema_signs.find(peek()[0]) != std::string_view::npos)
            unexpected(meaning);
        return words_[next_++].text;
    }

    std::string take_suffix() {
        if (accept("?")) return "Nullable";
        expect("[");
        const bool has_more_dimensions = peek() == ",";
        while (accept(",")) {
        }
        expect("]");
        return has_more_dimensions ? "[,]" : "[]";
    }

    void check_argument_count(const TypeName& type, const Place& place) const {
        const auto declared = parameter_counts_.find(type.name);
        const std::set<std::size_t> counts =
            declared != parameter_counts_.end() ? declared->second : std::set{argument_count(type.name)};
        if (type.name != "ExternalReference" && !counts.contains(type.arguments.size()))
            malformed(place, "types in angle brackets after {}: found {}, expected {}", type.name,
                      type.arguments.size(), *counts.rbegin());
    }

    static std::string declared_name(std::string_view word) {
        return is_of_framework(word) ? std::string(word) : shortened(word);
    }

    // A type may be named without its namespace if that is unambiguous. This schema's own types win.
    void declare(const std::string& name, std::size_t parameters, bool is_own) {
        parameter_counts_[name].insert(parameters);
        full_names_[name] = {name, is_own};
        const std::string last_part = name.substr(name.find_last_of(".+") + 1);
        const auto [entry, is_new] = full_names_.try_emplace(last_part, name, is_own);
        auto& [other, other_is_own] = entry->second;
        if (is_new || other == last_part) return;
        other = other != name && is_own == other_is_own ? "" : name;
        other_is_own = is_own;
    }

    std::string resolved(std::string_view word, const Place& place) const {
        if (const auto parameter = parameters_.find(word); parameter != parameters_.end())
            return fmt::format("!{}", parameter->second);
        if (from_csharp(word) != word) return std::string(from_csharp(word));
        if (const auto declared = full_names_.find(word); declared != full_names_.end()) {
            if (declared->second.first.empty())
                malformed(place, "several types end in {}; give its full name", quote(word));
            return declared->second.first;
        }
        std::string name = is_of_framework(word) ? shortened(word) : std::string(word);
        if (!is_built_in(name))
            malformed(
                place,
                "no type is named {}; declare it as a class, struct or enum, or for a class write object",
                quote(word));
        return name;
    }

    void parse_enum(GameType& type) {
        const Place start = place();
        type.integer_type = accept(":") ? parse_type().name : "Int32";
        if (!is_integer(type.integer_type))
            malformed(start, "an enum's type: found {}, expected an integer", quote(type.integer_type));
        if (!accept("{")) return;
        const std::size_t first = next_;
        for (; !accept("}"); ++next_) {
            if (peek().empty()) unexpected("\"}\"");
        }
        type.constants = enum_constants(std::span(words_).subspan(first, next_ - 1 - first));
    }

    /// Gives the names of the members that it inherits.
    std::set<std::string_view> parse_base(const std::string& name, GameType& type, const KnownTypes& known) {
        const Place start = place();
        type.base = parse_type();
        std::set<std::string_view> names;
        std::size_t depth = 0;
        for (const GameType* derived = &type; derived->base;) {
            const auto base = known.types.find(key_of(derived->base->name, derived->base->arguments.size()));
            if (base == known.types.end() || base->second.is_value)
                malformed(start, "the base of {} must be a class that is declared above it", name);
            derived = &base->second;
            inherited_count_ += derived->members.size();
            if (++depth > limits::object_depth || inherited_count_ > limits::type_members)
                fail(ErrorCode::limit, start,
                     "classes inherit from more than {} bases, or more than {} members in all",
                     limits::object_depth, limits::type_members);
            for (const SchemaMember& member : derived->members) names.insert(member.name);
        }
        return names;
    }

    void parse_class(const std::string& name, GameType& type, KnownTypes& known) {
        if (accept("<")) {
            do {
                parameters_.emplace(take_name("a parameter's name"), type.parameters.size());
                type.parameters.emplace_back(words_[next_ - 1].text);
            } while (accept(","));
            expect(">");
        }
        const bool is_extern = type.origin == GameType::Origin::external;
        std::set<std::string_view> names;
        if (!is_extern && accept(":")) names = parse_base(name, type, known);
        while (accept("reader")) known.readers[std::string(take_name("the reader's full name"))] = name;
        if (is_extern) return;
        expect("{");
        while (!accept("}")) {
            accept("public");
            SchemaMember member{.is_shared = accept("shared")};
            member.type = parse_type();
            do {
                const std::string_view word = take_name("the member's name");
                if (!names.insert(word).second)
                    malformed(at_line(words_[next_ - 1].number), "{} has two members named {}", name,
                              quote(word));
                member.name = word;
                type.members.push_back(member);
            } while (accept(","));
            accept(";");
        }
    }

    std::vector<Line> words_;
    std::size_t next_ = 0;
    std::map<std::string, std::pair<std::string, bool>, std::less<>> full_names_;
    std::map<std::string, std::set<std::size_t>, std::less<>> parameter_counts_;
    /// Of the type that is being declared.
    std::map<std::string_view, std::size_t> parameters_;
    std::uint64_t inherited_count_ = 0;
};

}  // namespace

std::string key_of(std::string_view name, std::size_t parameters) {
    return parameters == 0 ? std::string(name) : fmt::format("{}`{}", name, parameters);
}

bool is_schema_word(std::string_view word) {
    const auto is_foreign = [](char c) {
        return static_cast<unsigned char>(c) <= ' ' ||
               std::string_view("#/=!$\x7f").find(c) != std::string_view::npos ||
               schema_signs.find(c) != std::string_view::npos;
    };
    return !word.empty() && word.size() <= limits::type_name_bytes &&
           std::ranges::none_of(word, is_foreign) && printable(word) == word;
}

std::string_view from_csharp(std::string_view word) {
    const auto row = std::ranges::find(csharp_names, word, [](const auto& names) { return names.first; });
    return row == csharp_names.end() ? word : row->second;
}

std::string_view to_csharp(std::string_view name) {
    const auto row = std::ranges::find(csharp_names, name, [](const auto& names) { return names.second; });
    return row == csharp_names.end() ? name : row->first;
}

void parse_schema(std::string_view text, KnownTypes& known, GameType::Origin origin) {
    SchemaParser(text, known).parse(known, origin);
}

TypeName read_schema_type(std::string_view text, const KnownTypes& known) {
    SchemaParser parser(text, known);
    TypeName type = parser.parse_type();
    parser.expect_end();
    return type;
}

}  // namespace urtext::xna
