#pragma once

#include "core/array_builder.hpp"
#include "quake3/material/script.hpp"
#include "urtext/quake3/level.hpp"

namespace urtext::quake3 {

/// Follows the names of materials through the scripts to images. Faults that end the load are thrown as a
/// Failure.
class MaterialLoader {
public:
    /// Reads the scripts, unless there is an `index` of them.
    MaterialLoader(level::Generation& generation, const MaterialIndex* index, Dialect dialect,
                   Warnings& warnings);

    /// The map itself may tell of another.
    void change_dialect(Dialect dialect) { rules_ = &rules_of(dialect); }
    const DialectRules& rules() const { return *rules_; }

    void request(std::span<const std::string> names);
    /// Waits for the images.
    void finish(std::map<std::string, Texture>& images, std::map<std::string, std::string>& image_files);
    /// One that was requested, after finish().
    const Material& material(std::string_view name) const;

private:
    struct Script {
        std::string name;
        std::shared_ptr<const MaterialScript> content;
    };

    struct Definition {
        std::string_view script, body;  ///< Empty if no script defines the material.
        std::uint64_t line = 0;
    };

    void find_definitions(TextMap<Definition>& wanted) const;
    Material material_named(std::string_view name, const Definition& definition);
    Result<Material> from_script(std::string_view name, const Definition& definition);
    const std::string& file_of_image(std::string_view name);
    void request_images(Material& material);

    level::Generation& generation_;
    const MaterialIndex* index_;
    const DialectRules* rules_;
    Warnings& warnings_;
    level::Enlisted<Texture> image_owner_;
    std::vector<Script> scripts_;
    TextMap<std::string> image_files_;  ///< By the name in lower case. Empty if there is none.
    std::map<std::string, level::Pending<Texture>> images_;
    std::map<std::string, std::string> spellings_;
    TextMap<Material> materials_;
};

}  // namespace urtext::quake3
