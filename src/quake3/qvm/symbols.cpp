#include <array>

#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "urtext/core/text.hpp"
#include "urtext/quake3/qvm.hpp"

namespace urtext::quake3 {

Result<Symbols> parse_symbols(std::string_view text, const Qvm& module, std::string_view name) {
    return guarded(name, [&] {
        const std::array<std::size_t, 4> segment_starts{0, 0, module.data.size(),
                                                        module.data.size() + module.lit.size()};
        Symbols symbols;
        for (const Line& line : split_lines(text)) {
            const std::vector<std::string_view> words = split_words(line.text);
            if (words.empty()) continue;
            const auto segment = parse_integer(words[0]);
            const auto value = words.size() == 3 ? parse_word(fmt::format("0x{}", words[1])) : std::nullopt;
            if (!segment || !value || *segment < 0 || *segment >= std::ssize(segment_starts)) {
                malformed(at_line(line.number),
                          "found {}, expected a segment from 0 to 3, a hex value and a name",
                          quote(line.text));
            }
            if (*segment == 0) {
                symbols.code[*value] = words[2];
            } else {
                symbols.data[static_cast<std::uint32_t>(segment_starts[*segment] + *value)] = words[2];
            }
        }
        return symbols;
    });
}

}  // namespace urtext::quake3
