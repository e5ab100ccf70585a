// Loaded content as plain values, and as a report.
#pragma once

#include <string_view>

#include "report/writer.hpp"
#include "urtext/report/record.hpp"
#include "urtext/xna/asset.hpp"
#include "urtext/xna/model.hpp"

namespace urtext::xna {

struct Description {
    Record fields;  ///< "root", and "shared" if there are shared resources.
    /// Each Texture, SoundEffect and Effect met on the way. `fields` has only their properties, and their
    /// place here as "media".
    ObjectList media;
};

/// A value of a type that a C++ reader made is the text "(unknown type)".
Description describe_asset(const Asset& asset);

/// docs/reports.md describes the records.
void report_model(const Model& model, std::string_view asset_name, Report& report);
void report_effect(const Effect& effect, Report& report);

}  // namespace urtext::xna
