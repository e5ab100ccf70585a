#pragma once

#include "urtext/xna/container.hpp"

namespace urtext::xna {

/// The whole file, with LZ4 if its header says so. Throws a Failure.
Blob encode_container(const Container& container);

}  // namespace urtext::xna
