#pragma once

#include "quake3/dialects.hpp"
#include "urtext/quake3/material.hpp"

namespace urtext::quake3 {

/// All that a program makes of a material's text. Lines count from the start of that.
struct MaterialReading {
    /// An error where the placeholder is drawn. With Code::refused_definition the program stops instead.
    Result<Material> material = Material();
    /// What it warns of and goes on past. With Code::refused_definition it stops when it draws the material.
    Warnings remarks = {};
    /// The stages' images in the order of loading, up to an error. The first that is missing ends the
    /// reading.
    std::vector<std::string> images = {};
    /// Its only fault is that it has nothing to draw, as is meant for "common/clip".
    bool is_for_tools = false;
};

MaterialReading read_material(std::string_view name, std::string_view body, const DialectRules& rules);

}  // namespace urtext::quake3
