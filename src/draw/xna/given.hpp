// The values that the user gave a subject's effects, and stand-ins for the textures that nobody gave.
#pragma once

#include <set>

#include "draw/xna/parameters.hpp"

namespace urtext::draw {

/// All of it throws a Failure.
class GivenValues {
public:
    /// `warnings` must outlive this.
    GivenValues(const std::vector<std::string>& assignments, Game game, std::string subject,
                Warnings& warnings);

    /// The last of that name, or null. It then counts as used.
    const Assignment* find(std::string_view name);

    /// What was given for the parameter, or else what the reference leads to, or else a stand-in.
    xna::Object texture_for(const std::string& parameter, const xna::Reference& reference, TextureKind kind);

    /// Sets the numbers that were given. Returns the parameters that follow the camera.
    std::vector<Tracked> set_numbers(xna::EffectInstance& instance);

    /// Once for each code and subject.
    void warn(Code code, const std::string& subject, std::string message);
    void warn_of_unused();

private:
    std::vector<Assignment> assignments_;
    Game game_;
    std::string subject_;
    Warnings& warnings_;
    std::set<std::pair<Code, std::string>> warned_;
};

}  // namespace urtext::draw
