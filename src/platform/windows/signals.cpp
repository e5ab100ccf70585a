// Interrupts and fatal faults.
#include <atomic>

#include "platform/platform.hpp"
#include "platform/windows/system.hpp"

namespace urtext::platform {
namespace {

std::atomic<void (*)()> clean_up_handler = nullptr;
std::atomic<bool> is_ending = false;
void (*failed_file_handler)(std::string_view) = nullptr;

DWORD WINAPI run_clean_up(void* /*argument*/) {
    clean_up_handler.load()();
    return 0;
}

[[noreturn]] void end_with(DWORD status) {
    // A clean-up may wait for a pipe that nobody reads.
    constexpr DWORD most_milliseconds = 4000;
    if (is_ending.exchange(true)) {
        Sleep(most_milliseconds +
              1000);  // Another thread is ending it, unless the clean-up itself has failed.
    } else if (clean_up_handler != nullptr) {
        WaitForSingleObject(CreateThread(nullptr, 0, run_clean_up, nullptr, 0, nullptr), most_milliseconds);
    }
    // ExitProcess() would run the libraries' destructors, which may wait for locks that stopped threads hold.
    while (true) TerminateProcess(GetCurrentProcess(), status);
}

// The system calls it on a new thread.
BOOL WINAPI on_interrupt(DWORD /*kind*/) {
    end_with(STATUS_CONTROL_C_EXIT);
}

LONG WINAPI on_crash(EXCEPTION_POINTERS* fault) {
    if (fault->ExceptionRecord->ExceptionCode == EXCEPTION_IN_PAGE_ERROR) failed_file_handler("");
    return EXCEPTION_CONTINUE_SEARCH;
}

}  // namespace

void watch_for_interrupts(void (*clean_up)()) {
    void (*none)() = nullptr;
    if (clean_up_handler.compare_exchange_strong(none, clean_up)) SetConsoleCtrlHandler(on_interrupt, TRUE);
}

void yield_to_interrupt() {
    if (is_ending) Sleep(INFINITE);
}

void exit_after_clean_up(int status) {
    end_with(status);
}

// Windows refuses an allocation that it could not honour, so no crash is put down to a lack of memory.
void handle_fatal_faults(void (*on_failed_file)(std::string_view), void (* /*on_out_of_memory*/)()) {
    failed_file_handler = on_failed_file;
    AddVectoredExceptionHandler(0, on_crash);
}

}  // namespace urtext::platform
