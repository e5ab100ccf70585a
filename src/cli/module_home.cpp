#include "cli/module_home.hpp"

#include <cstdlib>

#include "cli/console.hpp"
#include "cli/values.hpp"

namespace urtext::cli {

ModuleHome::ModuleHome(std::filesystem::path name) : path_(std::move(name)) {
    if (!path_.empty()) return;
    watch_for_interrupts();
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    std::error_code shown_by_mkdtemp;
    std::string pattern = std::filesystem::temp_directory_path(shown_by_mkdtemp) / "urtext-home-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
        throw Abort{Error{ErrorCode::io, Place{pattern},
                          "cannot make the folder: " + std::generic_category().message(errno)}};
    path_ = pattern;
    is_temporary_ = true;
}

Result<void> ModuleHome::admit(const std::filesystem::path& file, quake3::FileMode mode) {
    yield_to_interrupt();
    if (is_temporary_ || admitted_.contains(file)) return {};
    const bool extends_log =
        mode != quake3::FileMode::write && extension_of(file) == ".log" && !is_input(file);
    return check_not_output(file)
        .and_then([&] { return extends_log ? Result<void>() : check_not_input(file, path_); })
        .map([&] {
            if (!extends_log) admitted_.insert(file);
        });
}

void ModuleHome::remove_if_temporary() const {
    std::error_code ignored;
    if (is_temporary_) std::filesystem::remove_all(path_, ignored);
}

}  // namespace urtext::cli
