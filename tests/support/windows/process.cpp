#include "support/process.hpp"

#include <array>

#include "files/descriptor.hpp"
#include "platform/windows/system.hpp"
#include "support/folders.hpp"

namespace urtext::testing {
namespace {

// Backslashes count double only before a quote.
std::string quoted(const std::string& word) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char c : word) {
        if (c == '"') text.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        text += c;
    }
    return text.append(backslashes, '\\') + "\" ";
}

}  // namespace

Outcome run_program(const std::vector<std::string>& arguments, std::string_view input) {
    using platform::File;
    const ScratchFolder folder;
    std::error_code error;
    const std::array streams{File(folder.write("in", input), File::Mode::read, error),
                             File(folder / "out", File::Mode::create, error),
                             File(folder / "err", File::Mode::create, error)};
    const auto inherited = [](const File& file) {
        HANDLE handle = LongToHandle(file.descriptor());
        SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        return handle;
    };
    STARTUPINFOW start{.cb = sizeof(STARTUPINFOW),
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = inherited(streams[0]),
                       .hStdOutput = inherited(streams[1]),
                       .hStdError = inherited(streams[2])};
    std::string line;
    for (const std::string& word : arguments) line += quoted(word);
    PROCESS_INFORMATION started{};
    const BOOL is_started = CreateProcessW(nullptr, platform::to_wide(line).data(), nullptr, nullptr, TRUE, 0,
                                           nullptr, nullptr, &start, &started);
    check_system(platform::error_if(is_started == 0), platform::to_path(arguments[0]), "start");
    WaitForSingleObject(started.hProcess, INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(started.hProcess, &status);
    CloseHandle(started.hThread);
    CloseHandle(started.hProcess);
    return {static_cast<int>(status), read_text(folder / "out"), read_text(folder / "err")};
}

}  // namespace urtext::testing
