// From a payload to JSON.
#include <cmath>
#include <unordered_set>

#include <fmt/format.h>

#include "core/hash.hpp"
#include "core/sizes.hpp"
#include "core/typed_text.hpp"
#include "core/utf8.hpp"
#include "report/json_writer.hpp"
#include "xna/content/reading.hpp"
#include "xna/packing/forms.hpp"
#include "xna/packing/media.hpp"
#include "xna/packing/used_schema.hpp"
#include "xna/readers/built_in.hpp"

namespace urtext::xna {
namespace {

using Shape = ValueSink::Shape;

Value text_value(std::string_view text) {
    if (is_utf8(text)) return text;
    return Record{{"$hex", hex_of(as_bytes(text))}};
}

Value character_value(char32_t character) {
    Writer bytes;
    write_character(bytes, character);
    return is_utf8(as_text(bytes.bytes())) ? Value(as_text(bytes.bytes())) : Value(character);
}

Value compression_value(const Header& header) {
    if ((header.flags & Header::lzx) != 0) return "LZX";
    return (header.flags & Header::lz4) != 0 ? Value("LZ4") : Value(false);
}

/// Some key cannot be the name in a JSON object, so the work is to start again.
struct NeedsPairs {};

class Unpacker {
public:
    Unpacker(const Container& container, const Reading& reading, const std::string& stem, bool has_pairs)
        : container_(container),
          unread_tag_(reading.unread_tag),
          has_pairs_(has_pairs),
          in_(payload_reader(container)),
          forms_(exactly([&] { return read_reader_list(in_); }, write_reader_list), reading.scope,
                 container.header),
          files_(stem) {}

    Unpacked unpack() && {
        const Header& header = container_.header;
        json_.open(Shape::record);
        json_.add_fields(
            {{"urtext", unpacked_version},
             {"header", Record{{"target", character_value(static_cast<std::uint8_t>(header.platform))},
                               {"formatVersion", header.version},
                               {"hidef", (header.flags & Header::hi_def) != 0},
                               {"compressed", compression_value(header)}}}});
        put_readers();
        json_.name("content");
        put_object(forms_.usual_root());
        if (const std::size_t count = forms_.types.list().shared_count; count > 0) {
            json_.name("shared");
            put_list(count, [&] { put_object(nullptr); });
        }
        if (in_.remaining() > 0) json_.add_fields({{"trailing", add_file(".bin", in_.rest())}});
        put_schema();
        json_.close();
        return {blob_of(std::move(json_).finish()), std::move(files_.files), {}};
    }

private:
    /// What `read` gives, if `write` makes the same bytes of it. A number can also be stored with needless
    /// bytes.
    template <class Read>
    std::invoke_result_t<Read> exactly(const Read& read, const auto& write) {
        const std::uint64_t start = in_.offset();
        auto value = read();
        Writer again;
        write(again, value);
        if (again.size() != in_.offset() - start) refuse_padded(start);
        return value;
    }

    [[noreturn]] static void refuse_padded(std::uint64_t offset) {
        fail(ErrorCode::unsupported, at_byte(offset),
             "a number or a character has more bytes than it needs, which packing could not repeat");
    }

    /// The last byte of a number that was not padded is no zero, unless it is the only one.
    void check_varint() const {
        const Bytes rest = in_.rest();
        const auto last = std::ranges::find_if(rest, [](std::uint8_t byte) { return byte < 0x80; });
        if (last != rest.begin() && last != rest.end() && *last == 0) refuse_padded(in_.offset());
    }

    std::string_view next_text() {
        check_varint();
        return read_text(in_);
    }

    std::string add_file(std::string_view extension, Bytes content) {
        return files_.add(extension.empty() ? extension_of_effect(content) : extension,
                          container_.payload.share(content));
    }

    void put_list(std::size_t count, const auto& put_item) {
        json_.open(Shape::list);
        for (std::size_t i = 0; i < count; ++i) put_item();
        json_.close();
    }

    void put_readers() {
        List readers;
        for (const ListedReader& reader : forms_.types.list().readers)
            readers.emplace_back(Record{{"type", text_value(reader.text)}, {"version", reader.version}});
        json_.add_fields({{"readers", std::move(readers)}});
    }

    void put_schema() {
        const std::string text = schema_text(used_types(forms_.types, unread_tag_.has_value()));
        List lines;
        for (const Line& line : split_lines(text)) lines.emplace_back(line.text);
        if (!lines.empty()) json_.add_fields({{"schema", std::move(lines)}});
    }

