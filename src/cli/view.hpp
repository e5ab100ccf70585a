// The window is a program of its own, because SDL's libraries would slow the start of every verb. Both
// programs read the same command line.
#pragma once

#include "cli/level_options.hpp"
#include "urtext/draw/subject.hpp"

namespace urtext::cli {

/// What `render` and `view` are told about a subject and the way to see it.
struct ViewFlags {
    std::string size = "1280x720";
    std::string background, eye, at, fov, focus, rotation = "0,0,0", time = "0", animation, shape, passes;
    bool collision = false;
    draw::SubjectOptions subject;

    /// `own`, followed by these options.
    std::vector<Argument> with(std::vector<Argument> own);

    /// Whether an option was given that a subject may refuse. Otherwise the fault is the file's.
    bool may_misfit() const {
        return !(eye + at + fov + focus + animation + shape + passes + subject.technique +
                 subject.effect.feed)
                    .empty() ||
               !subject.parameters.empty();
    }

    // These throw a UsageError.
    Rgba background_for(bool is_level) const;
    draw::SubjectOptions subject_options(const Game& game, unsigned jobs) const;
    /// `camera` is the subject's own.
    draw::Frame frame_from(draw::Camera camera) const;
    /// With the camera that it has at --time. This may also throw an Abort.
    draw::Frame first_frame_of(draw::Subject& shown) const;
};

struct ViewOptions : LevelFlags {
    std::string target;
    std::string keys;
    bool flies = false;
    ViewFlags view;
};

using ViewRunner = std::function<Status(const ViewOptions&)>;

Verb view_verb(ViewRunner run);

/// Becomes urtext-view, which lies beside this program. It returns only by throwing.
Status start_viewer(std::span<const std::string> arguments);

/// The one verb that a command line names with a single word, which is quicker to set up, or else all of
/// them.
std::vector<Verb> verbs_for(std::span<const std::string> arguments, const ViewRunner& view);

}  // namespace urtext::cli
