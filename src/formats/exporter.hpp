#pragma once

#include <set>

#include "urtext/audio/sound.hpp"
#include "urtext/formats/export.hpp"
#include "urtext/image/texture.hpp"

namespace urtext::formats {

/// Gathers one target's files, and makes only those of the kind that was asked for. A `label` tells a file
/// from the target's others of that kind, and is empty for the main one.
class Exporter {
public:
    Exporter(const Target& target, const ExportOptions& options) : target_(target), options_(options) {}

    /// Whether a file of this kind is to be made. One that is only `on_request` is not made by default.
    bool wants(std::string_view extension, bool on_request = false);

    /// If `make` throws a Failure, the other files are still made.
    void add(std::string_view label, std::string_view extension, const std::function<Blob()>& make);
    void add_image(std::string_view label, const Texture& texture);
    void add_sound(std::string_view label, const Sound& sound);
    void add_json(std::string text);
    /// Text that shows what another file holds whole, so that its failure is only a warning.
    void add_listing(std::string_view label, std::string_view extension,
                     const std::function<Result<std::string>()>& make);
    void add_scene(const std::function<scene::Scene(const SceneOptions&)>& make);

    /// Throws a Failure if nothing was made.
    Export finish(Warnings warnings);

private:
    const Target& target_;
    const ExportOptions& options_;
    std::set<std::string> offered_;
    Export made_;
};

}  // namespace urtext::formats
