// The kinds of subject. Each throws a Failure.
#pragma once

#include "formats/format.hpp"
#include "urtext/draw/subject.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::draw {

std::unique_ptr<Subject> show_xna_model(const Context& context, const std::string& name,
                                        const formats::LinkedAsset& asset, const SubjectOptions& options);
std::unique_ptr<Subject> show_xna_effect(const Context& context, const std::string& name,
                                         const formats::LinkedAsset& asset, const SubjectOptions& options);
std::unique_ptr<Subject> show_quake3_level(const quake3::Level& level);
std::unique_ptr<Subject> show_quake3_figure(quake3::Figure figure);
std::unique_ptr<Subject> show_quake3_replay(const std::string& name, quake3::Replay replay);
std::unique_ptr<Subject> show_idtech4_level(const idtech4::Level& level, std::string_view entity_filter);
std::unique_ptr<Subject> show_idtech4_model(idtech4::StandaloneModel model);
/// Shows a collision_scene(), converted back to id's units and axes.
std::unique_ptr<Subject> show_solids(const scene::Scene& scene);

/// The index of the frame's animation, if it has one.
std::optional<std::size_t> chosen_animation(const Subject& subject, const Frame& frame);

}  // namespace urtext::draw
