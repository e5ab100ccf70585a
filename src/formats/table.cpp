#include <array>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "formats/format.hpp"

namespace urtext {
namespace {

constexpr std::array table{&formats::quake3_map, &formats::quake3_module, &formats::quake3_pk3,
                           &formats::urt_position};

const formats::Format& recognise(const Target& target) {
    for (const formats::Format* format : table) {
        if (format->has_signature && format->has_signature(target.content.text())) return *format;
    }
    std::string_view name = target.name;
    if (name.ends_with(')')) name.remove_suffix(1);  // An archive's member.
    std::string extensions;
    for (const formats::Format* format : table) {
        if (ends_without_case(name, format->extension)) return *format;
        extensions += fmt::format(" {}", format->extension);
    }
    fail(ErrorCode::unsupported, {}, "unknown format: {}; Urtext reads{}",
         target.content.size() == 0 ? "the file is empty"
                                    : "it starts with " + quote(target.content.text().substr(0, 8)),
         extensions);
}

}  // namespace

Result<Summary> summarise(const Target& target) {
    return guarded(target.name, [&] {
        const formats::Format& format = recognise(target);
        Summary summary = format.summarise(target);
        summary.fields.insert(
            summary.fields.begin(),
            {{"file", target.name}, {"format", format.name}, {"bytes", target.content.size()}});
        return summary;
    });
}

}  // namespace urtext
