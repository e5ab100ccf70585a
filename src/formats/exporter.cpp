#include <fmt/format.h>
#include <fmt/ranges.h>

#include "audio/wave_format.hpp"
#include "core/array_builder.hpp"
#include "formats/format.hpp"
#include "image/texel_formats.hpp"
#include "image/texture_files.hpp"

namespace urtext::formats {

bool Exporter::wants(std::string_view extension, bool on_request) {
    offered_.emplace(extension);
    return options_.extension == extension || (options_.extension.empty() && !on_request);
}

void Exporter::add(std::string_view label, std::string_view extension, const std::function<Blob()>& make) {
    if (!wants(extension)) return;
    std::string suffix = label.empty() ? std::string() : fmt::format(".{}", label);
    std::ranges::replace_if(
        suffix, [](char c) { return c == '/' || c == '\\' || static_cast<signed char>(c) < ' '; }, '_');
    suffix += extension;
    if (Result<Blob> content = guarded(target_.name, make)) {
        made_.files.push_back({std::move(suffix), std::move(*content)});
    } else {
        if (is_fatal(content.error())) throw Failure(content.error());
        if (!label.empty()) content.error().message.insert(0, fmt::format("part {}: ", label));
        made_.failures.push_back(std::move(content.error()));
    }
}

void Exporter::add_image(std::string_view label, const Texture& texture) {
    if (holds_floats(texture.format) && !wants(".png", true))
        return add(label, ".exr", [&] { return exr_of(texture); });
    add(label, ".png", [&] {
        if (holds_floats(texture.format))
            made_.warnings.push_back(
                {Place{target_.name},
                 fmt::format("texels of {} are rounded to 8 bits, from 0 to 1; an .exr keeps them",
                             name_of(texture.format)),
                 Code::approximated});
        return png_of(texture, options_.unpremultiply);
    });
}

void Exporter::add_sound(std::string_view label, const Sound& sound) {
    const std::string_view undecoded = undecoded_extension(sound.encoding);
    if (undecoded.empty()) return add(label, ".wav", [&] { return unwrap(encode_wav(sound)); });
    add(label, wants(".wav", true) ? ".wav" : undecoded, [&] { return unwrap(encode_riff(sound)); });
}

void Exporter::add_json(std::string text) {
    add({}, ".json", [&] { return blob_of(std::move(text)); });
}

void Exporter::add_listing(std::string_view label, std::string_view extension,
                           const std::function<Result<std::string>()>& make) {
    if (!wants(extension)) return;
    Result<std::string> text = make();
    if (text) return add(label, extension, [&] { return blob_of(std::move(*text)); });
    if (is_fatal(text.error())) throw Failure(text.error());
    made_.warnings.push_back({Place{target_.name},
                              fmt::format("{}{} is left out: {}", label, extension, text.error().message),
                              Code::approximated});
}

void Exporter::add_scene(const std::function<scene::Scene(const SceneOptions&)>& make) {
    const auto finished = [&] {
        scene::Scene scene = finished_scene(make(options_.scene), target_);
        std::ranges::move(scene.warnings, std::back_inserter(made_.warnings));
        for (scene::Picture& picture : scene.pictures)
            picture.is_premultiplied = picture.is_premultiplied && options_.unpremultiply;
        if (options_.bakes) return unwrap(baked(std::move(scene)));
        return scene;
    };
    const unsigned jobs = options_.scene.jobs;
    if (!wants(".gltf", !options_.loose))
        return add({}, ".glb", [&] { return unwrap(encode_glb(finished(), jobs, options_.scene.progress)); });
    const scene::Scene scene = finished();
    for (auto& [suffix, content] : unwrap(encode_gltf(
             scene, options_.stem.empty() ? scene.name : options_.stem, jobs, options_.scene.progress)))
        made_.files.push_back({std::move(suffix), std::move(content)});
}

Export Exporter::finish(Warnings warnings) {
    if (made_.files.empty() && !made_.failures.empty()) throw Failure(made_.failures[0]);
    if (made_.files.empty() && !options_.extension.empty())
        fail(ErrorCode::invalid_argument, {}, "it holds nothing that could be saved as {}, only as {}",
             options_.extension, fmt::join(offered_, " or "));
    std::ranges::move(made_.warnings, std::back_inserter(warnings));
    made_.warnings = finished_warnings(std::move(warnings), target_);
    return std::move(made_);
}

}  // namespace urtext::formats

namespace urtext {

Result<Export> export_target(const Target& target, const ExportOptions& options) {
    return guarded(target.name, [&] {
        const auto document = formats::open_document(target);
        formats::Exporter exporter(target, options);
        document->export_to(exporter);
        return exporter.finish(std::move(document->warnings));
    });
}

}  // namespace urtext