    /// The object's layout, which is null for null, and what must be said of it where `usual` is expected.
    std::pair<const TypeLayout*, Record> read_heading(const TypeLayout* usual) {
        check_varint();
        const auto [number, layout] = forms_.types.read_reader(in_, "object");
        if (layout == nullptr) return {};
        const bool has_first_reader = number == forms_.types.reader_of(*layout);
        Record heading;
        if (layout != usual || !has_first_reader || layout->kind == TypeLayout::Kind::nullable)
            heading.push_back({"$type", text_value(spelled(layout->type))});
        if (!has_first_reader) heading.push_back({"$reader", number});
        return {layout, std::move(heading)};
    }

    void put_object(const TypeLayout* usual) {
        if (unread_tag_ && unread_tag_->offset == in_.offset())
            return json_.add_record(
                {{"$unread", add_file(".bin", in_.take(unread_tag_->size, "model's tag"))}});
        const auto [layout, heading] = read_heading(usual);
        if (layout == nullptr) return json_.add({});
        // A tag may hold another model.
        const std::size_t outer_bones = bone_count_;
        if (heading.empty() || forms_.of(*layout).is_record()) {
            put_value(*layout, heading);
        } else {
            json_.open(Shape::record);
            json_.add_fields(heading);
            json_.name("$value");
            put_value(*layout);
            json_.close();
        }
        bone_count_ = outer_bones;
    }

    void put_member(const TypeLayout& layout) { layout.is_value ? put_value(layout) : put_object(&layout); }

    void put_value(const TypeLayout& layout, const Record& heading = {}) {
        using enum Form::Kind;
        if (json_.size() >= limits::buffered_bytes)
            fail(ErrorCode::limit, {}, "the JSON would have more than {} bytes", limits::buffered_bytes);
        const Form& form = forms_.of(layout);
        if (form.is_record()) return put_record(layout, form, heading);
        switch (form.kind) {
            case integer: return json_.add(integer_value(form));
            case single: return json_.add(float_value<float, std::uint32_t>());
            case real: return json_.add(float_value<double, std::uint64_t>());
            case boolean: return json_.add(boolean_value());
            case character:
                return json_.add(
                    character_value(exactly([&] { return read_character(in_); }, write_character)));
            case text: return json_.add(text_value(next_text()));
            case matrix: return put_list(16, [&] { json_.add(float_value<float, std::uint32_t>()); });
            case file: return json_.add(add_file(form.extension, read_block(in_, "size").rest()));
            case text_file: return json_.add(add_file(form.extension, as_bytes(next_text())));
            case stride: return json_.add(stride_ = in_.read<std::uint32_t>("stride"));
            case vertices:
                return json_.add(
                    add_file(form.extension,
                             in_.take(stride_ * in_.read<std::uint32_t>("number of vertices"), "vertices")));
            case bones: bone_count_ = read_count(in_, 1, "number of bones"); [[fallthrough]];
            case per_bone: return put_list(bone_count_, [&] { put_value(*form.layout); });
            case bone_link: return json_.add(link_value(read_bits(bone_link_bytes(bone_count_))));
            default: return put_collection(layout);
        }
    }

    void put_record(const TypeLayout& layout, const Form& form, const Record& heading) {
        const bool is_short = layout.built_in != nullptr && layout.built_in->plain.size > 0;
        is_short ? json_.open_short_record() : json_.open(Shape::record);
        json_.add_fields(heading);
        if (form.kind == Form::Kind::texture)
            json_.add_fields(unpack_texture(in_, container_, form.texture_kind, files_));
        if (form.kind == Form::Kind::sound) json_.add_fields(unpack_sound(in_, container_, files_));
        if (form.kind == Form::Kind::fields) put_fields(*form.layout);
        if (form.kind == Form::Kind::collection) {
            const std::vector<std::int32_t> lengths = read_lengths(in_);
            json_.add_fields({{"lengths", to_list(lengths)}});
            json_.name("elements");
            put_elements(*layout.first, to_size(element_count(lengths)));
        }
        json_.close();
    }

    void put_fields(const TypeLayout& structure) {
        for (const TypeLayout::Member& member : forms_.types.members_of(structure)) {
            json_.name(member.name);
            if (member.is_shared) check_varint();
            member.is_shared ? json_.add(link_value(read_varint(in_, "shared resource")))
                             : put_member(*member.layout);
        }
    }

