#include "cli/signals.hpp"

#include <utility>
#include <vector>

#include "cli/console.hpp"
#include "cli/verb.hpp"
#include "platform/platform.hpp"

namespace urtext::cli {
namespace {

struct CleanUps {
    std::recursive_mutex mutex;
    std::vector<const std::function<void()>*> list;
};

// It is never destroyed, since the thread that runs them outlives main().
CleanUps& clean_ups() {
    static auto* const only = new CleanUps;
    return *only;
}

void run_clean_ups() {
    clean_ups().mutex.lock();  // Until the process has ended.
    clear_progress();
    for (std::size_t i = clean_ups().list.size(); i-- > 0;) (*clean_ups().list[i])();
}

[[noreturn]] void end_without_memory() {
    platform::write_standard_error("urtext: error: out of memory\n");
    platform::exit_after_clean_up(static_cast<int>(Status::unreadable));
}

[[noreturn]] void end_with_failed_file(std::string_view name) {
    platform::write_standard_error("urtext: error: ");
    platform::write_standard_error(name.empty() ? "an input" : name);
    platform::write_standard_error(": the file was cut short, or its disk failed, while it was in use\n");
    platform::exit_after_clean_up(static_cast<int>(Status::unreadable));
}

}  // namespace

void report_fatal_faults() {
    platform::handle_fatal_faults(end_with_failed_file, end_without_memory);
    // Some of the standard library's functions allocate although they are noexcept.
    static const std::terminate_handler usual = std::set_terminate([] {
        try {
            if (const std::exception_ptr thrown = std::current_exception()) std::rethrow_exception(thrown);
        } catch (const std::bad_alloc&) {
            end_without_memory();
        } catch (...) {
            usual();
        }
        usual();
    });
}

OnInterrupt::OnInterrupt(std::function<void()> clean_up) : clean_up_(std::move(clean_up)) {
    const Hold held = hold();
    clean_ups().list.push_back(&clean_up_);
}

OnInterrupt::~OnInterrupt() {
    yield_to_interrupt();
    const Hold held = hold();
    std::erase(clean_ups().list, &clean_up_);
}

OnInterrupt::Hold OnInterrupt::hold() {
    return Hold(clean_ups().mutex);
}

void watch_for_interrupts() {
    const OnInterrupt::Hold held = OnInterrupt::hold();
    platform::watch_for_interrupts(run_clean_ups);
}

void yield_to_interrupt() {
    platform::yield_to_interrupt();
}

}  // namespace urtext::cli
