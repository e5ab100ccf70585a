#include "check/layout.hpp"

#include "files/names.hpp"
#include "urtext/core/text.hpp"

namespace urtext::check {
namespace {

/// `pattern` is such as "maps/*.bsp". A stray copy is no fault where others lie in the right place, and nor
/// is a script that was left beside the model that it is for.
std::optional<Warning> misplaced(const Source& archive, std::span<const std::string> names,
                                 std::string_view pattern) {
    const std::string_view folder = pattern.substr(0, pattern.find('*'));
    const std::string deeper = fmt::format("*/{}", pattern);
    const auto stray = std::ranges::find_if(names, [&](const std::string& name) {
        return matches_glob(pattern.substr(folder.size()), name) &&
               (has_category(formats::Category::level, name) || name.find('/') == std::string::npos ||
                matches_glob(deeper, name));
    });
    if (stray == names.end() ||
        std::ranges::any_of(names, [&](const std::string& name) { return matches_glob(pattern, name); }))
        return std::nullopt;
    return Warning{
        Place{archive.name()},
        fmt::format("{} is not under {} at the top of the archive, so the engine does not find it", *stray,
                    folder),
        has_category(formats::Category::level, *stray) ? Code::misplaced_files : Code::unreachable_file,
        *stray};
}

std::optional<Warning> fault_of_member(const Source& archive, std::string_view name,
                                       const formats::Engine& engine) {
    const formats::Format* const format = formats::format_by_extension(name);
    if (format == nullptr || !loads(engine, *format)) return std::nullopt;
    const auto fault = [&](std::string_view message) {
        return Warning{Place{archive.location(name)}, std::string(message), Code::unreachable_file,
                       std::string(name)};
    };
    if (format->category == formats::Category::archive)
        return fault("the engine does not open an archive within another");
    if (!is_safe_name(name)) return fault(R"(the engine refuses every name with ".." or "::")");
    if (fold_character(name[0]) == '/' || name.starts_with("./"))
        return fault("the engine asks for files without a leading slash or dot, and so never for this one");
    return std::nullopt;
}

}  // namespace

Layout layout_of(const Source& archive, const formats::Engine& engine) {
    Layout layout{engine.judge_archive != nullptr ? engine.judge_archive(archive) : Warnings()};
    std::vector<std::string> names;
    std::vector<std::string_view> litter;
    for (const Archive::Member& member : archive.archive()->members()) {
        if (member.name.ends_with('/')) continue;
        if (is_litter(member.name)) {
            litter.push_back(member.name);
            continue;
        }
        names.push_back(fold_name(member.name));
        if (auto fault = fault_of_member(archive, member.name, engine))
            layout.faults.push_back(std::move(*fault));
    }
    // Then it is a download that was only renamed.
    if (std::ranges::none_of(names, [&](const std::string& name) {
            return !has_category(formats::Category::archive, name) &&
                   formats::format_by_extension(name) != nullptr;
        })) {
        for (Warning& fault : layout.faults) {
            if (fault.code == Code::unreachable_file) fault.code = Code::nested_archive;
        }
    }
    if (!litter.empty())
        layout.faults.push_back(
            {Place{archive.name()},
             fmt::format("macOS or Windows left {} files in it that no game reads, such as {}", litter.size(),
                         litter[0]),
             Code::litter, std::string(litter[0])});
    for (const std::string_view pattern : split_words(engine.telling_files)) {
        std::optional<Warning> fault = misplaced(archive, names, pattern);
        if (!fault) continue;
        layout.is_misplaced = fault->code == Code::misplaced_files;
        layout.faults.push_back(std::move(*fault));
        break;
    }
    return layout;
}

}  // namespace urtext::check
