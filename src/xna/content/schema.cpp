// The language of schemas, which is as near to C# as makes sense, so that a decompiled class needs few
// changes.
#include "xna/content/schema.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/typed_text.hpp"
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

class SchemaParser {
public:
    SchemaParser(std::string_view text, const GameTypes::Known& known) : words_(schema_words(text)) {
        for (const auto& [name, type] : known.types) declare(name, false);
        // A member may be of a type that is declared further down.
        for (std::size_t i = 0; i + 1 < words_.size(); ++i) {
            if (words_[i].text == "class" || words_[i].text == "struct" || words_[i].text == "enum")
                declare(std::string(words_[i + 1].text), true);
        }
    }

    void parse(GameTypes::Known& known) {
        while (!peek().empty()) {
            accept("public");
            if (peek() != "class" && peek() != "struct" && peek() != "enum")
                unexpected("class, struct or enum");
            const std::string_view kind = words_[next_++].text;
            const std::string name(take_name("the type's full name"));
            known.types[name] = kind == "enum" ? parse_enum() : parse_class(name, kind == "struct", known);
            accept(";");
        }
    }

    TypeName parse_type(std::size_t depth = 0) {
        const Place start = place();
        if (depth < limits::object_depth && accept("bare")) return {"bare", {parse_type(depth + 1)}};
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
        if (const std::size_t count = argument_count(type.name);
            type.name != "ExternalReference" && count != type.arguments.size())
            malformed(start, "types in angle brackets after {}: found {}, expected {}", type.name,
                      type.arguments.size(), count);
        for (; peek() == "?" || peek() == "["; deepen()) {
            const bool is_array = words_[next_++].text == "[";
            if (is_array) expect("]");
            type = {is_array ? "[]" : "Nullable", {std::move(type)}};
        }
        return type;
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
        if (peek().empty() || schema_signs.find(peek()[0]) != std::string_view::npos) unexpected(meaning);
        return words_[next_++].text;
    }

    // A type may be named without its namespace if that is unambiguous. This schema's own types win.
    void declare(const std::string& name, bool is_own) {
        full_names_[name] = {name, is_own};
        const std::string last_part = name.substr(name.find_last_of(".+") + 1);
        const auto [entry, is_new] = full_names_.try_emplace(last_part, name, is_own);
        auto& [other, other_is_own] = entry->second;
        if (is_new || other == last_part) return;
        other = other != name && is_own == other_is_own ? "" : name;
        other_is_own = is_own;
    }

    std::string resolved(std::string_view word, const Place& place) const {
        const auto* alias =
            std::ranges::find(csharp_names, word, [](const auto& names) { return names.first; });
        if (alias != csharp_names.end()) return std::string(alias->second);
        if (const auto declared = full_names_.find(word); declared != full_names_.end()) {
            if (declared->second.first.empty())
                malformed(place, "several types end in {}; give its full name", quote(word));
            return declared->second.first;
        }
        std::string name = shortened({std::string(word)}).name;
        if (argument_count(name) == 0 && !built_in_type(name))
            malformed(
                place,
                "no type is named {}; declare it as a class, struct or enum, or for a class write object",
                quote(word));
        return name;
    }

    GameType parse_enum() {
        GameType type{.is_value = true, .integer_type = "Int32"};
        const Place start = place();
        if (accept(":")) type.integer_type = parse_type().name;
        if (!built_in_type(type.integer_type) ||
            (!type.integer_type.ends_with("Byte") && type.integer_type.find("Int") == std::string::npos))
            malformed(start, "an enum's type: found {}, expected an integer", quote(type.integer_type));
        // Its constants do not matter.
        for (bool is_open = accept("{"); is_open && !accept("}"); ++next_) {
            if (peek().empty()) unexpected("\"}\"");
        }
        return type;
    }

    GameType parse_class(const std::string& name, bool is_value, GameTypes::Known& known) {
        GameType type{is_value};
        if (accept(":")) {
            const Place start = place();
            const auto base = known.types.find(parse_type().name);
            if (base == known.types.end() || base->second.is_value)
                malformed(start, "the base of {} must be a class that is declared above it", name);
            type.members = base->second.members;
        }
        if (accept("reader")) known.readers[std::string(take_name("the reader's full name"))] = name;
        expect("{");
        while (!accept("}")) {
            accept("public");
            SchemaMember member{.is_shared = accept("shared")};
            member.type = parse_type();
            do {
                member.name = take_name("the member's name");
                if (std::ranges::count(type.members, member.name, &SchemaMember::name) > 0)
                    malformed(at_line(words_[next_ - 1].number), "{} has two members named {}", name,
                              quote(member.name));
                type.members.push_back(member);
            } while (accept(","));
            accept(";");
        }
        return type;
    }

    std::vector<Line> words_;
    std::size_t next_ = 0;
    std::map<std::string, std::pair<std::string, bool>, std::less<>> full_names_;
};

constexpr std::string_view skinning_schema = R"(
class SkinnedModel.SkinningData {
    Dictionary<string, AnimationClip> AnimationClips
    List<Matrix> BindPose, InverseBindPose
    List<int> SkeletonHierarchy
}
class SkinnedModel.AnimationClip { TimeSpan Duration; List<Keyframe> Keyframes }
class SkinnedModel.Keyframe { int Bone; TimeSpan Time; Matrix Transform }
)";

std::shared_ptr<const GameTypes::Known> assumed_types() {
    auto known = std::make_shared<GameTypes::Known>();
    SchemaParser(skinning_schema, *known).parse(*known);
    for (auto& [name, type] : known->types) type.is_assumed = true;
    return known;
}

}  // namespace

TypeName read_schema_type(std::string_view text, const GameTypes::Known& known) {
    return SchemaParser(text, known).parse_type();
}

GameTypes::GameTypes() {
    static const std::shared_ptr<const Known> assumed = assumed_types();
    known_ = assumed;
}

Result<void> GameTypes::add_schema(std::string_view text, std::string_view name) {
    return guarded(name, [&] {
        Known known = *known_;
        SchemaParser(text, known).parse(known);
        known_ = std::make_shared<const Known>(std::move(known));
    });
}

void GameTypes::add_reader(std::string_view reader, TypeReader read, std::string_view value_type) {
    Known known = *known_;
    const std::string type(value_type.empty() ? reader : value_type);
    known.readers[std::string(reader)] = type;
    known.types[type] = {.is_value = !value_type.empty(), .read = std::move(read)};
    known_ = std::make_shared<const Known>(std::move(known));
}

}  // namespace urtext::xna
