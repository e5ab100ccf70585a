#pragma once

#include <cerrno>
#include <system_error>

namespace urtext::platform {

/// errno, if the call that was just made has failed.
inline std::error_code error_if(bool has_failed) {
    return {has_failed ? errno : 0, std::generic_category()};
}

}  // namespace urtext::platform
