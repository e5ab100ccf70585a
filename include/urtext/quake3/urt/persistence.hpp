// What Urban Terror's game module keeps of a player across disconnects and map changes: see
// docs/urban-terror.md. A function that returns an error has changed neither the client, nor the lookup, nor
// any file or cvar. Positions are in game units and degrees. The caller owns all state, and no argument is
// kept.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "urtext/quake3/engine_services.hpp"
#include "urtext/quake3/urt/text.hpp"

namespace urtext::quake3::urt {

/// x, y, z, then pitch, yaw and roll.
using Position = std::array<float, 6>;

/// The part of the module's client record that these rules touch.
struct Client {
    std::string name;
    Position position{};
    /// The nine integers of the session, by position, since the meaning of most is not known. The first is
    /// the team, and the last four are 0 or 1.
    std::array<std::int32_t, 9> session{};
    /// 1 for each slot that this player ignores.
    std::array<std::int32_t, 64> ignored{};

    friend bool operator==(const Client&, const Client&) = default;
};

/// The name, the position and the first session integer from a client record in the module's memory (4.3.3
/// or 4.3.4). Where the other fields lie is not known, and they are left 0.
[[nodiscard]] Result<Client> client_from_record(Bytes record);

/// What the module has in its own memory. For one thread at a time.
struct ModuleState {
    std::int32_t game_type = 0;             ///< Positions are kept only in jump mode, which is 9.
    std::int32_t persistent_positions = 0;  ///< And only if g_persistentPositions is at least 1.
    InfoLookup lookup = {};
};

constexpr std::string_view session_format = "%i,%i,%i,%i,%i,%i,%i,%i,%i";

/// What else a session depends on.
struct SessionInputs {
    /// What earlier calls left on the stack for integers 6 to 9. A short or malformed session picks these up.
    /// What a real server has there is not known; zeros are Urtext's own default.
    std::array<std::int32_t, 4> stack_words{};
    /// The ninth integer becomes 1 only if the module's classification of the team holds, and its flag is
    /// exactly 1.
    bool team_classified = false;
    std::int32_t team_flag = 0;
};

/// Gives whether it wrote positions/MAP/GUID.pos.
[[nodiscard]] Result<bool> save_position(EngineServices& engine, ModuleState& module, std::int32_t slot,
                                         const Client& client);
/// Gives whether it set the position. Like the module, it leaves a file of a bad length open.
[[nodiscard]] Result<bool> load_position(EngineServices& engine, ModuleState& module, std::int32_t slot,
                                         Client& client);

/// Reads the cvars sessionN and sessIgnoreN, and then loads the position.
[[nodiscard]] Result<void> restore_session(EngineServices& engine, ModuleState& module, std::int32_t slot,
                                           Client& client, const SessionInputs& inputs = {});
/// Sets those two cvars. At shutdown the module saves the position first.
[[nodiscard]] Result<void> write_session(EngineServices& engine, std::int32_t slot, const Client& client);

}  // namespace urtext::quake3::urt
