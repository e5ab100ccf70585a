#pragma once

#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"
#include "urtext/idtech4/text.hpp"

namespace urtext::idtech4 {

/// What the dialect's loader has against an image, from its header. As in the engine, the extension of `name`
/// chooses the loader. The warning's place has no file.
std::optional<Warning> fault_of_image(Bytes content, std::string_view name, Dialect dialect);

}  // namespace urtext::idtech4
