#include "scene/glb_file.hpp"

#include "core/failure.hpp"
#include "core/writer.hpp"

namespace urtext::scene {
namespace {

constexpr std::uint64_t padded(std::uint64_t size) {
    return (size + 3) / 4 * 4;
}

}  // namespace

std::size_t GlbFile::add(std::string_view list, const Record& item) {
    auto& [json, size] = lists_[list];
    if (size == 0) json.open(ValueSink::Shape::list);
    json.add_record(item);
    return size++;
}

std::size_t GlbFile::add_view(Blob bytes, Use use) {
    Record view{{"buffer", 0}, {"byteOffset", binary_bytes_}, {"byteLength", bytes.size()}};
    if (use != Use::other) view.push_back({"target", static_cast<int>(use)});
    binary_bytes_ += padded(bytes.size());
    views_.push_back(std::move(bytes));
    return add("bufferViews", view);
}

std::size_t GlbFile::add_typed(Record accessor, bool is_float, std::size_t number_bytes,
                               std::size_t numbers) {
    constexpr int unsigned_short = 5123;
    constexpr int unsigned_int = 5125;
    constexpr int single = 5126;
    static const std::map<std::size_t, const char*> types{
        {1, "SCALAR"}, {2, "VEC2"}, {3, "VEC3"}, {4, "VEC4"}, {16, "MAT4"}};
    const int integer = number_bytes == 2 ? unsigned_short : unsigned_int;
    accessor.push_back({"componentType", is_float ? single : integer});
    accessor.push_back({"type", types.at(numbers)});
    return add("accessors", accessor);
}

// In pieces, so that the lists are copied only into the file.
std::vector<std::string> GlbFile::finish_json() {
    if (binary_bytes_ > 0) add("buffers", {{"byteLength", binary_bytes_}});
    std::vector<std::string> pieces{R"({"asset":{"version":"2.0","generator":"Urtext"},"scene":0)"};
    for (auto& [name, list] : lists_) {
        list.json.close();
        pieces.push_back(fmt::format(",\"{}\":", name));
        pieces.push_back(std::move(list.json).finish());
    }
    pieces.emplace_back("}");
    return pieces;
}

Blob GlbFile::finish() {
    std::vector<std::string> json = finish_json();
    std::uint64_t json_bytes = 0;
    for (const std::string& piece : json) json_bytes += piece.size();
    json.emplace_back(padded(json_bytes) - json_bytes, ' ');
    const std::uint64_t size = 20 + padded(json_bytes) + (binary_bytes_ > 0 ? 8 + binary_bytes_ : 0);
    if (size > UINT32_MAX)
        fail(ErrorCode::limit, {}, "a .glb holds 4 GiB, and this would take {} bytes", size);

    Writer file(size);
    file.write("glTF", 2, static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(padded(json_bytes)),
               "JSON");
    for (const std::string& piece : json) file.write(piece);
    json.clear();
    if (binary_bytes_ > 0) file.write(static_cast<std::uint32_t>(binary_bytes_), "BIN", '\0');
    for (Blob& view : views_) {
        file.write(std::exchange(view, {}).bytes());
        file.seek(padded(file.size()));
    }
    return Blob(std::move(file).finish());
}

}  // namespace urtext::scene
