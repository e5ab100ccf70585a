#include "capi/monitor.hpp"

#include <mutex>

using namespace urtext;
using namespace urtext::capi;

struct urtext_monitor final : Handle {
    static constexpr std::string_view type_name = "urtext_monitor";
    using Counts = std::pair<std::uint64_t, std::uint64_t>;

    explicit urtext_monitor(std::pair<urtext_progress_callback, void*> callback)
        : Handle(type_name), progress(callback.first), user(callback.second) {}

    Counts latest() const {
        const std::scoped_lock lock(reading);
        return counts;
    }

    void tell(std::uint64_t done, std::uint64_t total) {
        const std::scoped_lock turn(telling);
        if (is_cancelled) cancel_call();
        {
            const std::scoped_lock lock(reading);
            counts = {done, total};
        }
        if (progress != nullptr && progress(user, done, total) != 0) is_cancelled = true;
        if (is_cancelled) cancel_call();
    }

    const urtext_progress_callback progress;
    void* const user;
    std::atomic<bool> is_cancelled = false;
    std::recursive_mutex telling;  ///< The callback may itself make a call with this monitor.
    mutable std::mutex reading;
    Counts counts;
};

ProgressSink capi::sink_for(urtext_monitor* monitor) {
    if (monitor == nullptr) return {};
    if (use(monitor).is_cancelled) cancel_call();
    return [monitor](std::uint64_t done, std::uint64_t total) { monitor->tell(done, total); };
}

ProgressSink capi::pulse_for(urtext_monitor* monitor) {
    if (!sink_for(monitor)) return {};
    return [monitor](std::uint64_t /*done*/, std::uint64_t /*total*/) {
        const auto [done, total] = monitor->latest();
        monitor->tell(done, total);
    };
}

urtext_status urtext_monitor_create(urtext_progress_callback progress, void* user, urtext_monitor** monitor,
                                    urtext_error** error) {
    return make(monitor, error, [&] { return std::pair(progress, user); });
}

urtext_status urtext_monitor_cancel(urtext_monitor* monitor) {
    if (monitor == nullptr) return URTEXT_INVALID_ARGUMENT;  // Without an exception, for a signal handler.
    return enter(nullptr, [&] { use(monitor).is_cancelled = true; });
}

urtext_status urtext_monitor_read(const urtext_monitor* monitor, uint64_t* done, uint64_t* total,
                                  urtext_error** error) {
    return enter(error, [&] {
        auto places = std::tie(answer_at(done), answer_at(total));
        places = use(monitor).latest();
    });
}
