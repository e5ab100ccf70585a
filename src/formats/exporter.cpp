#include "formats/exporter.hpp"

#include <algorithm>

#include "image/texel_formats.hpp"
#include "image/texture_files.hpp"

namespace urtext::formats {

void Exporter::add(std::string_view label, std::string_view extension, const std::function<Blob()>& make) {
    if (!wants(extension)) return;
    std::string suffix = label.empty() ? std::string() : fmt::format(".{}", label);
    std::ranges::replace_if(suffix, [](char c) { return c == '/' || c == '\\' || c < ' '; }, '_');
    suffix += extension;
    if (Result<Blob> content = guarded(target_.name, make)) {
        made_.files.push_back({std::move(suffix), std::move(*content)});
    } else {
        if (content.error().detail == Code::out_of_memory) throw std::bad_alloc();
        if (!label.empty()) content.error().message.insert(0, fmt::format("part {}: ", label));
        made_.failures.push_back(std::move(content.error()));
    }
}

void Exporter::add_picture(std::string_view label, const Texture& texture) {
    if (holds_floats(texture.format) && !is_asked_for(".png"))
        return add(label, ".exr", [&] { return exr_of(texture); });
    add(label, ".png", [&] {
        if (holds_floats(texture.format))
            made_.warnings.push_back(
                {Place{target_.name},
                 fmt::format("texels of {} are rounded to 8 bits, from 0 to 1; an .exr keeps them",
                             name_of(texture.format))});
        return png_of(texture, options_.unpremultiply);
    });
}

void Exporter::add_sound(std::string_view label, const Sound& sound) {
    add(label, ".wav", [&] { return unwrap(encode_wav(sound)); });
}

void Exporter::add_effect(std::string_view label, const Blob& code) {
    add(label, ".fxb", [&] { return code; });
}

void Exporter::add_json(const Record& record) {
    add_json_text(to_indented_json(record));
}

void Exporter::add_json_text(std::string text) {
    add({}, ".json", [&] {
        const auto owner = std::make_shared<const std::string>(std::move(text));
        return Blob(as_bytes(*owner), owner);
    });
}

void Exporter::add_scene() {
    add({}, ".glb", [&] {
        scene::Scene scene = unwrap(scene_of(target_, options_.scene));
        std::ranges::move(scene.warnings, std::back_inserter(made_.warnings));
        for (scene::Picture& picture : scene.pictures)
            picture.is_premultiplied = picture.is_premultiplied && options_.unpremultiply;
        return unwrap(encode_glb(scene, options_.scene.jobs));
    });
}

Export export_scene(const Target& target, const ExportOptions& options) {
    Exporter exporter(target, options);
    exporter.add_scene();
    return exporter.finish();
}

Export Exporter::finish(Warnings warnings) {
    if (made_.files.empty() && !made_.failures.empty()) throw Failure(made_.failures[0]);
    made_.warnings.insert(made_.warnings.begin(), warnings.begin(), warnings.end());
    return std::move(made_);
}

}  // namespace urtext::formats
