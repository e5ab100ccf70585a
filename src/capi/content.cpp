// A file's arrays, texture, scene and exports.
#include "capi/game.hpp"
#include "capi/monitor.hpp"
#include "core/limits.hpp"
#include "urtext/formats/export.hpp"

using namespace urtext;
using namespace urtext::capi;

namespace {

SceneOptions scene_options(const urtext_scene_options* options, urtext_monitor* monitor) {
    const urtext_scene_options given =
        options_at("the scene's options", options, offsetof(urtext_scene_options, animated));
    SceneOptions made{given.collision != 0, names_at("animations", given.animations, given.animation_count),
                      bounded_jobs(given.jobs)};
    made.animated = given.animated != 0;
    made.progress = sink_for(monitor);
    return made;
}

/// A decoded image is not copied.
Image pixels_of(const Texture& texture, std::int32_t mip_level) {
    return unwrap(mip_level == 0 ? first_level_of(texture) : decode_texture(texture, mip_level));
}

}  // namespace

Answer capi::answer_of(Arrays arrays) {
    return {std::move(arrays.fields), std::move(arrays.warnings), std::move(arrays.columns)};
}

Answer capi::answer_of(const Texture& texture, std::int32_t mip_level) {
    if (mip_level < URTEXT_NO_PIXELS || mip_level >= texture.level_count)
        fail(ErrorCode::invalid_argument, {}, "mip_level: found {}, but the texture has {}", mip_level,
             texture.level_count);
    constexpr std::array kinds{"flat", "cube", "volume"};
    constexpr std::array alpha_uses{"straight", "maybe_premultiplied", "ignored", "holds_red"};
    Answer answer{Record{Field{"kind", kinds.at(static_cast<std::size_t>(texture.kind))},
                         Field{"texels", name_of(texture.format)}, Field{"width", texture.width},
                         Field{"height", texture.height}, Field{"depth", texture.depth},
                         Field{"faces", texture.kind == TextureKind::cube ? 6 : 1},
                         Field{"levels", texture.level_count},
                         Field{"alpha", alpha_uses.at(static_cast<std::size_t>(texture.alpha))}}};
    for (std::size_t i = 0; i < texture.levels.size(); ++i)
        answer.add_bytes(fmt::format("levels.{}", i), texture.levels[i]);
    if (mip_level != URTEXT_NO_PIXELS) answer.add_pixels("pixels", pixels_of(texture, mip_level));
    return answer;
}

urtext_status urtext_game_arrays(const urtext_game* game, const char* target, size_t target_size,
                                 urtext_result** result, urtext_error** error) {
    return make(result, error,
                [&] { return answer_of(unwrap(arrays_of(target_at(game, target, target_size)))); });
}

urtext_status urtext_game_finished(const urtext_game* game, const char* target, size_t target_size,
                                   urtext_result** result, urtext_error** error) {
    return make(result, error,
                [&] { return answer_of(unwrap(finished_arrays_of(target_at(game, target, target_size)))); });
}

urtext_status urtext_game_texture(const urtext_game* game, const char* target, size_t target_size,
                                  int32_t mip_level, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const Target file = target_at(game, target, target_size);
        Warnings warnings;
        Answer answer = unwrap(
            guarded(file.name, [&] { return answer_of(unwrap(texture_of(file, warnings)), mip_level); }));
        answer.warnings = std::move(warnings);
        return answer;
    });
}

urtext_status urtext_game_scenes(const urtext_game* game, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] { return Answer{to_list(unwrap(scene_names(use(game).game)))}; });
}

urtext_status urtext_game_scene(const urtext_game* game, const char* target, size_t target_size,
                                const urtext_scene_options* options, urtext_monitor* monitor,
                                urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const SceneOptions how = scene_options(options, monitor);
        return answer_of(unwrap(scene_of(target_at(game, target, target_size), how)));
    });
}

urtext_status urtext_game_export(const urtext_game* game, const char* target, size_t target_size,
                                 const urtext_export_options* options, urtext_monitor* monitor,
                                 urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const urtext_export_options given =
            options_at("options", options, offsetof(urtext_export_options, stem));
        ExportOptions how{name_at("extension", given.extension), given.keep_premultiplied == 0};
        how.stem = name_at("stem", given.stem);
        how.bakes = given.unbaked == 0;
        how.scene = scene_options(given.scene, monitor);
        Export made = unwrap(export_target(target_at(game, target, target_size), how));
        List failures;
        for (const Error& failure : made.failures) failures.emplace_back(to_record(as_warning(failure)));
        Answer answer{Record{Field{"failures", std::move(failures)}}, std::move(made.warnings)};
        for (ExportedFile& file : made.files) answer.add_bytes(file.suffix, std::move(file.content));
        return answer;
    });
}

urtext_status urtext_encode_png(const void* pixels, size_t pixels_size, uint32_t width, uint32_t height,
                                urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const std::uint64_t count = std::uint64_t{width} * height;
        if (count > limits::image_pixels)
            fail(ErrorCode::limit, {}, "the image has {} pixels, the limit is {}", count,
                 limits::image_pixels);
        if (count == 0 || pixels_size != count * sizeof(Rgba))
            fail(ErrorCode::invalid_argument, {}, "pixels: found {} bytes, for an image of {} by {}",
                 pixels_size, width, height);
        const std::span items(reinterpret_cast<const Rgba*>(bytes_at("pixels", pixels, pixels_size).data()),
                              pixels_size / sizeof(Rgba));
        Answer answer;
        answer.add_bytes(
            "bytes", unwrap(encode_png({static_cast<std::int32_t>(width), static_cast<std::int32_t>(height),
                                        Array<Rgba>(items, nullptr)})));
        return answer;
    });
}
