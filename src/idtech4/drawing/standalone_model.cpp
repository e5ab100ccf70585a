#include "idtech4/drawing/standalone_model.hpp"

#include <set>

#include "core/failure.hpp"
#include "core/slashed_names.hpp"
#include "core/typed_text.hpp"
#include "core/unless_broken.hpp"
#include "files/names.hpp"
#include "idtech4/level/sources.hpp"
#include "idtech4/names.hpp"

namespace urtext::idtech4 {
namespace {

std::set<std::string> declared_animations(const Declarations& declarations, const std::string& mesh) {
    std::set<std::string> files;
    for (const Declaration& declaration : declarations.all()) {
        if (declaration.type != DeclarationType::model) continue;
        const std::optional<ModelDeclaration> model = unless_broken(declarations.model(declaration.name));
        if (!model || (fold_name(model->mesh) != mesh && fold_name(model->mesh) + 'c' != mesh)) continue;
        for (const ModelDeclaration::Animation& animation : model->animations)
            std::ranges::transform(animation.files, std::inserter(files, files.end()), fold_name);
    }
    return files;
}

std::set<std::string> animations_beside(const SearchPath& files, const std::string& mesh) {
    const std::string folder(folders_of(mesh));
    std::string glob;
    for (const char character : folder) glob += character == '[' || character == '*' ? '?' : character;
    std::set<std::string> found;
    for (const FoundFile& file : files.list(glob + "*.md5anim")) {
        if (fold_name(file.name).starts_with(folder) &&
            file.name.find('/', folder.size()) == std::string::npos)
            found.insert(file.name);
    }
    return found;
}

}  // namespace

const Declaration* find_declared_model(const Declarations& declarations, std::string_view name) {
    if (declaration_name(name) != fold_name(name)) return nullptr;
    const std::optional<Keys> keys = unless_broken(declarations.entity_def(name));
    const bool has_model = keys && !keys->find("model").value_or("").empty();
    return declarations.find(has_model ? DeclarationType::entity_def : DeclarationType::model, name);
}

std::vector<std::string> declared_model_names(const Declarations& declarations) {
    std::set<std::string> names;
    for (const Declaration& one : declarations.all()) {
        const bool may_be_one = one.type == DeclarationType::model || one.type == DeclarationType::entity_def;
        if (may_be_one && find_declared_model(declarations, one.name) != nullptr) names.insert(one.name);
    }
    return {names.begin(), names.end()};
}

StandaloneModel declared_model(const Declarations& declarations, std::string_view name) {
    const Declaration* const found = find_declared_model(declarations, name);
    if (found == nullptr) fail(ErrorCode::not_found, {}, "no entityDef or model is named {}", quote(name));
    const Declaration& declaration = *found;
    const bool is_entity = declaration.type == DeclarationType::entity_def;
    const Keys keys = is_entity ? unwrap(declarations.entity_def(declaration.lookup_name()))
                                : Keys{{{"model", declaration.name}}};
    StandaloneModel model{declarations};
    model.layout = lay_out(declarations, {declaration.name, keys, keys}, model.warnings);
    require_readable(model.warnings);
    if (model.layout.instances[0].shape < 0)
        fail(ErrorCode::not_found, {}, "{} {}: its model cannot be shown{}", name_of(declaration.type),
             quote(declaration.name),
             model.warnings.empty()
                 ? ""
                 : fmt::format("; {}: {}", model.warnings.back().place.file, model.warnings.back().message));
    return model;
}

Result<void> add_animation(Rig& rig, const Result<Blob>& content, const std::string& file) {
    return guarded(file, [&] {
        Md5Anim frames = unwrap(parse_md5anim(unwrap(content).bytes(), {}, {is_compiled_name(file)}));
        unwrap(check_same_skeleton(rig.mesh, frames));
        rig.animations.push_back({std::string(stem_of(file)), std::move(frames)});
    });
}

void add_own_animations(Rig& rig, StandaloneModel& model, std::string_view name_in_game) {
    const SearchPath& files = model.declarations.files();
    const std::set<std::string> declared = declared_animations(model.declarations, fold_name(name_in_game));
    for (const std::string& name :
         declared.empty() ? animations_beside(files, fold_name(name_in_game)) : declared) {
        const std::optional<FoundFile> file =
            find_source(files, name, rules_of(model.declarations.dialect()));
        const Result<void> added =
            add_animation(rig, files.read(file ? file->name : name), file ? file->name : name);
        // An undeclared animation that does not fit gets no warning: it may belong to another mesh.
        if (!added && (!declared.empty() || added.error().code != ErrorCode::invalid_argument))
            model.warnings.push_back(as_warning(added.error()));
    }
}

}  // namespace urtext::idtech4
