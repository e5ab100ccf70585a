#include "idtech4/level/navigation.hpp"

#include "core/ascii.hpp"
#include "core/typed_text.hpp"
#include "idtech4/dialect_set.hpp"
#include "idtech4/level/sources.hpp"
#include "idtech4/text/lexer.hpp"

namespace urtext::idtech4 {

std::vector<FoundFile> navigation_files(const Declarations& declarations, const std::string& level) {
    const Result<Keys> types = declarations.entity_def("aas_types");
    std::vector<FoundFile> files;
    if (!types) {
        // The base game would name the kinds.
        for (FoundFile& file : declarations.files().list(level + ".aas*")) {
            if (file.name.find_last_of("./") == level.size()) files.push_back(std::move(file));
        }
        return files;
    }
    for (const auto& [key, type] : types->pairs) {
        if (!starts_without_case(key, "type") || !starts_without_case(type, "aas")) continue;
        if (auto file = find_source(declarations.files(), fmt::format("{}.{}", level, type),
                                    rules_of(declarations.dialect())))
            files.push_back(std::move(*file));
    }
    return files;
}

std::optional<Warning> fault_of_navigation(const FoundFile& file, std::uint32_t map_crc, Dialect dialect) {
    const Result<void> outcome = guarded(location(file), [&] {
        const Blob content = unwrap(read_file(file));
        Lexer lexer(content.bytes(), syntax::map_and_anim);
        lexer.expect("DewmAAS", "header");
        if (const std::string_view version = lexer.read_word("version");
            version != rules_of(dialect).navigation_version) {
            DialectSet takers;
            for (const DialectRules& rules : all_dialects()) {
                if (rules.navigation_version == version) takers = takers | DialectSet::of(rules.dialect);
            }
            lexer.unexpected("version",
                             quote(rules_of(dialect).navigation_version) + refusal_by_all_but(takers));
        }
        if (!lexer.next() || !lexer.is_number()) lexer.unexpected("map's CRC", "a number");
        if (map_crc != 0 && lexer.as_unsigned() != map_crc)
            malformed({}, "stale: it was made for a map whose CRC is {}, not {}", lexer.as_unsigned(),
                      map_crc);
    });
    if (outcome) return std::nullopt;
    return as_warning(outcome.error(), Code::stale_navigation, file.name, "; monsters cannot use it");
}

}  // namespace urtext::idtech4
