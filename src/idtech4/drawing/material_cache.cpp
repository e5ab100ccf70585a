#include "idtech4/drawing/material_cache.hpp"

#include "core/failure.hpp"
#include "files/names.hpp"
#include "idtech4/names.hpp"
#include "image/by_extension.hpp"

namespace urtext::idtech4 {

const Material& MaterialCache::material(const std::string& name) {
    const auto [entry, is_new] = materials_.try_emplace(name);
    if (is_new) entry->second = declarations_.material(name, warnings_);
    return entry->second;
}

const MaterialCache::LoadedImage& MaterialCache::image(const ImageProgram& program) {
    const std::string& name = program.sources.empty() ? program.text : program.sources[0];
    const auto [entry, is_new] = images_.try_emplace(name);
    if (is_new) entry->second = read_image(name, program);
    return entry->second;
}

MaterialCache::LoadedImage MaterialCache::read_image(const std::string& name, const ImageProgram& program) {
    if (equal_without_case(name, "_white") || equal_without_case(name, "_black")) {
        const std::uint8_t level = equal_without_case(name, "_white") ? 255 : 0;
        return {name, std::make_shared<const Texture>(
                          to_texture({1, 1, std::vector{Rgba{level, level, level, 255}}}))};
    }
    if (name.empty() || is_built_in_image(name)) return {name};
    const Dialect dialect = declarations_.dialect();
    std::vector<std::string> spellings =
        followed_by(source_spellings(name, dialect), precompressed_spellings(name, dialect));
    if (const auto result = program.text.ends_with(')') ? stand_ins_.of_image(program.text) : std::nullopt)
        spellings.push_back(result->name);
    for (const std::string& spelling : spellings) {
        if (!loaded_ || !loaded_->contains(fold_name(spelling))) continue;
        const std::optional<FoundFile> file = declarations_.files().find_if_any(spelling);
        return {file ? file->name : spelling, loaded_->at(fold_name(spelling))};
    }
    for (const std::string& spelling : spellings) {
        const std::optional<FoundFile> file = declarations_.files().find_if_any(spelling);
        if (!file) continue;
        Result<Texture> texture = guarded(
            location(*file), [&] { return decode_by_extension(unwrap(read_file(*file)), file->name); });
        if (texture) return {file->name, std::make_shared<const Texture>(std::move(*texture))};
        warnings_.push_back(as_warning(texture.error()));
        return {name};
    }
    warnings_.push_back({Place{name}, "the game lacks this image", Code::missing_dependency, name});
    return {name};
}

bool is_plain_stage(const MaterialStage& stage) {
    const std::string text = lower_case(stage.image.text);
    const bool has_image = stage.image.sources.empty()
                               ? text == "_white" || text == "_black" || text == "_default"
                               : stage.image.sources.size() < 6;
    return stage.is_active && has_image && stage.programs.empty() && stage.lighting != Lighting::bump &&
           stage.lighting != Lighting::specular;
}

}  // namespace urtext::idtech4
