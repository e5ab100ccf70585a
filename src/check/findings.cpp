#include "check/inspector.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "image/by_extension.hpp"
#include "image/jpeg.hpp"

namespace urtext::check {

Finding unreadable(const Error& error) {
    const auto [place, message, code, name] = as_warning(error);
    if (error.code == ErrorCode::unsupported || error.code == ErrorCode::limit)
        return {Kind::unread, Severity::note, place, message,
                "Urtext cannot judge this file; try it in the game"};
    if (error.code == ErrorCode::io)
        return {Kind::broken, Severity::error, place, message, "make the file readable"};
    return {Kind::broken, Severity::error, place, message, "mend it, or replace it with a good copy"};
}

Finding flawed(const Warning& warning) {
    return {Kind::broken, Severity::warning, warning.place, warning.message,
            "mend it, or save it again from the tool that made it"};
}

Finding lacking(const FoundFile& level, const Dependency& need) {
    const bool is_direct = need.needed_by.starts_with("level ") || need.needed_by.empty();
    return {Kind::missing, Severity::warning, Place{location(level)},
            fmt::format("the game lacks the {} {}{}", need.kind, quote(need.name),
                        is_direct ? "" : ", for " + need.needed_by),
            "add it, or mount the game or archive that has it with --game"};
}

Finding hiding(const std::string& what, const FoundFile& hidden, std::optional<std::uint64_t> line,
               const FoundFile& winner, std::string advice) {
    return {Kind::hidden,
            Severity::note,
            Place{.file = location(hidden), .line = line},
            fmt::format("this {} is hidden by {}", what, location(winner)),
            std::move(advice),
            hidden.source->name(),
            winner.source->name()};
}

Finding overlong_pure_list(std::string message) {
    return {Kind::pure_list, Severity::error, Place{}, std::move(message),
            "a pure server needs fewer archives: merge them, or move those of unplayed levels away"};
}

void inspect_pixels(const FoundFile& file, const Target& target, Outcome& outcome) {
    if (formats::format_by_extension(file.name) == &formats::image_jpeg) {
        std::ranges::transform(read_jpeg(target.content.bytes(), target.name).warnings,
                               std::back_inserter(outcome.findings), flawed);
    } else {
        decode_by_extension(target.content, file.name);
    }
}

void parse_whole(const Target& target, Outcome& outcome) {
    for (const Summary summary = unwrap(summary_of(target)); const Warning& warning : summary.warnings)
        outcome.findings.push_back(flawed(warning));
}

}  // namespace urtext::check
