#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "quake3/dialects.hpp"
#include "urtext/quake3/md3.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::size_t longest_word = 1023;

bool ends_word(char c) {
    return static_cast<signed char>(c) <= ' ' || c == ',';
}

void remove_through(std::string_view& text, std::string_view end, std::size_t from) {
    const std::size_t found = text.find(end, from);
    text.remove_prefix(found == std::string_view::npos ? text.size() : found + end.size());
}

/// A comma ends a word, and can also start one. Lines mean nothing.
std::string_view take_word(std::string_view& text) {
    while (!text.empty()) {
        if (text.starts_with("//")) {
            remove_through(text, "\n", 2);
        } else if (text.starts_with("/*")) {
            remove_through(text, "*/", 2);
        } else if (text[0] != ',' && ends_word(text[0])) {
            text.remove_prefix(1);
        } else if (text[0] == '"') {
            const std::string_view word = text.substr(1, text.find('"', 1) - 1);
            remove_through(text, "\"", 1);
            return word;
        } else {
            const std::string_view word(text.begin(), std::find_if(text.begin() + 1, text.end(), ends_word));
            text.remove_prefix(word.size());
            return word;
        }
    }
    return {};
}

}  // namespace

Result<std::vector<SkinEntry>> parse_skin(std::string_view text, std::string_view name) {
    return guarded(name, [&] {
        refuse_utf16(text);
        text = text.substr(0, text.find('\0'));
        std::vector<SkinEntry> entries;
        for (std::string_view surface = take_word(text); !surface.empty(); surface = take_word(text)) {
            if (text.starts_with(',')) text.remove_prefix(1);
            if (surface.find("tag_") != std::string_view::npos) continue;
            entries.push_back({lower_case(surface.substr(0, longest_path)),
                               std::string(take_word(text).substr(0, longest_word))});
        }
        return entries;
    });
}

}  // namespace urtext::quake3
