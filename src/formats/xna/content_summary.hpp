#pragma once

#include "urtext/report/record.hpp"
#include "urtext/xna/asset.hpp"

namespace urtext::formats {

/// The type of the root and its main figures, with a hash of its bulk.
Record content_summary(const xna::Asset& asset);

}  // namespace urtext::formats
