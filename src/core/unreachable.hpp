#pragma once

namespace urtext {

/// C++23's std::unreachable.
[[noreturn]] inline void unreachable() {
#ifdef _MSC_VER
    __assume(false);
#else
    __builtin_unreachable();
#endif
}

}  // namespace urtext
