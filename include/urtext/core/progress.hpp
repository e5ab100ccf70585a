// How a long call says how far it is, and how it is stopped.
#pragma once

#include <cstdint>
#include <functional>

namespace urtext {

/// Is told how much of a call's work is done, one call at a time, on any of the threads. It may be empty.
using ProgressSink = std::function<void(std::uint64_t done, std::uint64_t total)>;

/// For any callback named `progress`, and for no other place: ends the call that it reports on, which then
/// gives ErrorCode::cancelled. It does so by an exception, which the callback must let pass.
[[noreturn]] void cancel_call();

}  // namespace urtext
