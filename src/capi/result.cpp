#include "capi/result.hpp"

#include "capi/arguments.hpp"
#include "core/typed_text.hpp"
#include "urtext/core/version.hpp"
#include "urtext/quake3/vm.hpp"

namespace urtext::capi {
namespace {

static_assert(static_cast<int>(Scalar::u8) == URTEXT_U8 && static_cast<int>(Scalar::f64) == URTEXT_F64);

urtext_text json_text(const urtext_result& result, std::array<std::string, 2>& texts, urtext_json_style style,
                      const auto& value) {
    const StrayBytes stray_bytes =
        chosen("style", style, std::array{StrayBytes::latin1, StrayBytes::surrogates});
    const std::scoped_lock lock(result.mutex);
    std::string& text = texts[style];
    if (text.empty()) text = to_json(value(), stray_bytes);
    return {text.c_str(), text.size()};
}

}  // namespace

void Answer::add_bytes(const std::string& name, Blob content) {
    const auto [add, kept] = keep(std::move(content));
    add(name, kept.bytes());
}

void Answer::add_text(const std::string& name, std::string text) {
    const auto [add, kept] = keep(std::move(text));
    add(name, as_bytes(kept));
}

void Answer::add_pixels(const std::string& name, Image image) {
    const auto [add, kept] = keep(std::move(image));
    fold_into_rows(add(name, kept.pixels), kept.width, kept.height);
}

void fold_into_rows(Column& column, std::size_t width, std::size_t height) {
    column.row_shape.insert(column.row_shape.begin(), width);
    column.count = height;
    column.stride *= width;
}

}  // namespace urtext::capi

using namespace urtext;
using namespace urtext::capi;

urtext_result::urtext_result(Answer made) : Handle(type_name), answer(std::move(made)) {
    for (const Column& column : answer.columns) {
        urtext_array& array =
            arrays.emplace_back(urtext_array{{column.name.c_str(), column.name.size()},
                                             column.data,
                                             column.count,
                                             column.stride,
                                             static_cast<urtext_type>(column.type),
                                             static_cast<std::uint32_t>(column.row_shape.size())});
        if (array.row_rank > std::size(array.row_shape))
            fail(ErrorCode::limit, {}, "{} has too many dimensions", column.name);
        std::ranges::copy(column.row_shape, array.row_shape);
    }
}

urtext_status urtext_result_json(const urtext_result* result, urtext_json_style style, urtext_text* json,
                                 urtext_error** error) {
    return enter(error, [&] {
        urtext_text& text = answer_at(json);
        const urtext_result& own = use(result);
        text = json_text(own, own.json, style, [&]() -> const Value& { return own.answer.json; });
    });
}

urtext_status urtext_result_warnings(const urtext_result* result, urtext_json_style style, urtext_text* json,
                                     urtext_error** error) {
    return enter(error, [&] {
        urtext_text& text = answer_at(json);
        const urtext_result& own = use(result);
        text = json_text(own, own.warnings, style, [&] { return Value(records_of(own.answer.warnings)); });
    });
}

urtext_status urtext_result_array(const urtext_result* result, const char* name, size_t name_size,
                                  const urtext_array** array, urtext_error** error) {
    return enter(error, [&] {
        const urtext_array*& place = answer_at(array);
        const std::vector<Column>& columns = use(result).answer.columns;
        const std::string_view wanted = text_at("name", name, name_size);
        const auto found = std::ranges::find(columns, wanted, &Column::name);
        if (found == columns.end())
            fail(ErrorCode::not_found, {}, "the result has no array {}", quote(wanted));
        place = &result->arrays[found - columns.begin()];
    });
}

urtext_status urtext_result_array_count(const urtext_result* result, size_t* count, urtext_error** error) {
    return enter(error, [&] {
        std::size_t& place = answer_at(count);
        place = use(result).arrays.size();
    });
}

urtext_status urtext_result_array_at(const urtext_result* result, size_t index, const urtext_array** array,
                                     urtext_error** error) {
    return enter(error, [&] {
        const urtext_array*& place = answer_at(array);
        if (index >= use(result).arrays.size())
            fail(ErrorCode::invalid_argument, {}, "index: found {}, but there are {} arrays", index,
                 result->arrays.size());
        place = &result->arrays[index];
    });
}

urtext_status urtext_about(urtext_result** result, urtext_error** error) {
    return make(result, error, [] {
        return Answer{Record{
            Field{"version",
                  fmt::format("{}.{}.{}", URTEXT_VERSION_MAJOR, URTEXT_VERSION_MINOR, URTEXT_VERSION_PATCH)},
            Field{"engines", to_list(engine_names())}, Field{"dialects", to_list(dialect_names())},
            Field{"jit", quake3::has_jit()}, Field{"formats", format_records()}}};
    });
}
