#pragma once

#include <filesystem>
#include <set>

#include "cli/signals.hpp"
#include "urtext/quake3/engine_services.hpp"

namespace urtext::cli {

/// The folder that a game module writes in.
class ModuleHome {
public:
    /// An empty name stands for a temporary folder, which goes even if the run is interrupted.
    explicit ModuleHome(std::filesystem::path name);
    ModuleHome(const ModuleHome&) = delete;
    ModuleHome& operator=(const ModuleHome&) = delete;
    ~ModuleHome() { remove_if_temporary(); }

    const std::filesystem::path& path() const { return path_; }
    /// Fails if the file is one of the run's inputs or outputs. A log in a mounted folder may still grow, as
    /// on a server.
    [[nodiscard]] Result<void> admit(const std::filesystem::path& file, quake3::FileMode mode);

private:
    void remove_if_temporary();

    std::filesystem::path path_;
    std::shared_ptr<const std::filesystem::path> temporary_;  ///< Under a Hold.
    bool is_temporary_ = path_.empty();
    std::set<std::filesystem::path> admitted_;
    OnInterrupt on_interrupt_{[this] { remove_if_temporary(); }};
};

}  // namespace urtext::cli
