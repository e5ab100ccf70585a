// How the command ends when it is interrupted, or when the system fails under it.
#pragma once

#include <functional>
#include <mutex>

namespace urtext::cli {

/// From now on, a mapped file that is cut short, and running out of memory where no error can be returned,
/// end the process with a message and status 3.
void report_fatal_faults();

/// While it lives, Ctrl-C and the like run `clean_up` before they end the process. That happens on another
/// thread, the latest first, and never while a Hold exists.
class OnInterrupt {
public:
    explicit OnInterrupt(std::function<void()> clean_up);
    OnInterrupt(const OnInterrupt&) = delete;
    OnInterrupt& operator=(const OnInterrupt&) = delete;
    ~OnInterrupt();

    using Hold = std::unique_lock<std::recursive_mutex>;
    [[nodiscard]] static Hold hold();

private:
    std::function<void()> clean_up_;
};

/// Starts the thread that runs those clean-ups. Without it a signal ends the process at once.
void watch_for_interrupts();
/// Does not return if a signal is ending the process, which is then the only thing to report.
void yield_to_interrupt();

}  // namespace urtext::cli
