#pragma once

#include "capi/handles.hpp"
#include "urtext/core/progress.hpp"

namespace urtext::capi {

/// Passes progress on to the monitor, and cancels the call if that asks for it. Empty for null. Throws if the
/// monitor is cancelled already.
ProgressSink sink_for(urtext_monitor* monitor);
/// The same for work that has no place in the count. It repeats the latest progress.
ProgressSink pulse_for(urtext_monitor* monitor);

}  // namespace urtext::capi
