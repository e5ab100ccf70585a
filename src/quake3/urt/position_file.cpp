#include "urtext/quake3/urt/position_file.hpp"

#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "platform/platform.hpp"
#include "quake3/urt/position_text.hpp"
#include "urtext/files/disk.hpp"
#include "urtext/files/search_path.hpp"

namespace urtext::quake3::urt {
namespace {

std::string why_refused(std::string_view text, const Scan& scan) {
    const std::string_view rest = text.substr(scan.consumed, 12);
    const std::size_t fields = scan.stored.size();
    if (scan.result >= 0 || scan.first_empty_field != 0) {
        return fmt::format("field {} holds no number, and the game needs exactly 6 numbers",
                           scan.first_empty_field);
    }
    if (rest.empty() || rest[0] == '\n' || rest[0] == '\r' || rest[0] == '\0') {
        return fmt::format("it has {} number{}, and the game needs exactly 6{}", fields,
                           fields == 1 ? "" : "s",
                           fields == 3 ? "; some modified servers write no angles, and 'urtext urt position "
                                         "write --from' adds zero ones"
                                       : "");
    }
    return fmt::format("the game needs a comma after number {}, at byte {}, and finds {}{}", fields,
                       scan.consumed, quote(rest), rest[0] == 'e' ? "; it knows no exponents" : "");
}

// The text of each field on the first line.
std::vector<std::string_view> fields_of(std::string_view line) {
    std::vector<std::string_view> fields;
    while (!line.empty()) {
        fields.push_back(line.substr(0, line.find(',')));
        line.remove_prefix(std::min(line.size(), fields.back().size() + 1));
    }
    return fields;
}

// `rest` is all that follows the text of the first line.
std::string with_name(std::string_view rest, const std::string& name) {
    if (rest.empty()) return '\n' + name;
    const std::size_t start = rest.starts_with("\r\n") ? 2 : 1;
    const std::size_t end = std::min(rest.find_first_of("\r\n", start), rest.size());
    return fmt::format("{}{}{}", rest.substr(0, start), name, rest.substr(end));
}

}  // namespace

Result<PositionFile> parse_position_file(Bytes file, std::string_view name) {
    return guarded(name, [&]() -> PositionFile {
        if (!is_readable_length(std::ssize(file))) {
            return {.refusal = fmt::format("it has {} bytes, and the game reads only files of 1 to {}; each "
                                           "try also leaks one of the "
                                           "server's 63 file handles, so delete it",
                                           file.size(), longest_position_file)};
        }
        const std::string_view text = as_text(file);
        const Scan scan = scan_position(text);
        PositionFile read{position_from(scan)};
        if (!read.values) read.refusal = why_refused(text, scan);
        if (const std::size_t line_end = text.find('\n', scan.consumed); line_end != std::string_view::npos) {
            read.name = text.substr(line_end + 1, text.find_first_of("\r\n", line_end + 1) - line_end - 1);
        }
        return read;
    });
}

Result<std::vector<JudgedPosition>> judge_positions(SourcePtr positions) {
    return guarded({}, [&] {
        const SearchPath files({{std::move(positions)}});
        const Listing listing = files.list("*.pos");
        require_readable(listing.warnings);
        std::vector<JudgedPosition> all;
        for (const FoundFile& found : listing) {
            Result<PositionFile> file = read_file(found).and_then(
                [&](const Blob& content) { return parse_position_file(content.bytes(), location(found)); });
            if (const Result<FoundFile> reached = files.find(found.name); file && !reached)
                file = {.refusal = "the engine cannot open it: " + reached.error().message,
                        .name = file->name};
            all.push_back({location(found), std::move(file)});
        }
        return all;
    });
}

Record to_record(const PositionFile& file) {
    return {{"loads", file.values.has_value()},
            file.values ? Field{"values", to_list(*file.values)} : Field{"refusal", file.refusal},
            {"name", file.name}};
}

Result<std::string> edit_position_file(const PositionEdit& edit, std::string_view old) {
    return guarded({}, [&] {
        const std::string_view line = old.substr(0, old.find_first_of("\r\n"));
        std::vector<std::string_view> kept = fields_of(line);
        if (kept.size() < 3 && !edit.origin) {
            fail(ErrorCode::invalid_argument, {},
                 "there is no position: give x, y and z, or an old file that has them");
        }
        const bool keeps_angles = kept.size() > 3 && !edit.angles;
        const auto span_of = [&](std::size_t first, std::size_t last) {
            return std::string(kept[first].begin(), kept[last].end());
        };

        std::string text = edit.origin ? numbers_text(*edit.origin) : span_of(0, 2);
        const std::size_t last_angle = std::min<std::size_t>(kept.size(), 6) - 1;
        text += ',' + (keeps_angles ? span_of(3, last_angle) : numbers_text(edit.angles.value_or(Vec3{})));
        if (kept.size() >= 6) text.append(kept[5].end(), line.end());
        text += edit.name || old.empty() ? with_name(old.substr(line.size()), edit.name.value_or(""))
                                         : std::string(old.substr(line.size()));

        const PositionFile check = unwrap(parse_position_file(as_bytes(text)));
        if (!check.values) malformed({}, "the game would refuse the result: {}", check.refusal);
        return text;
    });
}

Result<std::filesystem::path> position_path(const std::filesystem::path& positions, std::string_view map,
                                            std::string_view guid) {
    return guarded(platform::to_utf8(positions), [&] {
        const std::string name = fmt::format("{}/{}.pos", map, guid);
        if (guid.empty())
            fail(ErrorCode::invalid_argument, {}, "the game keeps no position for an empty GUID");
        if (!is_safe_name(name)) {
            fail(ErrorCode::invalid_argument, {}, R"(the engine opens no path with ".." or "::", such as {})",
                 quote(name));
        }
        return unwrap(path_inside(positions, name));
    });
}

}  // namespace urtext::quake3::urt
