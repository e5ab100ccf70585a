// Loaded content as plain values, and as a report.
#pragma once

#include <string_view>

#include "report/value_sink.hpp"
#include "report/writer.hpp"
#include "urtext/xna/asset.hpp"
#include "urtext/xna/model.hpp"
#include "urtext/xna/monogame_effect.hpp"

namespace urtext::xna {

/// Gives `sink` a record of "root", and of "shared" if there are shared resources. A value of a type that a
/// C++ reader made is the text "(unknown type)".
///
/// Returns each texture, sound, effect and embedded file met on the way. The sink gets only their properties,
/// and their place in this list as "media".
ObjectList describe_asset(const Asset& asset, ValueSink& sink);

/// docs/reports.md describes the records.
void report_model(const Model& model, std::string_view asset_name, Report& report);
void report_effect(const Effect& effect, Report& report);

/// Its parameters, and the names of its techniques and passes.
Effect outline_of(const MonoGameEffect& effect);

}  // namespace urtext::xna
