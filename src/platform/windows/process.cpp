#include <algorithm>
#include <bit>
#include <clocale>
#include <cstring>

#include "platform/platform.hpp"
#include "platform/windows/system.hpp"
// These need windows.h first.
#include <bcrypt.h>
#include <shellapi.h>

namespace urtext::platform {

std::shared_ptr<void> use_plain_locale() {
    auto before = std::make_unique<std::string>(std::setlocale(LC_ALL, nullptr));
    const int mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    if (mode == -1) {
        // The old C library has one locale for all threads. It serves if numbers and order are plain.
        const auto is_plain = [](int part) { return std::strcmp(std::setlocale(part, nullptr), "C") == 0; };
        return is_plain(LC_NUMERIC) && is_plain(LC_COLLATE) ? std::move(before) : nullptr;
    }
    std::setlocale(LC_ALL, "C");
    return {before.release(), [mode](const std::string* name) {
                std::setlocale(LC_ALL, name->c_str());
                _configthreadlocale(mode);
                delete name;
            }};
}

// Those that main() is given have lost what the system's code page lacks.
std::vector<std::string> program_arguments(int count, char** /*words*/) {
    wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
    const std::unique_ptr<void, decltype(&LocalFree)> owned(static_cast<void*>(words), LocalFree);
    std::vector<std::string> arguments(words != nullptr ? count : 0);
    std::transform(words, words + arguments.size(), arguments.begin(), from_wide);
    return arguments;
}

unsigned processor_count() {
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return std::max(std::popcount(allowed), 1);
}

std::uint64_t random_number(std::error_code& error) {
    std::uint64_t number = 0;
    const bool has_failed = BCryptGenRandom(nullptr, reinterpret_cast<unsigned char*>(&number), sizeof number,
                                            BCRYPT_USE_SYSTEM_PREFERRED_RNG) != 0;
    error = has_failed ? make_error_code(std::errc::io_error) : std::error_code();
    return number;
}

std::error_code replace_process(const std::filesystem::path& /*program*/,
                                std::span<const std::string> /*arguments*/) {
    return make_error_code(std::errc::function_not_supported);
}

bool has_library(const char* name) {
    return LoadLibraryExA(name, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS) != nullptr;
}

bool loads_libraries() {
    return false;
}

std::shared_ptr<void> load_library(const File& /*file*/, std::string& message) {
    message = "Windows loads no library from an open file";
    return nullptr;
}

void* find_symbol(void* library, const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

void* find_symbol_of(const char* library, const char* name) {
    return find_symbol(GetModuleHandleA(library), name);
}

std::shared_ptr<void> hidden_drawing_surface() {
    HWND window =
        CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
    if (window == nullptr) return nullptr;
    const std::shared_ptr<void> surface(GetDC(window), [window](HDC context) {
        ReleaseDC(window, context);
        DestroyWindow(window);
    });
    PIXELFORMATDESCRIPTOR wanted{.nSize = sizeof(PIXELFORMATDESCRIPTOR),
                                 .nVersion = 1,
                                 .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                 .iPixelType = PFD_TYPE_RGBA,
                                 .cColorBits = 32};
    auto* const context = static_cast<HDC>(surface.get());
    return SetPixelFormat(context, ChoosePixelFormat(context, &wanted), &wanted) != 0 ? surface : nullptr;
}

}  // namespace urtext::platform
