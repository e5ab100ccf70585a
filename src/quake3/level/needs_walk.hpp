#pragma once

#include <map>
#include <set>

#include "quake3/level/dependencies.hpp"
#include "quake3/model/model_files.hpp"

namespace urtext::quake3 {

/// Follows materials and models to their files, and lists each once. All here throws a Failure.
class NeedsWalk {
public:
    struct Found {
        std::optional<FoundFile> file;
        std::string request;
    };

    /// `materials` must be those that the program of `rules` reads.
    NeedsWalk(const SearchPath& files, const MaterialIndex& materials, const DialectRules& rules)
        : files_(files), materials_(materials), rules_(rules) {}

    /// An empty request finds nothing.
    Found find(std::string request) const {
        return {request.empty() ? std::nullopt : files_.find_if_any(request), std::move(request)};
    }
    bool has(std::string_view name) const;

    /// Gives its place in the list.
    std::size_t add(const char* kind, std::string_view name, const std::string& needed_by, Found found);
    void add_if_any(const char* kind, const std::string& name, const std::string& needed_by);
    void add_material(std::string_view name, const std::string& needed_by);
    /// With its levels of detail. `name` is how it was asked for, and `file.model` is empty if the game lacks
    /// it.
    void add_model(std::string_view name, const SkinnedFile& file, const std::string& needed_by);
    void add_skin(const std::string& name, const std::string& needed_by);
    /// What it needs in turn is not known.
    void give_up_on(std::size_t place) { needs_[place].is_followed = false; }

    Needs finish() &&;

private:
    void add_script(const FoundFile& script, const std::string& needed_by);
    /// Gives whether the game has it.
    bool add_image(const char* kind, std::string_view name, const std::string& needed_by);
    void add_detail(std::string_view name, const std::string& file, bool has_skin,
                    const std::string& needed_by);

    const SearchPath& files_;
    const MaterialIndex& materials_;
    const DialectRules& rules_;
    std::vector<const MaterialDefinition*> read_;
    std::set<std::string, std::less<>> materials_seen_;
    std::set<const MaterialDefinition*> definitions_;
    std::map<std::string, std::size_t> places_;  ///< In needs_, by folded name.
    std::vector<Dependency> needs_;
};

/// The engine itself spells a file's folder and extension.
std::string respelled(std::string_view folder, std::string_view name, std::string_view extension);

}  // namespace urtext::quake3
