#pragma once

#include "support/process.hpp"
#include "support/sample_games.hpp"

namespace urtext::testing {

/// A scratch folder in which commands are typed as a user would type them.
class Desk : public ScratchFolder {
public:
    /// By bash, with `urtext` on the PATH and a cache and temporary folder of its own. $MODULE is OpenArena's
    /// native game module, and `until_true CONDITION` waits up to a minute for a condition.
    Outcome run(const std::string& script, std::string_view input = {}) const;

    void write_all(const std::string& folder, const GameFiles& files) const;
    std::string read(std::string_view name) const { return read_text(path() / name); }
    bool has(std::string_view name) const { return exists(path() / name); }
    /// All files under `folder`, by their names there.
    GameFiles files_in(std::string_view folder = ".") const;

private:
    ScratchFolder own_;
};

/// sample_map() with a spawn point, a triangle of each material, and more keys for the world and more
/// entities.
std::string map_with(const std::vector<std::string>& materials, const std::string& world_keys = {},
                     const std::string& entities = {});

GameFiles members_of(const std::string& zip);

}  // namespace urtext::testing
