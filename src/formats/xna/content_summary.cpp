#include "formats/xna/content_summary.hpp"

#include "core/hash.hpp"
#include "urtext/xna/media.hpp"
#include "urtext/xna/model.hpp"
#include "urtext/xna/monogame_effect.hpp"

namespace urtext::formats {
namespace {

std::string hash_of_all(const std::vector<Blob>& parts) {
    std::string joined;
    for (const Blob& part : parts) joined += part.text();
    return sha256(as_bytes(joined));
}

Record texture_summary(const Texture& texture) {
    constexpr std::array types{"Texture2D", "TextureCube", "Texture3D"};
    Record fields{{"type", types.at(static_cast<std::size_t>(texture.kind))},
                  {"format", texture.format_code}};
    if (texture.kind == TextureKind::cube) fields.push_back({"size", texture.width});
    if (texture.kind != TextureKind::cube)
        fields.insert(fields.end(), {{"width", texture.width}, {"height", texture.height}});
    if (texture.kind == TextureKind::volume) fields.push_back({"depth", texture.depth});
    fields.insert(fields.end(), {{"levels", texture.level_count}, {"data", hash_of_all(texture.levels)}});
    return fields;
}

Record font_summary(const xna::SpriteFont& font) {
    double widths = 0;
    for (const xna::SpriteFont::Glyph& glyph : font.glyphs) {
        for (const float part : glyph.kerning) widths += static_cast<double>(part);
    }
    return {{"type", "SpriteFont"},
            {"glyphs", font.glyphs.size()},
            {"first", font.glyphs.empty() ? Value(-1) : font.glyphs.front().character},
            {"last", font.glyphs.empty() ? Value(-1) : font.glyphs.back().character},
            {"line_spacing", font.line_spacing},
            {"spacing", font.spacing},
            {"default", font.default_character ? Value(*font.default_character) : -1},
            {"kerning_sum", widths},
            {"texture", texture_summary(*font.texture)}};
}

Record sound_summary(const xna::SoundEffect& effect) {
    const Sound& sound = effect.sound;
    return {{"type", "SoundEffect"},
            {"format_bytes", effect.format_bytes},
            {"tag", static_cast<int>(sound.encoding)},
            {"channels", sound.channels},
            {"rate", sound.rate},
            {"block_align", sound.block_bytes},
            {"bits", sound.bits},
            {"loop_start", sound.loop_start},
            {"loop_length", sound.loop_length},
            {"ms", effect.milliseconds},
            {"data", sha256(sound.samples.bytes())}};
}

Record model_summary(const xna::Model& model, const xna::ObjectList& shared) {
    std::int64_t parts = 0;
    std::int64_t triangles = 0;
    for (const xna::Mesh& mesh : model.meshes) {
        parts += std::ssize(mesh.parts);
        for (const xna::MeshPart& part : mesh.parts) triangles += part.triangle_count;
    }
    std::vector<Blob> buffers;
    for (const xna::Object& resource : shared) {
        if (const auto* vertices = resource.get<xna::VertexBuffer>()) buffers.push_back(vertices->data);
        if (const auto* indices = resource.get<xna::IndexBuffer>()) buffers.push_back(indices->data);
    }
    return {{"type", "Model"}, {"bones", model.bones.size()}, {"meshes", model.meshes.size()},
            {"parts", parts},  {"triangles", triangles},      {"buffers", hash_of_all(buffers)}};
}

}  // namespace

Record content_summary(const xna::Asset& asset) {
    const xna::Object& root = asset.root;
    if (const auto* texture = root.get<Texture>()) return texture_summary(*texture);
    if (const auto* font = root.get<xna::SpriteFont>()) return font_summary(*font);
    if (const auto* sound = root.get<xna::SoundEffect>()) return sound_summary(*sound);
    if (const auto* model = root.get<xna::Model>()) return model_summary(*model, asset.shared);
    if (const auto* effect = root.get<xna::Effect>())
        return {{"type", "Effect"}, {"bytes", effect->code.size()}, {"data", sha256(effect->code.bytes())}};
    if (const auto* effect = root.get<xna::MonoGameEffect>())
        return {{"type", "Effect"},
                {"bytes", effect->code.size()},
                {"data", sha256(effect->code.bytes())},
                {"mgfx_version", effect->version}};
    if (const auto* file = root.get<xna::EmbeddedFile>())
        return {{"type", "file"},
                {"extension", file->extension},
                {"bytes", file->content.size()},
                {"data", sha256(file->content.bytes())}};
    if (const auto* song = root.get<xna::Song>())
        return {{"type", "Song"}, {"file", song->file}, {"ms", song->milliseconds}};
    if (const auto* video = root.get<xna::Video>()) {
        return {{"type", "Video"},
                {"file", video->file},
                {"ms", video->milliseconds},
                {"width", video->width},
                {"height", video->height},
                {"fps", video->frames_per_second},
                {"soundtrack", video->soundtrack}};
    }
    const auto* structure = root.get<xna::Structure>();
    return {{"type", structure ? structure->type_name() : "data"}};
}

}  // namespace urtext::formats
