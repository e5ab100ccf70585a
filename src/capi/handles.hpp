// What lies behind the C API's handles. Each source includes this before urtext.h could be included
// otherwise.
#pragma once

#define URTEXT_BUILDING_LIBRARY
#include <atomic>
#include <memory>
#include <string_view>

#include "core/failure.hpp"
#include "urtext/urtext.h"

namespace urtext::capi {

/// The first and only base of every handle, so that a pointer to any is a pointer to this.
class Handle {
public:
    explicit Handle(std::string_view own_kind) : kind(own_kind) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    virtual ~Handle() = default;

    const std::string_view kind;  ///< The name of its type.
    mutable std::atomic<std::size_t> references = 1;
};

/// Throws unless `handle` is one of that type. Other languages pass them all as plain pointers.
template <class T>
T& use(T* handle) {
    if (handle == nullptr) fail(ErrorCode::invalid_argument, {}, "found null, expected a {}", T::type_name);
    const std::string_view kind = reinterpret_cast<const Handle*>(handle)->kind;
    if (kind != T::type_name)
        fail(ErrorCode::invalid_argument, {}, "found a {}, expected a {}", kind, T::type_name);
    return *handle;
}

/// For a handler: the status of what was caught, and its error if that is wanted.
urtext_status caught_status(urtext_error** error) noexcept;

/// Runs the body of an entry point.
urtext_status enter(urtext_error** error, const auto& work) noexcept {
    if (error != nullptr) *error = nullptr;
    try {
        work();
        return URTEXT_OK;
    } catch (...) {
        return caught_status(error);
    }
}

/// Where an entry point puts its answer, which is empty until then.
template <class T>
T& answer_at(T* place) {
    if (place == nullptr) fail(ErrorCode::invalid_argument, {}, "found null, expected room for the answer");
    return *place = {};
}

/// For an entry point that makes a handle from what `work` gives.
template <class T>
urtext_status make(T** handle, urtext_error** error, const auto& work) noexcept {
    return enter(error, [&] {
        T*& place = answer_at(handle);
        place = std::make_unique<T>(work()).release();
    });
}

}  // namespace urtext::capi
