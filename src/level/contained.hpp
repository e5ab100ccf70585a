#pragma once

#include "core/failure.hpp"

namespace urtext::level {

/// guarded(), for work that runs an embedder's code, which may throw anything.
template <class Work>
Result<std::invoke_result_t<Work>> contained(std::string_view file, Work&& work) {
    try {
        return guarded(file, std::forward<Work>(work));
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& exception) {
        return tl::unexpected(Error{ErrorCode::fault, Place{std::string(file)}, exception.what()});
    } catch (...) {
        return tl::unexpected(
            Error{ErrorCode::fault, Place{std::string(file)}, "its owner threw an exception"});
    }
}

}  // namespace urtext::level
