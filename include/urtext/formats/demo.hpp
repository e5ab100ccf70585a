// A target as a Quake 3 demo. Any number of threads may ask at once. A target of another format is an error.
#pragma once

#include "urtext/formats/arrays.hpp"
#include "urtext/quake3/demo_tables.hpp"

namespace urtext {

/// A `protocol` stands in for the name's extension.
[[nodiscard]] Result<quake3::DemoReader> open_demo(const Target& target,
                                                   std::optional<std::int32_t> protocol = {});

/// All rows at once, as columns of single numbers. Its fields are "protocol", "ending" and "bytes_read".
[[nodiscard]] Result<Arrays> demo_states_of(const Target& target, quake3::DemoRows rows = {});

}  // namespace urtext
