#include "idtech4/audit/models.hpp"

#include "core/typed_text.hpp"
#include "core/unless_broken.hpp"
#include "files/names.hpp"
#include "idtech4/level/owners.hpp"
#include "idtech4/level/sources.hpp"

namespace urtext::idtech4 {
namespace {

ModelAudit::Rig read_rig(const FoundFile& file) {
    const Blob content = unwrap(read_file(file));
    const TextOptions text{is_compiled_name(file.name)};
    if (has_type(file, ".md5mesh")) {
        ModelAudit::Rig rig{unwrap(parse_md5mesh(content.bytes(), {}, text)).skeleton};
        for (std::size_t i = 0; i < rig.skeleton.size(); ++i)
            rig.joints.insert(lower_case(rig.skeleton.names[i]));
        return rig;
    }
    const Md5Anim anim = unwrap(parse_md5anim(content.bytes(), {}, text));
    return {anim.skeleton, anim.frame_count(), anim.length_ms};
}

}  // namespace

std::shared_ptr<const ModelAudit::Rig> ModelAudit::rig_of(const std::string& file) const {
    if (!has_extension_among(file, ".md5mesh .md5anim")) return nullptr;
    {
        const std::scoped_lock lock(rigs_->mutex);
        if (const auto known = rigs_->by_name.find(file); known != rigs_->by_name.end()) return known->second;
    }
    const std::optional<FoundFile> found =
        find_source(declarations.files(), file, rules_of(declarations.dialect()));
    std::optional<Rig> rig =
        found ? unless_broken(guarded({}, [&] { return read_rig(*found); })) : std::nullopt;
    const std::scoped_lock lock(rigs_->mutex);
    return rigs_->by_name[file] = rig ? std::make_shared<const Rig>(std::move(*rig)) : nullptr;
}

std::optional<Warning> ModelAudit::fault_of(const ModelDeclaration::Animation& animation,
                                            const Declaration& model) const {
    const Place place{location(*model.file), {}, animation.line};
    const auto refusal = [&](const std::string& reason) {
        return Warning{
            place,
            fmt::format("anim {}: {}; the engine gives up the model {}", animation.name, reason, model.name),
            Code::broken_definition, model.name};
    };
    const std::shared_ptr<const Rig> mesh = rig_of(animation.mesh);
    const std::shared_ptr<const Rig> first = rig_of(animation.files[0]);
    for (const std::string& file : animation.files) {
        const std::shared_ptr<const Rig> rig = rig_of(file);
        const Result<void> same =
            mesh && rig ? check_same_skeleton({mesh->skeleton}, {rig->skeleton}) : Result<void>();
        if (!same) {
            const std::optional<FoundFile> winner = declarations.files().find_if_any(animation.mesh);
            return Warning{place,
                           fmt::format("the animation {} does not fit the mesh {}: {}", file,
                                       winner ? location(*winner) : animation.mesh, same.error().message),
                           Code::mismatched_animation, file};
        }
        if (first && rig && rig->length_ms != first->length_ms)
            return refusal(fmt::format("{} lasts {} ms, and {} lasts {} ms", file, rig->length_ms,
                                       animation.files[0], first->length_ms));
    }
    if (first && animation.last_frame > first->frames)
        return refusal(fmt::format("found a command for frame {}, expected at most {}", animation.last_frame,
                                   first->frames));
    for (const std::string& joint : animation.joints) {
        if (mesh && !mesh->has_joint(joint))
            return refusal(fmt::format("a command names the joint {}, which the mesh lacks", quote(joint)));
    }
    return std::nullopt;
}

Warnings ModelAudit::faults_of(const Declaration& model) const {
    const std::optional<ModelDeclaration> parsed = unless_broken(declarations.model(model.lookup_name()));
    Warnings faults;
    if (!parsed || parsed->is_refused) return faults;
    const std::shared_ptr<const Rig> mesh = rig_of(parsed->mesh);
    for (const std::string& joint : parsed->channel_joints) {
        if (mesh && !mesh->has_joint(joint))
            faults.push_back({Place{location(*model.file), {}, model.line},
                              fmt::format("a channel names the joint {}, which the mesh lacks", quote(joint)),
                              Code::flawed_definition, model.name});
    }
    // The engine compares an inherited animation only with the mesh of the model that named it.
    for (const ModelDeclaration::Animation& animation : parsed->animations) {
        if (auto fault = animation.is_inherited ? std::nullopt : fault_of(animation, model))
            faults.push_back(std::move(*fault));
    }
    return faults;
}

}  // namespace urtext::idtech4
