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
        return tl::unexpected(Error{ErrorCode::limit, Place{std::string(file)}, std::string(out_of_memory)});
    }
}

}  // namespace urtext
