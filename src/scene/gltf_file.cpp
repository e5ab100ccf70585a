#include "scene/gltf_file.hpp"

#include <fmt/ranges.h>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/sizes.hpp"
#include "core/slashed_names.hpp"

namespace urtext::scene {
namespace {

constexpr std::uint64_t padded(std::uint64_t size) {
    return (size + 3) / 4 * 4;
}

bool is_plain(char character) {
    return is_digit(character) || to_lower(character) != to_upper(character) || character == '_' ||
           character == '-';
}

/// A part of a file's name that any system takes.
std::string label_of(std::string_view picture) {
    constexpr std::size_t longest = 48;
    std::string label = lower_case(stem_of(picture).substr(0, longest));
    std::erase_if(label, [](char character) { return !is_plain(character); });
    return label.empty() ? "picture" : label;
}

}  // namespace

std::size_t GltfFile::add(std::string_view list, const Record& item) {
    auto& [json, size] = lists_[list];
    if (size == 0) json.open(ValueSink::Shape::list);
    json.add_record(item);
    return size++;
}

std::size_t GltfFile::add_view(Blob bytes, Use use) {
    Record view{{"buffer", 0}, {"byteOffset", binary_bytes_}, {"byteLength", bytes.size()}};
    if (use != Use::other) view.push_back({"target", static_cast<int>(use)});
    binary_bytes_ += padded(bytes.size());
    views_.push_back(std::move(bytes));
    return add("bufferViews", view);
}

std::string GltfFile::uri_of(std::string_view suffix) const {
    std::string uri;
    for (const char character : stem_.value_or(""))
        uri += is_plain(character) || character == '.'
                   ? std::string{character}
                   : fmt::format("%{:02X}", static_cast<std::uint8_t>(character));
    return uri.append(suffix);
}

void GltfFile::add_picture(Picture picture) {
    Record image{Field{"name", picture.name},
                 Field{"mimeType", picture.is_jpeg ? "image/jpeg" : "image/png"}};
    if (stem_) {
        std::string label = label_of(picture.name);
        if (!picture_labels_.insert(label).second) label += fmt::format(".{}", loose_.size());
        loose_.push_back(
            {fmt::format(".{}.{}", label, picture.is_jpeg ? "jpg" : "png"), std::move(picture.content)});
        image.push_back({"uri", uri_of(loose_.back().suffix)});
    } else {
        image.push_back({"bufferView", add_view(std::move(picture.content), Use::other)});
    }
    add("images", image);
}

Field GltfFile::extension(std::string_view name, Record content) {
    extensions_.insert(name);
    return {"extensions", Record{Field{std::string(name), std::move(content)}}};
}

std::size_t GltfFile::add_typed(const Blob& bytes, const Layout& layout, Record accessor) {
    const auto [entry, is_new] = accessors_.try_emplace({fast_hash(bytes.bytes()), layout, accessor.size()});
    if (!is_new) return entry->second;
    constexpr int unsigned_short = 5123;
    constexpr int unsigned_int = 5125;
    constexpr int single = 5126;
    static const std::map<std::size_t, const char*> types{
        {1, "SCALAR"}, {2, "VEC2"}, {3, "VEC3"}, {4, "VEC4"}, {16, "MAT4"}};
    const int integer = layout.number_bytes == 2 ? unsigned_short : unsigned_int;
    accessor.push_back({"bufferView", add_view(bytes, layout.use)});
    accessor.push_back({"count", bytes.size() / (layout.number_bytes * layout.numbers)});
    accessor.push_back({"componentType", layout.is_float ? single : integer});
    accessor.push_back({"type", types.at(layout.numbers)});
    return entry->second = add("accessors", accessor);
}

// In pieces, so that the lists are copied only into the file.
std::vector<std::string> GltfFile::finish_json() {
    Record buffer{{"byteLength", binary_bytes_}};
    if (stem_) buffer.push_back({"uri", uri_of(".bin")});
    if (binary_bytes_ > 0) add("buffers", buffer);
    std::vector<std::string> pieces{R"({"asset":{"version":"2.0","generator":"Urtext"},"scene":0)"};
    if (!extensions_.empty())
        pieces.push_back(fmt::format(R"(,"extensionsUsed":["{}"])", fmt::join(extensions_, R"(",")")));
    for (auto& [name, list] : lists_) {
        list.json.close();
        pieces.push_back(name == lights ? fmt::format(R"(,"extensions":{{"{}":{{"lights":)", name)
                                        : fmt::format(",\"{}\":", name));
        pieces.push_back(std::move(list.json).finish());
        if (name == lights) pieces.emplace_back("}}");
    }
    pieces.emplace_back("}");
    return pieces;
}

void GltfFile::write_views(Writer& file) {
    for (Blob& view : views_) {
        file.write(std::exchange(view, {}).bytes());
        file.seek(to_size(padded(file.size())));
    }
}

std::vector<LooseFile> GltfFile::finish_loose() {
    Writer binary(to_size(binary_bytes_));
    write_views(binary);
    if (binary_bytes_ > 0) loose_.push_back({".bin", Blob(std::move(binary).finish())});
    Writer json;
    for (const std::string& piece : finish_json()) json.write(piece);
    loose_.push_back({".gltf", Blob(std::move(json).finish())});
    return std::move(loose_);
}

Blob GltfFile::finish_glb() {
    std::vector<std::string> json = finish_json();
    std::uint64_t json_bytes = 0;
    for (const std::string& piece : json) json_bytes += piece.size();
    json.emplace_back(padded(json_bytes) - json_bytes, ' ');
    const std::uint64_t size = 20 + padded(json_bytes) + (binary_bytes_ > 0 ? 8 + binary_bytes_ : 0);
    if (size > UINT32_MAX)
        fail(ErrorCode::limit, {}, "a .glb holds 4 GiB, and this would take {} bytes", size);

    Writer file(to_size(size));
    file.write("glTF", 2, static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(padded(json_bytes)),
               "JSON");
    for (const std::string& piece : json) file.write(piece);
    json.clear();
    if (binary_bytes_ > 0) file.write(static_cast<std::uint32_t>(binary_bytes_), "BIN", '\0');
    write_views(file);
    return Blob(std::move(file).finish());
}

}  // namespace urtext::scene
