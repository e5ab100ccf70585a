#pragma once

#include "core/failure.hpp"
#include "formats/format.hpp"
#include "urtext/audio/sound.hpp"
#include "urtext/image/texture.hpp"

namespace urtext::formats {

/// Gathers one target's files, and makes only those of the kind that was asked for.
class Exporter {
public:
    Exporter(const Target& target, const ExportOptions& options) : target_(target), options_(options) {}

    bool wants(std::string_view extension) const {
        return options_.extension.empty() || options_.extension == extension;
    }
    bool is_asked_for(std::string_view extension) const { return options_.extension == extension; }

    /// `label` tells it from the target's other files of that kind, and is empty for the main one.
    void add_picture(std::string_view label, const Texture& texture);
    void add_sound(std::string_view label, const Sound& sound);
    void add_effect(std::string_view label, const Blob& code);
    void add_json(const Record& record);
    void add_json_text(std::string text);
    /// The target as a .glb.
    void add_scene();

    /// Throws the first failure if that left nothing.
    Export finish(Warnings warnings = {});

private:
    void add(std::string_view label, std::string_view extension, const std::function<Blob()>& make);

    const Target& target_;
    const ExportOptions& options_;
    Export made_;
};

Export export_scene(const Target& target, const ExportOptions& options);

}  // namespace urtext::formats
