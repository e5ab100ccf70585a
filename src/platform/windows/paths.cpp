#include <algorithm>
#include <array>

#include "platform/platform.hpp"
#include "platform/windows/system.hpp"

namespace urtext::platform {

namespace fs = std::filesystem;

namespace {

// In any folder, and before any extension.
bool names_a_device(std::string_view name) {
    std::string stem(name.substr(0, name.find('.')));
    stem.erase(stem.find_last_not_of(' ') + 1);
    for (char& c : stem) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    if (stem.starts_with("com") || stem.starts_with("lpt")) {
        const std::string number = stem.substr(3);
        return (number.size() == 1 && number[0] >= '0' && number[0] <= '9') || number == "\u00b9" ||
               number == "\u00b2" || number == "\u00b3";
    }
    return std::ranges::count(std::array{"aux", "con", "conin$", "conout$", "nul", "prn"}, stem) > 0;
}

}  // namespace

std::wstring to_wide(std::string_view utf8) {
    std::wstring wide(utf8.size(), L'\0');
    const auto size = static_cast<int>(utf8.size());
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is given.
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size));
    return wide;
}

std::string from_wide(std::wstring_view wide) {
    std::string utf8(3 * wide.size(), '\0');
    utf8.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), utf8.data(),
                                    static_cast<int>(utf8.size()), nullptr, nullptr));
    return utf8;
}

fs::path to_path(std::string_view utf8) {
    std::wstring wide = to_wide(utf8);
    // After this prefix Windows takes no forward slash.
    if (wide.starts_with(L"//?/")) std::ranges::replace(wide, L'/', L'\\');
    return wide;
}

std::string to_utf8(const fs::path& path) {
    std::string utf8 = from_wide(path.native());
    std::ranges::replace(utf8, '\\', '/');
    return utf8;
}

// The library's lexically_normal() would make \\server\share a folder of the current drive.
fs::path whole_path(const fs::path& path) {
    return text_from(
        [&](wchar_t* text, DWORD size) { return GetFullPathNameW(path.c_str(), size, text, nullptr); });
}

std::string_view why_no_file_name(std::string_view name) {
    const auto is_reserved = [](char c) {
        return static_cast<unsigned char>(c) < ' ' ||
               std::string_view("<>:\"|?*\\").find(c) != std::string_view::npos;
    };
    if (name == "." || name == "..") return "";
    if (std::ranges::any_of(name, is_reserved))
        return "Windows takes no control character, and none of <>:\"|?*";
    if (name.ends_with('.') || name.ends_with(' ')) return "Windows drops a dot or a space at the end";
    if (names_a_device(name)) return "Windows takes it for a device";
    return from_wide(to_wide(name)) == name ? "" : "Windows takes only names in UTF-8";
}

std::optional<int> descriptor_named(const fs::path& path) {
    const std::string name = to_utf8(path);
    if (name == standard_input_path) return HandleToLong(GetStdHandle(STD_INPUT_HANDLE));
    if (name == standard_output_path) return HandleToLong(GetStdHandle(STD_OUTPUT_HANDLE));
    if (name == "/dev/stderr") return HandleToLong(GetStdHandle(STD_ERROR_HANDLE));
    return std::nullopt;
}

fs::path cache_folder() {
    return text_from(
        [](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(L"LOCALAPPDATA", text, size); });
}

fs::path executable_path() {
    return text_from([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
}

}  // namespace urtext::platform
