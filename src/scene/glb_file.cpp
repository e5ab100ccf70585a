#include "scene/glb_file.hpp"

#include <map>

#include "core/failure.hpp"

namespace urtext::scene {
namespace {

constexpr std::uint64_t padded(std::uint64_t size) {
    return (size + 3) / 4 * 4;
}

}  // namespace

std::size_t GlbFile::add(const char* list, Json item) {
    root[list].push_back(std::move(item));
    return root[list].size() - 1;
}

std::size_t GlbFile::add_view(Blob bytes, Use use) {
    Json view{{"buffer", 0}, {"byteOffset", binary_bytes_}, {"byteLength", bytes.size()}};
    if (use != Use::other) view["target"] = static_cast<int>(use);
    binary_bytes_ += padded(bytes.size());
    views_.push_back(std::move(bytes));
    return add("bufferViews", std::move(view));
}

std::size_t GlbFile::add_typed(Json accessor, bool is_float, std::size_t number_bytes, std::size_t numbers) {
    constexpr int unsigned_short = 5123;
    constexpr int unsigned_int = 5125;
    constexpr int single = 5126;
    static const std::map<std::size_t, const char*> types{
        {1, "SCALAR"}, {2, "VEC2"}, {3, "VEC3"}, {4, "VEC4"}, {16, "MAT4"}};
    const int integer = number_bytes == 2 ? unsigned_short : unsigned_int;
    accessor["componentType"] = is_float ? single : integer;
    accessor["type"] = types.at(numbers);
    return add("accessors", std::move(accessor));
}

Blob GlbFile::finish() {
    if (binary_bytes_ > 0) add("buffers", {{"byteLength", binary_bytes_}});
    std::string text = root.dump();
    text.resize(padded(text.size()), ' ');
    const std::uint64_t size = 20 + text.size() + (binary_bytes_ > 0 ? 8 + binary_bytes_ : 0);
    if (size > UINT32_MAX)
        fail(ErrorCode::limit, {}, "a .glb holds 4 GiB, and this would take {} bytes", size);

    std::vector<std::uint8_t> file;
    file.reserve(size);
    const auto put = [&](Bytes bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); };
    const auto put_number = [&](std::uint64_t number) {
        for (int shift = 0; shift < 32; shift += 8)
            file.push_back(static_cast<std::uint8_t>(number >> shift));
    };
    put(as_bytes("glTF"));
    put_number(2);
    put_number(size);
    put_number(text.size());
    put(as_bytes("JSON"));
    put(as_bytes(text));
    if (binary_bytes_ > 0) {
        put_number(binary_bytes_);
        put(as_bytes("BIN"));
        file.push_back(0);
    }
    for (Blob& view : views_) {
        put(std::exchange(view, {}).bytes());
        file.resize(padded(file.size()));
    }
    return Blob(std::move(file));
}

}  // namespace urtext::scene
