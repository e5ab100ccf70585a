#include "support/xnb_builder.hpp"

#include <algorithm>
#include <array>

namespace urtext::testing {

std::string varint(std::size_t value) {
    return value < 0x80 ? std::string(1, static_cast<char>(value))
                        : static_cast<char>(value | 0x80) + varint(value >> 7);
}

std::string counted(std::string_view text) {
    return varint(text.size()).append(text);
}

std::string sized(std::string_view bytes) {
    return bytes_of(static_cast<std::uint32_t>(bytes.size())).append(bytes);
}

std::string XnbBuilder::id(const std::string& reader) {
    const bool is_built_in = reader.find('.') >= reader.find('[');
    const std::string name = is_built_in ? "Microsoft.Xna.Framework.Content." + reader : reader;
    if (std::ranges::count(readers_, name) == 0) readers_.push_back(name);
    return varint(std::ranges::find(readers_, name) - readers_.begin() + 1);
}

std::string XnbBuilder::payload(const std::string& root, const std::vector<std::string>& shared) const {
    std::string bytes = varint(readers_.size());
    for (const std::string& reader : readers_) bytes += counted(reader) + bytes_of(0);
    bytes += varint(shared.size()) + root;
    for (const std::string& resource : shared) bytes += resource;
    return bytes;
}

std::string XnbBuilder::file(const std::string& root, const std::vector<std::string>& shared) const {
    return xnb_file(payload(root, shared), 0, platform, version);
}

std::string xnb_file(std::string_view body, std::uint8_t flags, char platform, std::uint8_t version) {
    return bytes_of('X', 'N', 'B', platform, version, flags, static_cast<std::uint32_t>(10 + body.size()))
        .append(body);
}

std::string array_xnb(const std::string& type, std::size_t count, const std::string& items) {
    XnbBuilder builder;
    const std::string array = builder.id("ArrayReader`1[[System." + type + "]]");
    builder.id(type + "Reader");
    return builder.file(array + bytes_of(static_cast<std::uint32_t>(count)) + items);
}

std::string texture_xnb(std::int32_t format, std::int32_t width, std::int32_t height,
                        const std::string& texels) {
    XnbBuilder builder;
    return builder.file(builder.id("Texture2DReader") + bytes_of(format, width, height, 1) + sized(texels));
}

std::string xnbcli_json(const std::string& reader, const std::string& content) {
    return R"({"header": {"target": "w", "formatVersion": 5, "hidef": false, "compressed": true},
               "readers": [{"type": "Microsoft.Xna.Framework.Content.)" +
           reader + R"(", "version": 0}], "content": )" + content + '}';
}

std::string sound_xnb(std::uint16_t encoding, std::uint16_t block_bytes, std::uint16_t bits,
                      const std::string& samples, std::int32_t frames) {
    XnbBuilder builder;
    return builder.file(builder.id("SoundEffectReader") +
                        sized(bytes_of(encoding, std::uint16_t{1}, 8000, 8000 * block_bytes, block_bytes,
                                       bits, std::uint16_t{0})) +
                        sized(samples) + bytes_of(0, frames, frames / 8));
}

std::string model_xnb(XnbBuilder& builder, const ModelParts& parts) {
    constexpr std::array<float, 16> doubling{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1};
    constexpr std::array<float, 16> moving{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1};
    const std::string model = builder.id("ModelReader") + bytes_of(2, '\0', doubling) + builder.text("arm") +
                              bytes_of(moving) + bytes_of('\0', 1, '\2', '\1', 0) + bytes_of(1) +
                              builder.text("hand") + bytes_of('\2', 0.5f, 0.5f, 0.f, 1.f, '\0', 1) +
                              bytes_of(0, 3, 0, 1, '\0', '\1', '\2', '\3', '\1') + parts.tag;
    const std::string vertices =
        builder.id("VertexBufferReader") + parts.declaration + bytes_of(3) + parts.vertices;
    const std::string indices =
        builder.id("IndexBufferReader") + '\1' + sized(bytes_of(std::array<std::uint16_t, 3>{0, 1, 2}));
    const std::string material =
        parts.material.empty()
            ? builder.id("BasicEffectReader") +
                  bytes_of('\0', 1.f, 0.5f, 0.25f, std::array<float, 6>{}, 8.f, 0.75f, true)
            : parts.material;
    return builder.file(model, {vertices, indices, material});
}

std::string sample_material(XnbBuilder& builder, const std::string& effect, const std::string& texture) {
    std::array<float, 16> matrix{};
    for (int i = 0; float& element : matrix) element = static_cast<float>(i++);
    std::string material = builder.id("EffectMaterialReader") + counted(effect);
    material +=
        builder.id("DictionaryReader`2[[System.String, mscorlib],[System.Object, mscorlib]]") + bytes_of(4);
    const auto add = [&](std::string_view name, const std::string& reader, const std::string& value) {
        material += builder.text(name);
        material += builder.id(reader) + value;
    };
    add("technique", "Int32Reader", bytes_of(4));
    add("lightDir", "Int32Reader", bytes_of(0));
    add("bone", "MatrixReader", bytes_of(matrix));
    add("sky", "ExternalReferenceReader", counted(texture));
    return material;
}

}  // namespace urtext::testing
