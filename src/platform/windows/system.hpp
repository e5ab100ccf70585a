#pragma once

#include <string>
#include <string_view>
#include <system_error>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

namespace urtext::platform {

/// The thread's last error as an errno value, if the call that was just made has failed.
std::error_code error_if(bool has_failed);

std::wstring to_wide(std::string_view utf8);
std::string from_wide(std::wstring_view wide);

/// The text of a call that takes a buffer and its size, and gives the length, or the size that it needs.
std::wstring text_from(const auto& call) {
    std::wstring text(MAX_PATH, L'\0');
    while (true) {
        const DWORD length = call(text.data(), static_cast<DWORD>(text.size()));
        const bool fits = length < text.size();
        text.resize(fits ? length : 2 * std::size_t{length});
        if (fits) return text;
    }
}

}  // namespace urtext::platform
