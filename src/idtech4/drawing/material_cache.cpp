#include "idtech4/drawing/material_cache.hpp"

#include "core/failure.hpp"
#include "core/unless_broken.hpp"
#include "files/names.hpp"
#include "idtech4/declarations/keywords.hpp"
#include "idtech4/drawing/image_functions.hpp"
#include "idtech4/names.hpp"
#include "image/by_extension.hpp"
#include "image/pixel_work.hpp"
#include "urtext/core/text.hpp"

namespace urtext::idtech4 {
namespace {

std::shared_ptr<const Texture> shared(const Image& image) {
    return std::make_shared<const Texture>(to_texture(image));
}

/// Null for one that holds a part of the screen, or the like.
std::shared_ptr<const Texture> built_in_image(const std::string& name) {
    if (name == "_white" || name == "_nofalloff")
        return shared({1, 1, std::vector{Rgba{255, 255, 255, 255}}});
    if (name == "_black") return shared({1, 1, std::vector{Rgba{0, 0, 0, 255}}});
    if (name == "_flat") return shared({1, 1, std::vector{Rgba{128, 128, 255, 255}}});
    if (name != "_quadratic") return nullptr;
    constexpr int width = 32;
    std::vector<Rgba> pixels;
    for (int x = 0; x < width; ++x) {
        const int steps = std::min(x, width - 1 - x) + 1;
        const auto level = static_cast<std::uint8_t>(255 * steps * steps / (width * width / 4));
        pixels.push_back({level, level, level, 255});
    }
    return shared({width, 1, std::move(pixels)});
}

std::string_view cube_faces_of(const ImageProgram& program) {
    const auto found =
        std::ranges::find_if(program.steps, [](const ImageStep& step) { return !step.cube_faces.empty(); });
    return found == program.steps.end() ? std::string_view() : found->cube_faces;
}

/// The index among scene::SkyFaces of the image whose name ends so.
std::size_t face_named(std::string_view ending) {
    constexpr auto names =
        std::to_array<std::string_view>({" _px _forward _front _rt rt ", " _nx _back _lf lf ",
                                         " _py _left _bk bk ", " _ny _right _ft ft ", " _pz _up up "});
    return std::ranges::find_if(names, [&](std::string_view list) { return is_listed(list, ending); }) -
           names.begin();
}

}  // namespace

const Material& MaterialCache::material(const std::string& name) {
    const auto [entry, is_new] = materials_.try_emplace(name);
    if (is_new) entry->second = declarations_.material(name, warnings_);
    return entry->second.as_written ? *entry->second.as_written : entry->second;
}

bool MaterialCache::is_stand_in(const std::string& name) {
    const std::vector<MaterialStage>& stages = material(name).stages;
    return declarations_.find(DeclarationType::material, name) == nullptr ||
           (stages.size() == 1 && stages[0].image.text == "_default");
}

/// Empty if none exists.
std::optional<MaterialCache::LoadedImage> MaterialCache::read_file_among(
    const std::vector<std::string>& spellings) {
    for (const std::string& spelling : spellings) {
        if (!loaded_ || !loaded_->contains(fold_name(spelling))) continue;
        const std::optional<FoundFile> file = declarations_.files().find_if_any(spelling);
        return LoadedImage{file ? file->name : spelling, loaded_->at(fold_name(spelling))};
    }
    std::optional<LoadedImage> broken;
    for (const std::string& spelling : spellings) {
        const std::optional<FoundFile> file = declarations_.files().find_if_any(spelling);
        if (!file) continue;
        Result<Texture> texture = guarded(location(*file), [&] {
            const Blob content = unwrap(read_file(*file));
            return ends_without_case(file->name, ".dds") ? precompressed_image(content, file->name)
                                                         : decode_by_extension(content, file->name);
        });
        if (texture) return LoadedImage{file->name, std::make_shared<const Texture>(std::move(*texture))};
        warnings_.push_back(as_warning(texture.error()));
        broken = {file->name};
    }
    return broken;
}

const MaterialCache::LoadedImage& MaterialCache::file_image(const std::string& name, ImageUse::Form form) {
    const auto [entry, is_new] = files_.try_emplace({name, form}, LoadedImage{name});
    if (!is_new || name.empty()) return entry->second;
    if (is_built_in_image(name)) return entry->second = {name, built_in_image(lower_case(name))};
    std::vector<std::string> spellings =
        image_spellings({name, form}, level::Precompressed::first, declarations_.dialect());
    if (std::optional<LoadedImage> image = read_file_among(spellings))
        return entry->second = std::move(*image);
    warnings_.push_back({Place{name}, "the game lacks this image", Code::missing_dependency, name});
    return entry->second;
}

MaterialCache::LoadedImage MaterialCache::computed(const ImageProgram& program, std::size_t face) {
    std::vector<Image> stack;
    for (const ImageStep& step : program.steps) {
        if (step.operands == 0) {
            const std::string_view ending = step.cube_faces.empty() ? "" : split_words(step.cube_faces)[face];
            const std::shared_ptr<const Texture> texture =
                file_image(step.word + std::string(ending), ImageUse::Form::operand).texture;
            stack.push_back(texture ? unless_broken(first_level_of(*texture)).value_or(Image()) : Image());
            continue;
        }
        std::vector<Image> operands(stack.end() - step.operands, stack.end());
        stack.resize(stack.size() - operands.size());
        // What is there still shows: a normal map, say, without the heights that were to be added to it.
        std::erase_if(operands, [](const Image& image) { return image.pixels.empty(); });
        operands.resize(std::max<std::size_t>(operands.size(), 1));
        budget_.spend(operands[0].pixels.size(), "pixels of image programs");
        const bool is_whole = std::ssize(operands) == step.operands && !operands[0].pixels.empty();
        stack.push_back(is_whole ? result_of(step, operands) : operands[0]);
    }
    return {program.text, stack[0].pixels.empty() ? nullptr : shared(stack[0])};
}

const MaterialCache::LoadedImage& MaterialCache::result(const ImageProgram& program, std::size_t face) {
    if (program.steps.empty()) return file_image(program.text, ImageUse::Form::flat);
    const std::string_view faces = cube_faces_of(program);
    const auto [entry, is_new] = results_.try_emplace(fmt::format("{} {} {}", face, faces, program.text));
    if (!is_new) return entry->second;
    const std::optional<FoundFile> copy = faces.empty() ? stand_ins_.of_image(program.text) : std::nullopt;
    if (copy && ends_without_case(copy->name, ".dds"))
        entry->second = read_file_among({copy->name}).value_or(LoadedImage());
    return entry->second.texture ? entry->second : entry->second = computed(program, face);
}

const MaterialCache::LoadedImage& MaterialCache::image(const ImageProgram& program, Wrapping wrapping,
                                                       bool is_normal_map) {
    const LoadedImage& plain = result(program, 0);
    if (!plain.texture) return plain;
    // The engine makes no border on what it takes ready from a .dds.
    const bool gets_border = wrapping >= Wrapping::black_border &&
                             plain.texture->format == TexelFormat::color && !is_built_in_image(plain.name) &&
                             !ends_without_case(plain.name, ".dds");
    if (is_normal_map ? plain.texture->format == TexelFormat::color : !gets_border) return plain;
    const auto [entry, is_new] =
        finished_.try_emplace({plain.name, is_normal_map ? Wrapping() : wrapping, is_normal_map});
    if (is_new && is_normal_map) {
        const std::optional<Texture> normals = unless_broken(unpacked_normals(*plain.texture));
        entry->second = {plain.name, normals ? std::make_shared<const Texture>(*normals) : nullptr};
    } else if (is_new) {
        entry->second = {fmt::format("{} {}", plain.name,
                                     wrapping == Wrapping::black_border ? "zeroClamp" : "alphaZeroClamp"),
                         shared(with_border(unwrap(first_level_of(*plain.texture)), wrapping))};
    }
    return entry->second;
}

MaterialCache::Cube MaterialCache::cube(const ImageProgram& program) {
    const std::vector<std::string_view> endings = split_words(cube_faces_of(program));
    Cube made{std::ranges::count(endings, "_px") > 0 ? &scene::native_faces : &scene::upright_faces};
    for (std::size_t i = 0; i < endings.size(); ++i)
        made.textures.at(face_named(endings[i])) = result(program, i).texture.get();
    return made;
}

bool is_plain_stage(const MaterialStage& stage) {
    const bool has_image = !stage.image.sources.empty() || !stage.image.steps.empty() ||
                           is_listed(" _white _black _flat _default ", lower_case(stage.image.text));
    return has_image && cube_faces_of(stage.image).empty() && stage.programs.empty() &&
           stage.coordinates == Coordinates::own && stage.writes_color;
}

bool is_sky_stage(const MaterialStage& stage) {
    return stage.coordinates == Coordinates::sky && !cube_faces_of(stage.image).empty();
}

}  // namespace urtext::idtech4
