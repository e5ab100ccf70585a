#pragma once

#include "quake3/demo/snapshot_ring.hpp"
#include "urtext/quake3/demo.hpp"

namespace urtext::quake3::demo {

/// Turns one message after another into its gamestate, commands and snapshot.
class Decoder {
public:
    /// So many bytes after a message must be readable.
    static const std::size_t slack;

    struct Extras {
        std::size_t commands_before_gamestate = 0;
        bool lacks_spare_byte = false;
    };

    explicit Decoder(const Protocol& protocol) : protocol_(protocol) {}

    /// Fills in all of `message` that its bytes tell. After a Failure, only gamestate() may be called.
    Extras decode(Bytes bytes, DemoMessage& message);
    const Gamestate& gamestate() const { return gamestate_; }

private:
    template <bool HasCode>
    class Parser;

    const Protocol& protocol_;
    Gamestate gamestate_;
    std::optional<Gamestate> new_gamestate_;
    std::array<const EntityState*, end_of_entities> baselines_{};  ///< By number, in the latest gamestate.
    std::int32_t last_command_ = 0;
    SnapshotRing ring_;
};

}  // namespace urtext::quake3::demo
