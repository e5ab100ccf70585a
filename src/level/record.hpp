#pragma once

#include "urtext/level/detail/record.hpp"

namespace urtext::level {

using detail::fields_of;
using detail::Plain;
using detail::record_alignment;
using detail::RecordReader;
using detail::RecordWriter;

}  // namespace urtext::level
