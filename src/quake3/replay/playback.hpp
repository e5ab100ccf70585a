#pragma once

#include "quake3/replay/cast.hpp"

namespace urtext::quake3 {

/// A demo in its game. The functions throw a Failure.
struct Replay {
    std::function<DemoReader()> open;
    std::function<Level(const std::string& file)> load_level;
    std::shared_ptr<const Cast> cast;
};

/// What the recording client would show.
struct Moment {
    std::string map_file;
    double server_seconds = 0;
    Pose eye = {};
    std::vector<PosedModel> models = {};
    std::vector<PosedModel> own_body = {};  ///< It is in the way of its own eye.
    std::vector<std::pair<std::int32_t, Pose>> brush_models = {};
};

/// Goes forward through a demo, and starts again to go back. All here throws a Failure.
class Playback {
public:
    explicit Playback(Replay replay);

    /// Between two snapshots, or at the nearest end.
    Moment at(double milliseconds);

private:
    struct Still {
        std::int32_t time = 0;
        Snapshot snapshot;
        std::shared_ptr<const std::vector<std::string>> configstrings;
        bool starts_map = false;
    };

    /// An animation, with the bit that tells of a new start, and since when it has played.
    struct Playing {
        std::int32_t animation = -1, since = 0;
    };

    void rewind();
    void advance();
    std::optional<Still> read_still();
    Placement placement_of(const EntityState& entity, const EntityState* later, double milliseconds) const;
    void add_entity(Moment& moment, std::vector<PosedModel>& models, const EntityState& entity,
                    const EntityState* later, double milliseconds) const;

    Replay replay_;
    std::optional<DemoReader> reader_;
    std::shared_ptr<const std::vector<std::string>> configstrings_;  ///< Null if the reader has newer ones.
    std::optional<Still> now_, next_;
    std::map<std::int32_t, std::array<Playing, 2>> playing_;  ///< By entity: the legs and the torso.
};

}  // namespace urtext::quake3
