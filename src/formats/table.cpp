#include <array>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "formats/format.hpp"
#include "urtext/core/text.hpp"

namespace urtext {
namespace {

using namespace formats;

constexpr std::array table{&quake3_map,      &quake3_module,     &quake3_pk3,          &urt_position,
                           &idtech4_pk4,     &idtech4_map,       &idtech4_proc,        &idtech4_cm,
                           &idtech4_md5mesh, &idtech4_md5anim,   &idtech4_ase,         &idtech4_lwo,
                           &idtech4_md5r,    &idtech4_md5r_proc, &idtech4_declarations};

const Format& recognise(const Target& target) {
    const auto fit = [&](const Format* format) {
        const auto ends_name = [&](std::string_view extension) {
            return ends_without_case(file_name(target), extension);
        };
        return std::pair(format->has_signature != nullptr && format->has_signature(target.content.text()),
                         std::ranges::any_of(split_words(format->extensions), ends_name));
    };
    const Format* best = std::ranges::max(table, {}, fit);
    if (fit(best) != std::pair(false, false)) return *best;

    std::string extensions;
    for (const Format* format : table) extensions += fmt::format(" {}", split_words(format->extensions)[0]);
    fail(ErrorCode::unsupported, {}, "unknown format: {}; Urtext reads{}",
         target.content.size() == 0 ? "the file is empty"
                                    : "it starts with " + quote(target.content.text().substr(0, 8)),
         extensions);
}

}  // namespace

std::string_view formats::file_name(const Target& target) {
    return std::string_view(target.name).substr(0, target.name.size() - (target.name.ends_with(')') ? 1 : 0));
}

bool formats::is_zip(std::string_view content) {
    return content.starts_with("PK\x03\x04") || content.starts_with("PK\x05\x06");
}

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
