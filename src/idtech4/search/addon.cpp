#include <charconv>

#include "idtech4/text/keys.hpp"
#include "urtext/idtech4/pk4.hpp"

namespace urtext::idtech4 {
namespace {

std::int32_t read_checksum(Lexer& lexer) {
    std::string_view text = lexer.read_string("dependency");
    if (text.starts_with("0x") || text.starts_with("0X")) text.remove_prefix(2);
    std::uint32_t checksum = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), checksum, 16).ec != std::errc())
        lexer.unexpected("dependency", "a checksum in hex");
    return static_cast<std::int32_t>(checksum);
}

}  // namespace

Result<Addon> parse_addon(Bytes bytes, std::string_view name) {
    return guarded(name, [&] {
        Lexer lexer(bytes, syntax::declarations);
        Addon addon;
        while (lexer.read_word("addonDef") != "addonDef") {
        }
        lexer.expect('{', "addonDef");
        while (!lexer.accept('}')) addon.dependencies.push_back(read_checksum(lexer));
        while (lexer.next()) {
            if (lexer.text() != "mapDef") continue;
            std::string path(lexer.read_word("mapDef's path"));
            addon.maps.push_back({std::move(path), read_keys(lexer)});
        }
        return addon;
    });
}

}  // namespace urtext::idtech4
