#include "support/idtech4_files.hpp"

#include <cmath>

#include "support/binary.hpp"
#include "support/folders.hpp"
#include "urtext/core/text.hpp"
#include "urtext/files/search_path.hpp"

namespace urtext::testing {
namespace {

using idtech4::TokenKind;

void append_number(std::string& file, bool is_real, float real, std::uint32_t integer) {
    const auto start = [&](int size) { file += static_cast<char>(2 | (is_real ? 4 : 1) << 3 | size << 6); };
    const bool is_whole = !is_real || real == std::floor(real);
    const double value = is_real ? 2 * static_cast<double>(real) : integer;  // A real's sign takes a bit.
    if (is_whole && value < 0x100) {
        start(0);
        append(file, static_cast<std::uint8_t>(integer));
    } else if (is_whole && value < 0x10000) {
        start(1);
        append(file, static_cast<std::uint16_t>(integer));
    } else {
        start(2);
        is_real ? append(file, real) : append(file, integer);
    }
}

void append_text(std::string& file, std::size_t type, std::string_view text, std::size_t longest) {
    const bool is_short = !text.empty() && text.size() <= longest;
    file += static_cast<char>(type | (is_short ? text.size() << 3 : 0));
    file += text;
    if (!is_short) file += '\0';
}

void append_punctuation(std::string& file, std::string_view text) {
    static const auto signs = split_words(
        R"() { } - + , ++ [ ] = == != % < > && & -- # <= >= / << >> ( ; * . $ += -= ~ ! | \ ## :: *= ||)");
    const auto code = static_cast<std::size_t>(std::ranges::find(signs, text) - signs.begin()) + 1;
    if (code > signs.size()) return append_text(file, 4, text, 0);
    file += static_cast<char>(4 | (code & 1) | code / 2 << 3);
}

}  // namespace

std::vector<TableRow> idtech4_table(std::string_view name) {
    return read_table(corpus().value() / fmt::format("idtech4/expected/{}.tsv", name));
}

std::string idtech4_file(std::string_view name) {
    const std::string_view inside = name.substr(name.find('/') + 1);
    if (name.starts_with("deb:assimp-testmodels/")) return read_text(packaged("usr/share/assimp") / inside);
    const auto map_pack = [] {
        return packaged("oacmp1/usr/share/games/openarena/baseoa/z_oacmp-volume1-v3.pk3");
    };
    if (name.ends_with("oacmp-volume1-v3.pk3")) return read_text(map_pack());
    if (name.starts_with("deb:openarena/")) return read_text(packaged("usr/share/games/openarena") / inside);
    if (!name.starts_with("deb:openarena-oacmp1/")) return read_text(corpus().value() / "idtech4" / name);
    return std::string(unwrap(unwrap(open_sources(std::array{map_pack()}))[0]->read(inside)).text());
}

std::string compile_tokens(std::string_view text, idtech4::Syntax syntax) {
    std::string file;
    for (idtech4::Lexer lexer(as_bytes(text), syntax); lexer.next();) {
        if (lexer.is_number())
            append_number(file, lexer.kind() == TokenKind::real, lexer.as_float(), lexer.as_unsigned());
        if (lexer.kind() == TokenKind::punctuation) append_punctuation(file, lexer.text());
        if (lexer.kind() == TokenKind::string) append_text(file, 0, lexer.text(), 31);
        if (lexer.kind() == TokenKind::literal) append_text(file, 1, lexer.text(), 31);
        if (lexer.kind() == TokenKind::name) append_text(file, 3, lexer.text(), 31);
    }
    return file;
}

}  // namespace urtext::testing
