#pragma once

#include "idtech4/drawing/rig.hpp"
#include "urtext/idtech4/level.hpp"

namespace urtext::idtech4 {

/// Models by the names that entities give them: a file's, or a declaration's. What the level lacks is read
/// from its game, once. The level must outlive this.
class ModelLibrary {
public:
    struct Model {
        std::string name;  ///< Of its file.
        Geometry geometry;
        std::shared_ptr<const Rig> rig = {};
        std::string skin = {};
    };

    explicit ModelLibrary(const Level& level) : level_(level) {}

    /// `name` is folded. Null if it is missing, broken, or of a kind that is not read.
    const Model* find(const std::string& name);

    Warnings warnings() const { return warnings_; }

private:
    template <class T>
    std::optional<T> asset(const Assets<T>& loaded, const std::string& name, const auto& parse);
    std::optional<Model> from_file(const std::string& name);
    std::optional<Model> from_declaration(const std::string& name);

    const Level& level_;
    std::map<std::string, std::optional<Model>> models_;
    std::map<std::string, std::optional<Md5Anim>> animations_;
    Warnings warnings_;
};

}  // namespace urtext::idtech4
