#include "idtech4/names.hpp"

#include "urtext/core/text.hpp"

namespace urtext::idtech4 {

std::vector<std::string> source_spellings(std::string_view name, Dialect dialect) {
    const DialectRules& rules = rules_of(dialect);
    std::vector<std::string> spellings{has_extension(name) ? std::string(name)
                                                           : with_extension(name, ".tga")};
    if (!rules.tries_all_image_extensions && !ends_without_case(spellings[0], ".tga")) return spellings;
    for (const std::string_view extension : split_words(rules.image_extensions)) {
        if (!ends_without_case(spellings[0], extension)) spellings.push_back(with_extension(name, extension));
    }
    return spellings;
}

std::string image_name(std::string_view program) {
    constexpr std::string_view dropped = ".tga";
    std::string name;
    for (const char c : program) {
        name += c;
        if (ends_without_case(name, dropped)) name.resize(name.size() - dropped.size());
    }
    return name;
}

std::string precompressed_name(std::string_view program, const DialectRules& rules) {
    std::string name = "dds/";
    std::size_t depth = 0;
    for (const char c : image_name(program)) {
        if (c == '/' || c == '\\' || c == '(') {
            name += depth++ < rules.precompressed_depth ? '/' : ' ';
        } else if (std::string_view("<>:|\".").find(c) != std::string_view::npos) {
            name += '_';
        } else if (c != ')' && c != ',' && (c != ' ' || !name.ends_with('/'))) {
            name += c;
        }
    }
    return name + ".dds";
}

std::vector<std::string> precompressed_spellings(std::string_view name, Dialect dialect) {
    const DialectRules& rules = rules_of(dialect);
    if (rules.dds_beside) return {"dds/" + with_extension(name, ".dds"), with_extension(name, ".dds")};
    if (rules.precompressed_depth == 0) return {};
    return {precompressed_name(name, rules)};
}

}  // namespace urtext::idtech4
