#pragma once

#include "formats/format.hpp"

namespace urtext::formats {

/// The records after MAP. docs/reports.md lists them.
void report_bsp(const quake3::Bsp& bsp, std::span<const quake3::Entity> entities, Report& report);
/// The same as the collision code of a 64-bit engine has them. It allocates room for the entity box too.
void report_native_bsp(const quake3::Bsp& bsp, Report& report);

}  // namespace urtext::formats
