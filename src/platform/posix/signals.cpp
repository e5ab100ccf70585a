// Interrupts and fatal faults. The unnamed namespace runs in signal handlers, and so allocates nothing.
#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "platform/platform.hpp"

namespace urtext::platform {
namespace {

std::array<int, 2> wake_pipe;        // macOS has no semaphore that a handler may post.
std::atomic<int> ending_signal = 0;  // SIGBUS stands for exit_after_clean_up().
std::atomic<int> exit_status = 0;
std::atomic<bool> is_watching = false;
void (*failed_file_handler)(std::string_view) = nullptr;
void (*out_of_memory_handler)() = nullptr;

void wake_watcher(int signal) {
    int none = 0;
    if (ending_signal.compare_exchange_strong(none, signal)) std::ignore = write(wake_pipe[1], "", 1);
}

void end_by_signal(int /*alarm*/) {
    const int signal = ending_signal;
    if (signal == SIGBUS) _exit(exit_status);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void run_watcher(void (*clean_up)()) {
    for (char byte = 0; read(wake_pipe[0], &byte, 1) != 1;) {
    }
    // A clean-up may wait for a pipe that nobody reads.
    constexpr unsigned most_seconds = 4;
    std::signal(SIGALRM, end_by_signal);
    alarm(most_seconds);
    clean_up();
    end_by_signal(0);
}

// A line of /proc/self/maps is "START-END ... PATH".
std::string_view file_if_mapped_at(std::string_view line, std::uintptr_t address) {
    std::uintptr_t start = 0;
    std::uintptr_t end = 0;
    const char* const last = line.data() + line.size();
    const char* const dash = std::from_chars(line.data(), line.data() + line.size(), start, 16).ptr;
    if (dash != last) std::from_chars(dash + 1, last, end, 16);
    return start <= address && address < end ? line.substr(std::min(line.find('/'), line.size())) : "";
}

void on_bus_error(int /*signal*/, siginfo_t* fault, void* /*context*/) {
    static std::atomic_flag is_reported;
    if (is_reported.test_and_set()) sleep(10);  // Another thread has met it too.
    static std::array<char, 8192> line;
    std::string_view file;
    const int maps = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
    for (std::size_t size = 0; file.empty() && read(maps, &line[size], 1) == 1;) {
        if (line[size] == '\n') {
            file = file_if_mapped_at({line.data(), std::exchange(size, 0)},
                                     reinterpret_cast<std::uintptr_t>(fault->si_addr));
        } else if (static_cast<unsigned char>(line[size]) >= ' ' && size + 1 < line.size()) {
            ++size;
        }
    }
    failed_file_handler(file);
}

// OpenGL's driver aborts or crashes when an allocation fails, and so does a stack that cannot grow.
void on_crash(int signal) {
    if (!has_room(std::size_t{128} << 20)) out_of_memory_handler();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

bool is_memory_capped() {
    return std::ranges::any_of(std::array{RLIMIT_AS, RLIMIT_DATA}, [](auto resource) {
        rlimit limit{};
        return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    });
}

}  // namespace

void watch_for_interrupts(void (*clean_up)()) {
    if (is_watching || pipe(wake_pipe.data()) != 0) return;
    // Above the standard streams, one of which may have been closed.
    for (int& end : wake_pipe) close(std::exchange(end, fcntl(end, F_DUPFD_CLOEXEC, 3)));
    try {
        std::thread(run_watcher, clean_up).detach();
    } catch (const std::system_error&) {
        return;  // A limit on threads is no reason to refuse the work.
    }
    is_watching = true;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        // One that is ignored, as under nohup, stays so.
        if (std::signal(signal, wake_watcher) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
}

void yield_to_interrupt() {
    while (ending_signal != 0) pause();
}

void exit_after_clean_up(int status) {
    if (!is_watching) _exit(status);
    exit_status = status;
    wake_watcher(SIGBUS);
    sleep(5);  // In case it was the watcher that failed.
    _exit(status);
}

void handle_fatal_faults(void (*on_failed_file)(std::string_view), void (*on_out_of_memory)()) {
    failed_file_handler = on_failed_file;
    out_of_memory_handler = on_out_of_memory;
    struct sigaction action{};
    action.sa_sigaction = on_bus_error;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGBUS, &action, nullptr);

    if (!is_memory_capped()) return;
    static std::array<char, 1 << 16> spare_stack;
    const stack_t stack{spare_stack.data(), 0, spare_stack.size()};
    sigaltstack(&stack, nullptr);
    action.sa_handler = on_crash;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGABRT}) sigaction(signal, &action, nullptr);
}

}  // namespace urtext::platform
