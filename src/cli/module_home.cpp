#include "cli/module_home.hpp"

#include "cli/console.hpp"
#include "cli/values.hpp"
#include "core/failure.hpp"
#include "files/output_file.hpp"

namespace urtext::cli {

ModuleHome::ModuleHome(std::filesystem::path name) : path_(std::move(name)) {
    if (!is_temporary_) return;
    watch_for_interrupts();
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    temporary_ = require(guarded({}, make_temporary_home));
    path_ = *temporary_;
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

void ModuleHome::remove_if_temporary() {
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    temporary_.reset();
}

}  // namespace urtext::cli
