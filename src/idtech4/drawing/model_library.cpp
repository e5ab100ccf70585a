#include "idtech4/drawing/model_library.hpp"

#include "core/failure.hpp"
#include "files/names.hpp"
#include "idtech4/drawing/layout.hpp"
#include "idtech4/level/sources.hpp"

namespace urtext::idtech4 {
namespace {

bool is_model_file(std::string_view name) {
    return has_extension_among(name, ".md5mesh .md5r .ase .lwo");
}

ModelLibrary::Model skinned_model(const std::string& name, const Md5Mesh& mesh, const Geometry& bound) {
    return {name, bound, mesh.skeleton.size() > 0 ? std::make_shared<const Rig>(Rig{mesh, bound}) : nullptr};
}

}  // namespace

template <class T>
std::optional<T> ModelLibrary::asset(const Assets<T>& loaded, const std::string& name, const auto& parse) {
    if (const T* const found = asset_named(loaded, name)) return *found;
    const std::optional<FoundFile> file =
        find_source(level_.declarations.files(), name, rules_of(level_.declarations.dialect()));
    if (!file) {
        warnings_.push_back({Place{name}, "the game lacks this file", Code::missing_dependency, name});
        return std::nullopt;
    }
    Result<T> parsed = read_file(*file).and_then([&](const Blob& content) {
        return parse(content.bytes(), location(*file), TextOptions{is_compiled_name(file->name)});
    });
    if (parsed || is_fatal(parsed.error())) return unwrap(std::move(parsed));
    warnings_.push_back(as_warning(parsed.error()));
    return std::nullopt;
}

std::optional<ModelLibrary::Model> ModelLibrary::from_file(const std::string& name) {
    if (has_extension_among(name, ".md5mesh")) {
        if (const std::optional<Md5Mesh> mesh = asset(level_.meshes, name, parse_md5mesh))
            return skinned_model(name, *mesh, unwrap(skin(*mesh, mesh->skeleton.pose)));
    } else if (has_extension_among(name, ".md5r")) {
        if (const std::optional<Md5r> packed = asset(level_.packed_models, name, parse_md5r))
            return packed->skeleton.size() > 0
                       ? skinned_model(name, unwrap(to_md5mesh(*packed)), unpack(*packed))
                       : Model{name, unpack(*packed)};
    } else if (has_extension_among(name, ".ase .lwo")) {
        const auto parse = [&](Bytes bytes, std::string_view place, const TextOptions& /*text*/) {
            return (name.ends_with(".ase") ? parse_ase : parse_lwo)(bytes, place,
                                                                    level_.declarations.static_options());
        };
        if (const std::optional<StaticModel> model = asset(level_.static_models, name, parse))
            return Model{name, model->geometry};
    } else {
        warnings_.push_back({Place{name},
                             "this is no declared model, and no file of a kind that Urtext shows",
                             Code::unsupported_file, name});
    }
    return std::nullopt;
}

std::optional<ModelLibrary::Model> ModelLibrary::from_declaration(const std::string& name) {
    const Result<ModelDeclaration> declared = level_.declarations.model(name);
    if (!declared) {
        warnings_.push_back(as_warning(declared.error(), Code::broken_definition, name));
        return std::nullopt;
    }
    std::ranges::copy(declared->warnings, std::back_inserter(warnings_));
    const std::string mesh = fold_name(declared->mesh);
    const Model* const plain = is_model_file(mesh) ? find(mesh) : nullptr;
    if (plain == nullptr) return std::nullopt;
    if (!plain->rig) return Model{plain->name, plain->geometry, nullptr, declared->skin};
    Rig rig{plain->rig->mesh, plain->geometry, declared->offset};
    for (const ModelDeclaration::Animation& animation : declared->animations) {
        const auto [entry, is_new] = animations_.try_emplace(fold_name(animation.files[0]));
        // For WebAssembly, clang gets a function's type wrong if its address is taken while Result<T> is
        // incomplete.
        const auto parse = [](const auto&... arguments) { return parse_md5anim(arguments...); };
        if (is_new) entry->second = asset(level_.animations, entry->first, parse);
        const std::optional<Md5Anim>& frames = entry->second;
        if (!frames) continue;
        if (const Result<void> fits = check_same_skeleton(rig.mesh, *frames); fits) {
            rig.animations.push_back({animation.name, *frames, animation.commands});
        } else {
            warnings_.push_back(
                {Place{entry->first}, fits.error().message, Code::mismatched_animation, entry->first});
        }
    }
    return Model{plain->name, plain->geometry, std::make_shared<const Rig>(std::move(rig)), declared->skin};
}

const ModelLibrary::Model* ModelLibrary::find(const std::string& name) {
    const auto [entry, is_new] = models_.try_emplace(name);
    std::optional<Model>& model = entry->second;
    if (is_new) {
        const bool is_declared =
            !is_model_file(name) && level_.declarations.find(DeclarationType::model, name) != nullptr;
        model = is_declared ? from_declaration(name) : from_file(name);
    }
    return model ? &*model : nullptr;
}

}  // namespace urtext::idtech4
