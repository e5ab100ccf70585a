#include "idtech4/level/stand_ins.hpp"

#include <fmt/format.h>

#include "idtech4/names.hpp"

namespace urtext::idtech4 {
namespace {

// The engines turn a program's brackets, commas and slashes into signs of their own, and Quake 4's rule for
// that is not public. So only the runs of letters and digits are compared.
std::string words_in(std::string_view name) {
    std::string words;
    for (const char c : lower_case(name)) {
        const bool is_sign = static_cast<unsigned char>(c) < 128 && !is_digit(c) && to_upper(c) == c;
        if (!is_sign || !words.ends_with(' ')) words += is_sign ? ' ' : c;
    }
    return words.substr(0, words.find_last_not_of(' ') + 1);
}

}  // namespace

std::optional<FoundFile> StandIns::of_image(std::string_view program) {
    // The settings decide whether one image's copy counts, and image_spellings() has it.
    if (rules_->precompressed_depth > 0 && program.ends_with(')')) {
        if (auto copy = files_.find_if_any(precompressed_name(program, *rules_))) return copy;
    }
    const std::string name = image_name(program);
    if (auto file = derived(name)) return file;
    return derived(fmt::format("images/{}", name.ends_with(')') ? name : without_extension(name)));
}

std::optional<FoundFile> StandIns::of_file(NeedKind kind, std::string_view name) {
    if (rules_->derived_folder.empty()) return std::nullopt;
    if (kind == NeedKind::world || kind == NeedKind::collision)
        return files_.find_if_any(
            fmt::format("{}/{}", rules_->derived_folder,
                        with_extension(name, kind == NeedKind::world ? ".bproc" : ".bcm")));
    if (kind == NeedKind::model) return derived(fmt::format("rendermodels/{}", without_extension(name)));
    if (kind == NeedKind::animation) return derived(fmt::format("anim/{}", without_extension(name)));
    return kind == NeedKind::sound ? derived(without_extension(name)) : std::nullopt;
}

std::optional<FoundFile> StandIns::derived(std::string_view name) {
    const std::string_view folder = rules_->derived_folder;
    if (folder.empty()) return std::nullopt;
    if (!derived_) {
        derived_.emplace();
        for (const FoundFile& file : files_.list(fmt::format("{}/*", folder))) {
            // An image's use follows its name, as in "a#__0200.bimage".
            const std::string_view stem = without_extension(file.name);
            derived_->emplace(words_in(stem.substr(0, stem.rfind("#__"))), file);
        }
    }
    const auto found = derived_->find(words_in(fmt::format("{}/{}", folder, name)));
    return found == derived_->end() ? std::nullopt : std::optional(found->second);
}

}  // namespace urtext::idtech4
