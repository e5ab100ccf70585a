// Tokens in Quake 4's compiled files. Each starts with a byte whose low three bits give its kind.
#include <algorithm>

#include "core/ascii.hpp"
#include "idtech4/text/lexer.hpp"

namespace urtext::idtech4 {
namespace {

// By code. Code 0 is followed by its text. The last two are the inverted ! and ? of Latin-1.
constexpr std::array<std::string_view, 42> coded_punctuation{
    "",  ")", "{",  "}",  "-",  "+", ",",  "++", "[",  "]",  "=",  "==", "!=",   "%",
    "<", ">", "&&", "&",  "--", "#", "<=", ">=", "/",  "<<", ">>", "(",  ";",    "*",
    ".", "$", "+=", "-=", "~",  "!", "|",  "\\", "##", "::", "*=", "||", "\xa1", "\xbf"};

std::string_view compiled_text(Reader& reader, std::size_t length) {
    if (length > 0) return as_text(reader.take(length, "token"));
    const std::string_view rest = as_text(reader.rest());
    const std::string_view text = rest.substr(0, rest.find('\0'));
    reader.take(text.size() + 1, "token");
    return text;
}

template <class Byte, class Short, class Long>
double compiled_number(Reader& reader, unsigned size) {
    if (size == 0) return reader.read<Byte>("number");
    if (size == 1) return reader.read<Short>("number");
    return static_cast<double>(reader.read<Long>("number"));
}

}  // namespace

bool is_compiled_name(std::string_view name) {
    constexpr std::array extensions{".mapc",     ".regc",     ".procc", ".cmc",
                                    ".md5meshc", ".md5animc", ".md5rc", ".md5rprocc"};
    return std::ranges::any_of(extensions, [&](const char* end) { return ends_without_case(name, end); });
}

void Lexer::scan_compiled_token() {
    kind_ = TokenKind::end;
    text_ = {};
    if (cursor_ == end_) return;
    Reader reader(as_bytes({cursor_, end_}), offset());
    const unsigned first = reader.read<std::uint8_t>("token");
    const unsigned type = first & 7;
    const unsigned detail = first >> 3;
    const unsigned code = 2 * detail + (first & 1);
    const unsigned number_kind = detail & 7;
    const unsigned size = first >> 6;

    if (type == 0 || type == 1 || type == 3) {
        constexpr std::array kinds{TokenKind::string, TokenKind::literal, TokenKind::end, TokenKind::name};
        kind_ = kinds[type];
        text_ = compiled_text(reader, detail);
    } else if ((type == 4 || type == 5) && code < coded_punctuation.size()) {
        kind_ = TokenKind::punctuation;
        text_ = code == 0 ? compiled_text(reader, 0) : coded_punctuation[code];
    } else if (type == 2 && size < 3 && number_kind <= 1) {
        kind_ = TokenKind::integer;
        value_ = number_kind == 0 ? compiled_number<std::int8_t, std::int16_t, std::int32_t>(reader, size)
                                  : compiled_number<std::uint8_t, std::uint16_t, std::uint32_t>(reader, size);
    } else if (type == 2 && size < 3 && (number_kind == 4 || number_kind == 5)) {
        kind_ = TokenKind::real;
        value_ = compiled_number<std::int8_t, std::int16_t, float>(reader, size);
    } else {
        malformed(place(), "found the byte {:#04x}, which starts no compiled token", first);
    }
    cursor_ = end_ - reader.remaining();
}

}  // namespace urtext::idtech4
