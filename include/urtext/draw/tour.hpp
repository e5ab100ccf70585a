// A subject, with a camera that a user steers: all of a viewer but its window. It belongs to its context's
// thread, and must not outlive that context.
#pragma once

#include "urtext/core/walker.hpp"
#include "urtext/draw/subject.hpp"

namespace urtext::draw {

/// A model is orbited. In a level one flies or walks, and in a demo one flies or follows its player.
enum class Travel { orbit, fly, walk, follow };

std::string_view name_of(Travel travel);

/// What the user did since the last frame.
struct Steering {
    float seconds = 0;
    float forward = 0, right = 0, up = 0;       ///< From -1 to 1, as are the next two.
    float turns_left = 0, turns_up = 0;         ///< At 1, by a right angle in a second.
    float dragged_right = 0, dragged_down = 0;  ///< In pixels.
    float wheel = 0;                            ///< In notches, toward a model.
    bool jumps = false, hurries = false;
};

class Tour {
public:
    /// As Subject::load(). One cannot walk in it.
    [[nodiscard]] static Result<Tour> load(const Context& context, const Target& target,
                                           const SubjectOptions& options = {});
    /// As Subject::of_level().
    [[nodiscard]] static Result<Tour> of_level(const Context& context, const AnyLevel& level,
                                               std::string_view entity_filter = {});

    Subject& subject() const { return *subject_; }
    /// Those that the subject allows. It starts with the first.
    const std::vector<Travel>& travels() const { return travels_; }
    Travel travel() const { return travel_; }
    /// One flies where there is no room to stand. What the subject does not allow is ignored.
    void travel_by(Travel wanted);
    /// Starts anew from there.
    void start_at(const Frame& start);

    void steer(const Steering& steering);
    /// In a demo the time is kept within its length, and may move the camera.
    [[nodiscard]] Result<void> set_time(double seconds);
    /// The picture is drawn over by the next call.
    [[nodiscard]] Result<RenderTarget> draw(std::int32_t width, std::int32_t height, Rgba background);

    Frame frame;

private:
    Tour(Context context, std::unique_ptr<Subject> subject, std::vector<Travel> travels,
         std::optional<BoxWalker> walker = {});

    Context context_;
    std::unique_ptr<Subject> subject_;
    std::vector<Travel> travels_;
    Travel travel_;
    std::optional<BoxWalker> walker_;
    std::optional<RenderTarget> picture_;
    float depth_ = 0;  // From the point looked at to the far plane.
};

}  // namespace urtext::draw
