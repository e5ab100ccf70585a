// How the library reports bad input. All of these are plain values, which own their text. Programs may rely
// on codes, names and places, but not on the wording of a message.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tl/expected.hpp>

#include "urtext/core/codes.hpp"

namespace urtext {

/// Where in the input something was found. Any part may be absent.
struct Place {
    std::string file;
    std::optional<std::uint64_t> offset = {};  ///< In bytes, for binary files.
    std::optional<std::uint64_t> line = {};    ///< From 1, for text.
};

/// Later releases may add codes.
enum class ErrorCode {
    not_found,         ///< No such file or name.
    io,                ///< The system refused to read or write.
    malformed,         ///< The input breaks its format's rules.
    unsupported,       ///< The input may be valid, but is of a kind that Urtext does not read.
    limit,             ///< The input exceeds one of the documented limits.
    invalid_argument,  ///< The caller asked for something that does not exist or cannot be done.
    fault,             ///< A game's own code failed while it ran, or an embedder's threw an exception.
    cancelled,         ///< The caller asked for the work to stop.
};

struct Error {
    ErrorCode code = ErrorCode::malformed;
    Place place;
    std::string message;
    Code detail = Code::none;  ///< Where more is known than `code` says, such as Code::out_of_memory.
};

/// A fault that loading survived.
struct Warning {
    Place place;
    std::string message;
    Code code = Code::none;
    /// The whole name of what it is about, such as a material. If empty, it is about the file of `place`.
    std::string name = {};
};

using Warnings = std::vector<Warning>;

/// A value, or the reason why there is none. Bad input never leaves the library as an exception.
template <class T>
using Result = tl::expected<T, Error>;

/// One line, "file: place: message", that is safe to print on a terminal.
std::string describe(const Error& error);
std::string describe(const Warning& warning);

}  // namespace urtext