    static Value link_value(std::uint64_t number) { return number == 0 ? Value() : Value(number - 1); }

    std::uint64_t read_bits(std::size_t bytes) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, in_.take(bytes, "number").data(), bytes);
        return bits;
    }

    Value integer_value(const Form& form) {
        const std::uint64_t bits = read_bits(form.bytes);
        if (const auto named = form.names.find(bits); named != form.names.end()) return named->second;
        const std::size_t spare = 64 - 8 * form.bytes;
        if (form.is_signed) return static_cast<std::int64_t>(bits << spare) >> spare;
        return bits > INT64_MAX ? Value(std::to_string(bits)) : Value(bits);
    }

    template <class Float, class Bits>
    Value float_value() {
        const auto bits = in_.read<Bits>("number");
        const auto number = std::bit_cast<Float>(bits);
        return std::isnan(number) && bits != usual_nan<Float> ? Value(fmt::format("NaN {:x}", bits))
                                                              : Value(number);
    }

    Value boolean_value() {
        const auto byte = in_.read<std::uint8_t>("Boolean");
        return byte > 1 ? Value(byte) : Value(byte == 1);
    }

    void put_collection(const TypeLayout& layout) {
        using enum TypeLayout::Kind;
        if (layout.kind == list) return put_elements(*layout.first, read_count(in_, 1, "number of elements"));
        if (layout.kind == dictionary) return put_dictionary(layout);
        if (layout.kind == bare) return put_value(*layout.first);
        if (layout.kind == boxed) return put_object(layout.first);
        const auto has_value = in_.read<std::uint8_t>("Boolean");
        if (has_value > 1) refuse_padded(in_.offset() - 1);
        has_value == 1 ? put_value(*layout.first) : json_.add({});
    }

    void put_elements(const TypeLayout& element, std::size_t count) {
        constexpr std::size_t most_listed_bytes = 1024;
        if (element.name == "Byte" && count > most_listed_bytes)
            return json_.add(add_file(".bin", in_.take(count, "elements")));
        put_list(count, [&] { put_member(element); });
    }

    std::string read_key(const TypeLayout& key) {
        if (key.name != "String") {
            const Value value = integer_value(forms_.of(key));
            const auto* const name = std::get_if<std::string>(&value.variant());
            return name != nullptr ? *name : std::to_string(std::get<std::int64_t>(value.variant()));
        }
        const auto [layout, heading] = read_heading(&key);
        if (layout == nullptr || !heading.empty()) throw NeedsPairs();
        return std::string(next_text());
    }

    void put_dictionary(const TypeLayout& layout) {
        const std::size_t count = read_count(in_, 1, "number of entries");
        const TypeLayout& key = *layout.first;
        if (has_pairs_ || (key.name != "String" &&
                           (key.built_in == nullptr || forms_.of(key).kind != Form::Kind::integer))) {
            return put_list(count, [&] {
                json_.open(Shape::list);
                put_member(key);
                put_member(*layout.last);
                json_.close();
            });
        }
        std::unordered_set<std::string> names;
        json_.open(Shape::record);
        for (std::size_t i = 0; i < count; ++i) {
            const auto [name, is_new] = names.insert(read_key(key));
            if (!is_new || is_own_key(*name) || !is_utf8(*name)) throw NeedsPairs();
            json_.name(*name);
            put_member(*layout.last);
        }
        json_.close();
    }

    static bool is_own_key(std::string_view name) { return name == "$type" || name == "$unread"; }

    const Container& container_;
    std::optional<UnreadTag> unread_tag_;
    bool has_pairs_;
    Reader in_;
    Forms forms_;
    UnpackedFiles files_;
    JsonWriter json_{JsonWriter::Layout::editable};
    std::size_t bone_count_ = 0;
    std::uint64_t stride_ = 0;
};

}  // namespace

Result<Unpacked> unpack(const Container& container, std::string_view name, const UnpackOptions& options) {
    return guarded(name, [&] {
        Reading reading = read_payload(container, name, {{}, options.types});
        Warnings warnings = std::exchange(reading.asset, {}).warnings;
        // JSON could not name the files otherwise.
        const std::string stem = to_utf8(options.stem);
        Unpacked made;
        try {
            made = Unpacker(container, reading, stem, false).unpack();
        } catch (const NeedsPairs&) {
            made = Unpacker(container, reading, stem, true).unpack();
        }
        made.warnings = std::move(warnings);
        return made;
    });
}

}  // namespace urtext::xna
