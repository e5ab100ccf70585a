// Urban Terror's saved state.
#include "capi/game.hpp"
#include "urtext/quake3/urt/position_file.hpp"
#include "urtext/quake3/urt/records.hpp"

using namespace urtext;
using namespace urtext::capi;
namespace urt = quake3::urt;

namespace {

std::optional<Vec3> vector_if_any(const float* numbers) {
    return numbers == nullptr ? std::nullopt : std::optional(Vec3{numbers[0], numbers[1], numbers[2]});
}

}  // namespace

urtext_status urtext_urt_userinfo(const char* info, size_t info_size, const urtext_text* keys,
                                  size_t key_count, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        return Answer{to_list(unwrap(
            urt::userinfo_records(name_at("info", info, info_size), names_at("keys", keys, key_count))))};
    });
}

urtext_status urtext_urt_scan(const char* format, size_t format_size, const char* text, size_t text_size,
                              urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        return Answer{unwrap(
            urt::scan_record(text_at("text", text, text_size), name_at("format", format, format_size)))};
    });
}

urtext_status urtext_urt_session(const char* session, size_t session_size,
                                 const urtext_session_options* options, urtext_result** result,
                                 urtext_error** error) {
    return make(result, error, [&] {
        const urtext_session_options given = options_at("options", options);
        urt::SessionTexts texts{name_at("session", session, session_size)};
        texts.ignore = name_at("ignore", given.ignore);
        texts.before = std::to_array(given.before);
        texts.stack_words = std::to_array(given.stack);
        texts.team_conditions = given.team_conditions != 0;
        return Answer{unwrap(session_record(texts))};
    });
}

urtext_status urtext_urt_position(const char* content, size_t content_size, urtext_result** result,
                                  urtext_error** error) {
    return make(result, error, [&] {
        return Answer{
            to_record(unwrap(urt::parse_position_file(as_bytes(text_at("content", content, content_size)))))};
    });
}

urtext_status urtext_urt_positions(const urtext_source* folder, urtext_result** result,
                                   urtext_error** error) {
    return make(result, error, [&] {
        List records;
        Warnings unjudged;
        for (const auto& [location, file] : unwrap(urt::judge_positions(use(folder).source))) {
            if (!file) {
                unjudged.push_back(as_warning(file.error()));
                continue;
            }
            Record record = to_record(*file);
            record.insert(record.begin(), {"file", location});
            records.emplace_back(std::move(record));
        }
        require_readable(unjudged);
        return Answer{std::move(records), std::move(unjudged)};
    });
}

urtext_status urtext_urt_edit_position(const char* old, size_t old_size, const urtext_position_edit* edit,
                                       urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const urtext_position_edit given = options_at("edit", edit);
        urt::PositionEdit change{vector_if_any(given.origin), vector_if_any(given.angles)};
        if (given.name != nullptr) change.name = name_at("name", *given.name);
        Answer answer;
        answer.add_text("bytes", unwrap(edit_position_file(change, text_at("old", old, old_size))));
        return answer;
    });
}
