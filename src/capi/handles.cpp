// References, errors and the version.
#include "capi/handles.hpp"

#include <array>

#include "urtext/core/version.hpp"

namespace urtext::capi {
namespace {

static_assert(URTEXT_HEADER_VERSION ==
              URTEXT_VERSION_MAJOR * 10000 + URTEXT_VERSION_MINOR * 100 + URTEXT_VERSION_PATCH);

constexpr urtext_status status_of(ErrorCode code) {
    return static_cast<urtext_status>(code) + 1;
}

static_assert(status_of(ErrorCode::not_found) == URTEXT_NOT_FOUND &&
              status_of(ErrorCode::cancelled) == URTEXT_CANCELLED);

constexpr urtext_text text_view(std::string_view text) {
    return {text.data(), text.size()};
}

struct OwnedError : urtext_error {
    explicit OwnedError(Error what)
        : urtext_error{status_of(what.code),
                       static_cast<std::int64_t>(what.place.offset.value_or(UINT64_MAX)),
                       static_cast<std::int64_t>(what.place.line.value_or(UINT64_MAX))},
          whole(describe(what)),
          error(std::move(what)) {
        file = text_view(error.place.file);
        message = text_view(error.message);
        code = text_view(error.detail == Code::none ? "" : info_of(error.detail).id);
        description = text_view(whole);
    }

    std::string whole;
    Error error;
};

/// For when there is no room for another.
constexpr urtext_error no_memory{URTEXT_LIMIT,
                                 -1,
                                 -1,
                                 text_view(""),
                                 text_view("out of memory"),
                                 text_view("out_of_memory"),
                                 text_view("out of memory")};

Error error_in_flight() {
    try {
        throw;
    } catch (const Failure&) {
        return caught_error({}).value();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::length_error&) {
        throw std::bad_alloc();
    } catch (const std::exception& exception) {
        return {ErrorCode::fault, Place{}, exception.what()};
    } catch (...) {
        return {ErrorCode::fault, Place{}, "a callback threw an exception"};
    }
}

}  // namespace

urtext_status caught_status(urtext_error** error) noexcept {
    try {
        Error caught = error_in_flight();
        const urtext_status status = status_of(caught.code);
        if (error != nullptr) *error = std::make_unique<OwnedError>(std::move(caught)).release();
        return status;
    } catch (...) {
        if (error != nullptr) *error = const_cast<urtext_error*>(&no_memory);
        return URTEXT_LIMIT;
    }
}

}  // namespace urtext::capi

using namespace urtext;
using namespace urtext::capi;

uint32_t urtext_version() {
    return URTEXT_HEADER_VERSION;
}

const char* urtext_status_name(urtext_status status) {
    constexpr std::array names{"ok",    "not_found",        "io",    "malformed", "unsupported",
                               "limit", "invalid_argument", "fault", "cancelled"};
    return status >= 0 && status < std::ssize(names) ? names[status] : "unknown";
}

void urtext_error_free(urtext_error* error) {
    if (error != &no_memory) delete static_cast<OwnedError*>(error);
}

void urtext_retain(const void* handle) {
    if (handle != nullptr) ++static_cast<const Handle*>(handle)->references;
}

void urtext_release(const void* handle) {
    const auto* const counted = static_cast<const Handle*>(handle);
    if (counted != nullptr && --counted->references == 0) delete counted;
}
