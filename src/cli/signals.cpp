#include "cli/signals.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cli/progress.hpp"
#include "cli/verb.hpp"

namespace urtext::cli {
namespace {

// It is never destroyed, since its thread outlives main().
struct Watcher {
    std::recursive_mutex mutex;
    std::vector<const std::function<void()>*> clean_ups;
    sem_t arrived{};
    std::atomic<int> signal = 0;
    std::atomic<bool> is_running = false;
};

Watcher& watcher() {
    static auto* const only = new Watcher;
    return *only;
}

// These run in signal handlers, and so allocate nothing.

void say(std::initializer_list<std::string_view> pieces) {
    for (const std::string_view piece : pieces) {
        if (write(STDERR_FILENO, piece.data(), piece.size()) < 0) return;
    }
}

void wake_watcher(int signal) {
    int none = 0;
    if (watcher().signal.compare_exchange_strong(none, signal)) sem_post(&watcher().arrived);
}

[[noreturn]] void end_with_failure() {
    if (!watcher().is_running) _exit(static_cast<int>(Status::unreadable));
    wake_watcher(SIGBUS);
    sleep(5);  // In case it was the watcher that failed.
    _exit(static_cast<int>(Status::unreadable));
}

[[noreturn]] void end_without_memory() {
    say({"urtext: error: out of memory\n"});
    end_with_failure();
}

// A line of /proc/self/maps is "START-END ... PATH".
std::string_view file_if_mapped_at(std::string_view line, std::uintptr_t address) {
    std::uintptr_t start = 0;
    std::uintptr_t end = 0;
    const char* const dash = std::from_chars(line.begin(), line.end(), start, 16).ptr;
    if (dash != line.end()) std::from_chars(dash + 1, line.end(), end, 16);
    return start <= address && address < end ? line.substr(std::min(line.find('/'), line.size())) : "";
}

void report_cut_file(int /*signal*/, siginfo_t* fault, void* /*context*/) {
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
    say({"urtext: error: ", file.empty() ? "an input" : file,
         ": the file was cut short, or its disk failed, while it was in use\n"});
    end_with_failure();
}

// OpenGL's driver aborts or crashes when an allocation fails, and so does a stack that cannot grow.
void blame_memory_if_short(int signal) {
    constexpr std::size_t room = std::size_t{128} << 20;
    if (mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) ==
        MAP_FAILED)
        end_without_memory();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

bool is_memory_capped() {
    return std::ranges::any_of(std::array{RLIMIT_AS, RLIMIT_DATA}, [](auto resource) {
        rlimit limit{};
        return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    });
}

void end_by_signal(int /*alarm*/) {
    const int signal = watcher().signal;
    if (signal == SIGBUS) _exit(static_cast<int>(Status::unreadable));
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void clean_up_and_end() {
    while (sem_wait(&watcher().arrived) != 0) {
    }
    // A clean-up may wait for a pipe that nobody reads.
    constexpr unsigned most_seconds = 4;
    std::signal(SIGALRM, end_by_signal);
    alarm(most_seconds);
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    clear_progress();
    for (std::size_t i = watcher().clean_ups.size(); i-- > 0;) (*watcher().clean_ups[i])();
    end_by_signal(0);
}

}  // namespace

void report_fatal_faults() {
    watcher();
    struct sigaction action{};
    action.sa_sigaction = report_cut_file;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGBUS, &action, nullptr);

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

    if (!is_memory_capped()) return;
    static std::array<char, 1 << 16> spare_stack;
    const stack_t stack{spare_stack.data(), 0, spare_stack.size()};
    sigaltstack(&stack, nullptr);
    action.sa_handler = blame_memory_if_short;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGABRT}) sigaction(signal, &action, nullptr);
}

OnInterrupt::OnInterrupt(std::function<void()> clean_up) : clean_up_(std::move(clean_up)) {
    const Hold held = hold();
    watcher().clean_ups.push_back(&clean_up_);
}

OnInterrupt::~OnInterrupt() {
    yield_to_interrupt();
    const Hold held = hold();
    std::erase(watcher().clean_ups, &clean_up_);
}

OnInterrupt::Hold OnInterrupt::hold() {
    return Hold(watcher().mutex);
}

void watch_for_interrupts() {
    const OnInterrupt::Hold held = OnInterrupt::hold();
    if (watcher().is_running) return;
    sem_init(&watcher().arrived, 0, 0);
    try {
        std::thread(clean_up_and_end).detach();
    } catch (const std::system_error&) {
        return;  // A limit on threads is no reason to refuse the work.
    }
    watcher().is_running = true;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        // One that is ignored, as under nohup, stays so.
        if (std::signal(signal, wake_watcher) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
}

void yield_to_interrupt() {
    while (watcher().signal != 0) pause();
}

}  // namespace urtext::cli
