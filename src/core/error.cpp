#include "urtext/core/error.hpp"

#include <fmt/format.h>

#include "urtext/core/text.hpp"

namespace urtext {
namespace {

std::string locate(const Place& place) {
    std::string text;
    if (!place.file.empty()) text += place.file + ": ";
    if (place.line) text += fmt::format("line {}: ", *place.line);
    if (place.offset) text += fmt::format("byte {}: ", *place.offset);
    return text;
}

}  // namespace

std::string describe(const Error& error) {
    return printable(locate(error.place) + error.message);
}

std::string describe(const Warning& warning) {
    return printable(locate(warning.place) + warning.message);
}

}  // namespace urtext
