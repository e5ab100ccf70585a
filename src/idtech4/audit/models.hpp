// Declared models against the files that they name.
#pragma once

#include <mutex>
#include <set>

#include "core/array_builder.hpp"
#include "core/ascii.hpp"
#include "urtext/idtech4/declarations.hpp"
#include "urtext/idtech4/md5.hpp"

namespace urtext::idtech4 {

/// Keeps the joints of each mesh and animation that it has read. Any number of threads may use one. A file
/// that is missing or broken is passed over, since it has a finding of its own.
class ModelAudit {
public:
    struct Rig {
        Skeleton skeleton;
        std::size_t frames = 0;
        std::int32_t length_ms = 0;

        std::set<std::string> joints = {};  ///< A mesh's, in lower case.

        /// As in the engine, case is ignored.
        bool has_joint(std::string_view name) const { return joints.contains(lower_case(name)); }
    };

    explicit ModelAudit(Declarations own_declarations) : declarations(std::move(own_declarations)) {}

    /// Of a mesh or an animation. It may be null.
    std::shared_ptr<const Rig> rig_of(const std::string& file) const;
    /// What the engine has against the animations and channels that the declaration itself names.
    Warnings faults_of(const Declaration& model) const;

    const Declarations declarations;

private:
    struct Rigs {
        std::mutex mutex;
        TextMap<std::shared_ptr<const Rig>> by_name;
    };

    std::optional<Warning> fault_of(const ModelDeclaration::Animation& animation,
                                    const Declaration& model) const;

    std::shared_ptr<Rigs> rigs_ = std::make_shared<Rigs>();
};

}  // namespace urtext::idtech4
