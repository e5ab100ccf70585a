#include "xna/packing/packer.hpp"

#include <charconv>
#include <cmath>
#include <unordered_set>

#include <fmt/ranges.h>

#include "core/c_numbers.hpp"
#include "core/typed_text.hpp"
#include "core/utf8.hpp"
#include "urtext/core/text.hpp"
#include "xna/packing/reader_names.hpp"

namespace urtext::xna {
namespace {

using Json = JsonTree::Kind;

template <class Integer>
std::optional<Integer> all_digits(std::string_view digits, int base = 10) {
    Integer number = 0;
    const char* const end = std::to_address(digits.end());
    const auto [stop, error] = std::from_chars(std::to_address(digits.begin()), end, number, base);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

template <class Float, class Bits>
Bits float_bits(const JsonValue& value) {
    const std::string_view word = value.spelling();
    if (value.is(Json::number)) {
        const auto number = [&] {
            if constexpr (sizeof(Float) == 4)
                return parse_float(word);
            else
                return parse_double(word);
        }();
        if (number) return std::bit_cast<Bits>(*number);
    }
    constexpr Float infinity = std::numeric_limits<Float>::infinity();
    if (word == "Infinity" || word == "-Infinity")
        return std::bit_cast<Bits>(word[0] == '-' ? -infinity : infinity);
    if (word == "NaN") return static_cast<Bits>(usual_nan<Float>);
    const std::optional<Bits> bits =
        word.starts_with("NaN ") ? all_digits<Bits>(word.substr(4), 16) : std::nullopt;
    if (!bits)
        value.refuse(fmt::format("a number that a {} can hold", sizeof(Float) == 4 ? "float" : "double"));
    return *bits;
}

/// As the file counts: from 1, and 0 for none.
std::uint32_t link_from(const JsonValue& value, std::size_t count, std::string_view what) {
    if (value.is(Json::null)) return 0;
    const std::optional<std::size_t> index =
        value.is(Json::number) ? all_digits<std::size_t>(value.spelling()) : std::nullopt;
    if (!index || *index >= count)
        value.refuse(fmt::format("null, or the index of one of the {} {}", count, what));
    return static_cast<std::uint32_t>(*index + 1);
}

std::vector<JsonValue> exactly(const JsonValue& value, std::size_t count, std::string_view what) {
    const std::string expected = fmt::format("a list of {} {}", count, what);
    std::vector<JsonValue> items = value.items(expected);
    if (items.size() != count) value.refuse(expected);
    return items;
}

/// Runs `work`, whose failure has no place in the JSON yet.
template <class Work>
auto about(const JsonValue& value, Work&& work) {
    auto result = guarded({}, std::forward<Work>(work));
    if (!result && !is_fatal(result.error())) value.reject(result.error().message, result.error().code);
    return unwrap(std::move(result));
}

}  // namespace

std::string text_from(const JsonValue& value) {
    const std::optional<JsonValue> digits = value.find("$hex");
    if (!digits) return std::string(value.text());
    const std::optional<std::vector<std::uint8_t>> bytes = bytes_of_hex(digits->text());
    if (!bytes) digits->refuse("pairs of hexadecimal digits");
    return std::string(as_text(*bytes));
}

char32_t character_from(const JsonValue& value) {
    if (value.is(Json::number)) return static_cast<char32_t>(value.integer(0, 0xffff));
    std::string_view text = value.is(Json::text) ? value.text() : "";
    const char32_t character = text.empty() ? 0x10000 : take_character(text);
    if (character > 0xffff || !text.empty()) value.refuse("a string of one character, up to U+FFFF");
    return character;
}

const TypeLayout& Packer::type_named(const JsonValue& name) {
    while (named_readers_ < forms_.types.list().readers.size()) {
        if (const TypeLayout* const layout = forms_.types.of_reader(++named_readers_))
            named_types_.emplace(spelled(layout->type), layout);
    }
    const std::string text = text_from(name);
    const TypeLayout*& layout = named_types_[text];
    if (layout != nullptr) return *layout;
    layout = about(name, [&] {
        const TypeScope& scope = forms_.types.scope();
        for (const auto& layer : scope.layers)
            lookups_.spend(layer->types.size(), "types that were searched for new names");
        return &forms_.types.of(scope.read_type(text));
    });
    return *layout;
}

std::size_t Packer::reader_for(const JsonValue& value, const TypeLayout& layout, bool is_typed) {
    const std::optional<JsonValue> given = is_typed ? value.find("$reader") : std::nullopt;
    if (!given) {
        const std::size_t listed = forms_.types.reader_of(layout);
        return listed != 0 ? listed
                           : about(value, [&] { return needed_reader(forms_.types, layout, header_); });
    }
    const auto number = static_cast<std::size_t>(given->integer(1, std::ssize(forms_.types.list().readers)));
    if (forms_.types.of_reader(number) != &layout)
        given->refuse("the number of a reader of " + spelled(layout.type));
    return number;
}

void Packer::pack_object(const JsonValue& value, const TypeLayout* usual) {
    if (value.is(Json::null)) return out.write(std::uint8_t{0});
    if (const std::optional<JsonValue> unread = is_own_ ? value.find("$unread") : std::nullopt)
        return out.write(read_named(*unread, read_beside_).bytes());
    const std::optional<JsonValue> type = is_own_ ? value.find("$type") : std::nullopt;
    const TypeLayout* const layout = type ? &type_named(*type) : usual;
    if (layout == nullptr || layout->name == "Object" || layout->name == "Texture")
        value.refuse(R"(null, or an object that names its type, such as {"$type": "int", "$value": 1})");
    write_varint(out, reader_for(value, *layout, type.has_value()));
    // A tag may hold another model.
    const std::size_t outer_bones = bone_count_;
    static const JsonKeys wrapper_keys({"$type", "$reader", "$value"});
    const bool is_wrapped = type && !about(value, [&] { return forms_.of(*layout).is_record(); });
    pack_value(is_wrapped ? JsonRecord(value, wrapper_keys)["$value"] : value, *layout);
    bone_count_ = outer_bones;
}

void Packer::pack_member(const JsonValue& value, const TypeLayout& layout) {
    layout.is_value ? pack_value(value, layout) : pack_object(value, &layout);
}

void Packer::pack_value(const JsonValue& value, const TypeLayout& layout) {
    // The forms of built-in types add levels that reading does not count.
    if (++depth_ > 8 * limits::object_depth)
        value.reject(fmt::format("objects lie more than {} deep", limits::object_depth), ErrorCode::limit);
    pack_unguarded(value, layout, *about(value, [&] { return &forms_.of(layout); }));
    if (out.size() >= limits::buffered_bytes)
        value.reject(fmt::format("the asset would have more than {} bytes", limits::buffered_bytes),
                     ErrorCode::limit);
    --depth_;
}

void Packer::pack_unguarded(const JsonValue& value, const TypeLayout& layout, const Form& form) {
    using enum Form::Kind;
    if (form.keys) return pack_record(JsonRecord(value, *form.keys), layout, form);
    switch (form.kind) {
        case integer: return pack_integer(value, form);
        case single: return out.write(float_bits<float, std::uint32_t>(value));
        case real: return out.write(float_bits<double, std::uint64_t>(value));
        case boolean:
            return value.is(Json::number) ? out.write(static_cast<std::uint8_t>(value.integer(0, 255)))
                                          : out.write(value.boolean());
        case character: return write_character(out, character_from(value));
        case text: return write_text(out, text_from(value));
        case matrix:
            for (const JsonValue& number : exactly(value, 16, "numbers"))
                out.write(float_bits<float, std::uint32_t>(number));
            return;
        case file: return write_block(out, read_named(value, read_beside_).bytes());
        case text_file: return write_text(out, read_named(value, read_beside_).text());
        case stride: return out.write(static_cast<std::uint32_t>(stride_ = value.integer(1, INT32_MAX)));
        case vertices: return pack_vertices(value);
        case bones:
        case per_bone: return pack_bones(value, form);
        case bone_link: {
            const auto bytes =
                std::bit_cast<std::array<std::uint8_t, 4>>(link_from(value, bone_count_, "bones"));
            return out.write(std::span(bytes).first(bone_link_bytes(bone_count_)));
        }
        default: return pack_collection(value, layout);
    }
}

void Packer::pack_record(const JsonRecord& fields, const TypeLayout& layout, const Form& form) {
    if (const std::optional<JsonValue> type = fields.find("$type"); type && &type_named(*type) != &layout)
        type->refuse(fmt::format("{}, as nothing else can stand here", spelled(layout.type)));
    if (form.kind == Form::Kind::texture)
        return pack_texture(fields, header_, form.texture_kind, read_beside_, out);
    if (form.kind == Form::Kind::sound) return pack_sound(fields, header_, read_beside_, out);
    if (form.kind == Form::Kind::fields) {
        for (const TypeLayout::Member& member : forms_.types.members_of(*form.layout)) {
            const JsonValue value = fields[member.name];
            member.is_shared ? write_varint(out, link_from(value, shared_count_, "shared resources"))
                             : pack_member(value, *member.layout);
        }
        return;
    }
    std::vector<std::int32_t> lengths;
    for (const JsonValue& length : fields["lengths"].items())
        lengths.push_back(static_cast<std::int32_t>(length.integer(0, INT32_MAX)));
    if (lengths.empty()) fields["lengths"].refuse("a length for each dimension");
    out.write(static_cast<std::uint32_t>(lengths.size()), lengths);
    pack_elements(fields["elements"], *layout.first, element_count(lengths));
}

// A string stands for a constant, for a dictionary's key, or for a number too large for other programs' JSON.
void Packer::pack_integer(const JsonValue& value, const Form& form) {
    const std::uint64_t most = UINT64_MAX >> (64 - 8 * form.bytes + (form.is_signed ? 1 : 0));
    const std::int64_t least = form.is_signed ? -static_cast<std::int64_t>(most) - 1 : 0;
    std::optional<std::uint64_t> bits;
    if (const auto named = form.values.find(value.spelling()); named != form.values.end()) {
        bits = named->second;
    } else if (const auto positive = all_digits<std::uint64_t>(value.spelling())) {
        if (*positive <= most) bits = positive;
    } else if (const auto negative = all_digits<std::int64_t>(value.spelling());
               negative && *negative >= least) {
        bits = static_cast<std::uint64_t>(*negative);
    }
    if (!bits) {
        constexpr std::size_t most_shown = 16;
        std::vector<std::string_view> names;
        for (auto named = form.names.begin(); named != form.names.end() && names.size() < most_shown; ++named)
            names.push_back(named->second);
        value.refuse(fmt::format("a whole number from {} to {}{}{}{}", least, most,
                                 names.empty() ? "" : ", or one of: ", fmt::join(names, ", "),
                                 names.size() < form.names.size() ? ", ..." : ""));
    }
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(*bits);
    out.write(std::span(bytes).first(form.bytes));
}

void Packer::pack_vertices(const JsonValue& name) {
    const Blob vertices = read_named(name, read_beside_);
    if (stride_ == 0 || vertices.size() % stride_ != 0)
        name.reject(fmt::format("the file has {} bytes, expected a multiple of the stride, {}",
                                vertices.size(), stride_));
    out.write(static_cast<std::uint32_t>(vertices.size() / stride_), vertices.bytes());
}

void Packer::pack_bones(const JsonValue& value, const Form& form) {
    const std::vector<JsonValue> items = form.kind == Form::Kind::bones
                                             ? value.items()
                                             : exactly(value, bone_count_, "objects, one for each bone");
    bone_count_ = items.size();
    if (form.kind == Form::Kind::bones) out.write(static_cast<std::uint32_t>(items.size()));
    for (const JsonValue& item : items) pack_value(item, *form.layout);
}

void Packer::pack_collection(const JsonValue& value, const TypeLayout& layout) {
    using enum TypeLayout::Kind;
    if (layout.kind == list) return pack_elements(value, *layout.first, std::nullopt);
    if (layout.kind == dictionary) return pack_dictionary(value, layout);
    if (layout.kind == bare) return pack_value(value, *layout.first);
    if (layout.kind == boxed) return pack_object(value, layout.first);
    out.write(!value.is(Json::null));
    if (!value.is(Json::null)) pack_value(value, *layout.first);
}

void Packer::pack_elements(const JsonValue& value, const TypeLayout& element,
                           std::optional<std::uint64_t> given) {
    const bool is_file = element.name == "Byte" && value.is(Json::text);
    const Blob bytes = is_file ? read_named(value, read_beside_) : Blob();
    const std::vector<JsonValue> items = is_file ? std::vector<JsonValue>() : value.items();
    const std::size_t count = bytes.size() + items.size();
    if (given && count != *given) value.refuse(fmt::format("{} elements, as the lengths say", *given));
    if (!given) out.write(static_cast<std::uint32_t>(count));
    out.write(bytes.bytes());
    for (const JsonValue& item : items) pack_member(item, element);
}

void Packer::pack_dictionary(const JsonValue& value, const TypeLayout& layout) {
    std::vector<std::pair<JsonValue, JsonValue>> entries;
    if (value.is(Json::list)) {
        for (const JsonValue& item : value.items()) {
            const std::vector<JsonValue> pair = exactly(item, 2, "values, a key and its value");
            entries.emplace_back(pair[0], pair[1]);
        }
    } else {
        entries = value.entries("an object, or a list of pairs");
    }
    out.write(static_cast<std::uint32_t>(entries.size()));
    std::unordered_set<std::string> keys;
    for (const auto& [key, item] : entries) {
        const std::size_t start = out.size();
        pack_member(key, *layout.first);
        // Pairs are how a file that had a key twice comes back as it was.
        if (value.is(Json::record) && !keys.emplace(as_text(out.bytes().subspan(start))).second)
            key.reject("the key stands twice, and the game would refuse that");
        pack_member(item, *layout.last);
    }
}

}  // namespace urtext::xna
