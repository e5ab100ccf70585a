// What a source is, and what surrounds its objects.
#include "core/ascii.hpp"
#include "core/sizes.hpp"
#include "xna/container/writing.hpp"
#include "xna/content/reading.hpp"
#include "xna/packing/packer.hpp"
#include "xna/packing/reader_names.hpp"

namespace urtext::xna {
namespace {

/// All of a file but its compression.
struct Assembled {
    Header header;
    ReaderList list;
    TypeScope scope;
    Writer objects;
};

/// xnbcli says only whether it was compressed, and writes LZ4 for Android and iOS. npm's xnb gives the flag.
bool was_lz4(const JsonValue& compressed, char platform) {
    if (compressed.is(JsonTree::Kind::boolean))
        return compressed.boolean() && (platform == 'a' || platform == 'i');
    if (compressed.is(JsonTree::Kind::number)) return (compressed.integer(0, 255) & Header::lz4) != 0;
    if (!equal_without_case(compressed.spelling(), "LZ4") &&
        !equal_without_case(compressed.spelling(), "LZX"))
        compressed.refuse(R"(false, "LZ4" or "LZX")");
    return equal_without_case(compressed.spelling(), "LZ4");
}

Header header_from(const JsonValue& value) {
    static const JsonKeys keys({"target", "formatVersion", "hidef", "compressed"});
    const JsonRecord fields(value, keys);
    const char32_t platform = character_from(fields["target"]);
    if (platform > 0xff) fields["target"].refuse("a platform's letter, such as \"w\"");
    Header header{static_cast<char>(platform),
                  static_cast<std::uint8_t>(fields["formatVersion"].integer(1, 5))};
    if (fields["hidef"].boolean()) header.flags |= Header::hi_def;
    if (was_lz4(fields["compressed"], header.platform)) header.flags |= Header::lz4;
    return header;
}

std::vector<ListedReader> readers_from(const JsonValue& value) {
    static const JsonKeys keys({"type", "version"});
    std::vector<ListedReader> readers;
    for (const JsonValue& item : value.items()) {
        const JsonRecord fields(item, keys);
        std::string text = text_from(fields["type"]);
        const auto version = static_cast<std::int32_t>(fields["version"].integer(INT32_MIN, INT32_MAX));
        const Result<void> added =
            guarded({}, [&] { readers.emplace_back(std::move(text), version, Place()); });
        if (!added) fields["type"].reject(added.error().message);
    }
    return readers;
}

std::shared_ptr<const KnownTypes> schema_from(const JsonValue& value) {
    const std::vector<JsonValue> lines = value.items("a list of lines");
    std::string text;
    for (const JsonValue& line : lines) text.append(line.text()).append("\n");
    auto known = std::make_shared<KnownTypes>();
    if (const Result<void> parsed = guarded({}, [&] { parse_schema(text, *known); }); !parsed) {
        const std::uint64_t line = parsed.error().place.line.value_or(0);
        (line > 0 && line <= lines.size() ? lines[to_size(line - 1)] : value)
            .reject(parsed.error().message, parsed.error().code);
    }
    return known;
}

Assembled from_unpacked(const JsonValue& root, const FileReader& read_beside, const GameTypes& types) {
    static const JsonKeys keys({"urtext", "header", "readers", "content", "shared", "trailing", "schema"});
    const std::optional<JsonValue> version = root.find("urtext");
    if (version && version->integer(1, INT32_MAX) > unpacked_version)
        version->reject("a later release of Urtext unpacked this asset, and must pack it",
                        ErrorCode::unsupported);
    const JsonRecord fields(root, keys);
    const Header header = header_from(fields["header"]);
    const std::vector<JsonValue> shared =
        fields.find("shared") ? fields["shared"].items() : std::vector<JsonValue>();
    ReaderList list{readers_from(fields["readers"]), shared.size()};
    TypeScope scope =
        scope_for(list.readers, types, fields.find("schema") ? schema_from(fields["schema"]) : nullptr);

    Forms forms(std::move(list), scope, header);
    if (!version && forms.usual_root() == nullptr && !forms.types.list().readers.empty())
        fields["readers"].items()[0].reject(
            "only this reader's code says how its data is laid out; describe it in a schema",
            ErrorCode::unsupported);
    Packer packer(forms, header, read_beside, shared.size(), version.has_value());
    packer.pack_object(fields["content"], forms.usual_root());
    for (const JsonValue& resource : shared) packer.pack_object(resource, nullptr);
    if (fields.find("trailing")) packer.out.write(read_named(fields["trailing"], read_beside).bytes());
    return {header, forms.types.list(), std::move(scope), std::move(packer.out)};
}

/// `urtext export` leaves out the types, but those of a table of texts can be told.
TypeName type_of_exported(const JsonValue& root) {
    const auto is_text = [](const JsonValue& value) { return value.is(JsonTree::Kind::text); };
    const auto is_numbered_text = [&](const JsonValue& item) {
        const std::vector<JsonValue> pair =
            item.is(JsonTree::Kind::list) ? item.items() : std::vector<JsonValue>();
        return pair.size() == 2 && pair[0].is(JsonTree::Kind::number) && is_text(pair[1]);
    };
    if (root.is(JsonTree::Kind::list) && !root.items().empty() &&
        std::ranges::all_of(root.items(), is_numbered_text))
        return {"Dictionary", {{"Int32"}, {"String"}}};
    const auto is_named_text = [&](const auto& entry) { return is_text(entry.second); };
    if (root.is(JsonTree::Kind::record) && !root.entries().empty() && !root.find("$type") &&
        !root.find("asset") && std::ranges::all_of(root.entries(), is_named_text))
        return {"Dictionary", {{"String"}, {"String"}}};
    root.reject(
        "this is what `urtext export` writes, which does not say its types; edit what `urtext xnb unpack` "
        "writes",
        ErrorCode::unsupported);
}

/// An asset of one object, which `write(packer, layout)` writes after the number of its reader.
Assembled from_new(const TypeName& type, const Header& header, const auto& write) {
    const FileReader nothing;
    Forms forms({}, {}, header);
    Packer packer(forms, header, nothing, 0, false);
    write(packer, forms.types.of(type), forms);
    return {header, forms.types.list(), {}, std::move(packer.out)};
}

Assembled from_medium(const char* type, const Blob& file, const Header& header, const auto& pack_medium) {
    return from_new({type}, header, [&](Packer& packer, const TypeLayout& layout, Forms& forms) {
        write_varint(packer.out, needed_reader(forms.types, layout, header));
        pack_medium(file, header, packer.out);
    });
}

Assembled assemble(const Blob& source, std::string_view name, const FileReader& read_beside,
                   const PackOptions& options) {
    if (!Header::is_version(options.header.version))
        fail(ErrorCode::invalid_argument, {}, "version: found {}, expected 1 to 5", options.header.version);
    if (ends_without_case(name, ".png"))
        return from_medium("Texture2D", source, options.header, pack_new_texture);
    if (ends_without_case(name, ".wav"))
        return from_medium("SoundEffect", source, options.header, pack_new_sound);
    const JsonTree json(source.text());
    const JsonValue root = json.root();
    if (root.find("readers") || root.find("urtext") || root.find("header"))
        return from_unpacked(root, read_beside, options.types);
    if (!root.find("root"))
        fail(ErrorCode::unsupported, Code::unsupported_file, {},
             R"(this JSON is no unpacked asset: it has neither "header" nor "readers")");
    static const JsonKeys keys({"root"});
    const JsonValue content = *root.find("root");
    const TypeName type = type_of_exported(content);
    return from_new(type, options.header, [&](Packer& packer, const TypeLayout& layout, Forms& /*forms*/) {
        packer.pack_object(JsonRecord(root, keys)["root"], &layout);
    });
}

}  // namespace

Result<Packed> pack(const Blob& source, std::string_view name, const FileReader& read_beside,
                    const PackOptions& options) {
    return guarded(name, [&] {
        Assembled made = assemble(source, name, read_beside, options);
        Writer payload(made.objects.size() + 1024);
        write_reader_list(payload, made.list);
        payload.write(std::exchange(made.objects, Writer()).bytes());
        Container container{made.header, Blob(std::move(payload).finish())};

        // What no single key shows, such as a part that reaches past its buffer.
        Result<Reading> reading = guarded(name, [&] { return read_payload(container, name, made.scope); });
        if (!reading && !is_fatal(reading.error()))
            fail(reading.error().code, {}, "the packed asset would not load: {}", reading.error().message);
        Warnings warnings = unwrap(std::move(reading)).asset.warnings;
        for (Warning& warning : warnings) warning.place = Place{std::string(name)};

        const bool has_lz4 = options.compression == Compression::as_before
                                 ? (made.header.flags & Header::lz4) != 0
                                 : options.compression == Compression::lz4;
        container.header.flags = (made.header.flags & Header::hi_def) | (has_lz4 ? Header::lz4 : 0);
        return Packed{encode_container(container), std::move(warnings)};
    });
}

}  // namespace urtext::xna
