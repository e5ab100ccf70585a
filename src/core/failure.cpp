#include "core/failure.hpp"

namespace urtext {

void throw_failure(ErrorCode code, Place& place, fmt::string_view format, fmt::format_args args) {
    throw Failure({code, std::move(place), fmt::vformat(format, args)});
}

tl::unexpected<Error> caught_error(std::string_view file) {
    try {
        throw;
    } catch (Failure& failure) {
        if (failure.error().place.file.empty()) failure.error().place.file = file;
        return tl::unexpected(std::move(failure.error()));
    } catch (const std::bad_alloc&) {
        return tl::unexpected(
            Error{ErrorCode::limit, Place{std::string(file)}, "out of memory", Code::out_of_memory});
    }
}

Warning as_warning(const Error& error, Code code, std::string_view name, std::string_view consequence) {
    if (error.detail == Code::out_of_memory) throw std::bad_alloc();
    const bool is_beyond_us = error.code == ErrorCode::unsupported || error.code == ErrorCode::limit;
    if (code == Code::none) code = error.detail;
    if (code == Code::none) code = is_beyond_us ? Code::unsupported_file : Code::broken_file;
    if (error.code == ErrorCode::io) return {error.place, error.message, Code::unreadable};
    return {error.place, error.message + std::string(consequence), code, std::string(name)};
}

void require_readable(const Warnings& warnings) {
    for (const Warning& warning : warnings) {
        if (warning.code == Code::unreadable) throw Failure({ErrorCode::io, warning.place, warning.message});
    }
}

}  // namespace urtext
