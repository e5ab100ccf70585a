// A Quake 3 server without a network. It drives a game module through the same events, in the same order, as
// ioquake3. With the same inputs a game always goes the same way: the clocks are the server's own time. Times
// are in milliseconds. A server keeps its search path alive. An action on a slot that does not exist is an
// invalid_argument.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "urtext/core/geometry.hpp"
#include "urtext/files/search_path.hpp"
#include "urtext/quake3/engine_services.hpp"
#include "urtext/quake3/procedure_call.hpp"
#include "urtext/quake3/snapshot.hpp"

namespace urtext::quake3 {

constexpr std::int32_t most_clients = 64;

/// A player's input, laid out as the engine's usercmd.
struct UserCommand {
    std::int32_t server_time = 0;
    std::array<std::int32_t, 3> angles{};  ///< Pitch, yaw and roll; 65536 to a turn.
    std::int32_t buttons = 0;              ///< 1 is attack.
    std::uint8_t weapon = 0;
    std::int8_t forward = 0;
    std::int8_t right = 0;
    std::int8_t up = 0;
};

/// Callbacks from a server. Each may be empty. They must not call back into the server, except to read.
struct ServerEvents {
    /// Console output, in the pieces in which it is printed.
    std::function<void(std::string_view text)> printed = {};
    /// A command for a client, or for all if `slot` is -1.
    std::function<void(std::int32_t slot, std::string_view command)> sent = {};
    std::function<void(std::string_view path, Bytes bytes)> written = {};
    std::function<void(std::int32_t time, const SystemCall& call)> system_call = {};
    /// Which file the module came from.
    std::function<void(std::string_view location)> module_loaded = {};
    /// The module asked to write under a name that the engine refuses, so what it writes there is lost.
    std::function<void(std::string_view path)> write_refused = {};
    std::function<void(std::int32_t index, std::string_view text)> configstring_changed = {};
    /// A map is about to start, and all configstrings are empty again. A restart is no new map.
    std::function<void()> new_map = {};
};

struct ServerOptions {
    /// By default the game's vm/qagame.qvm. Only here may a native library be named. That is not confined as
    /// a QVM is: it runs with all the rights of this process.
    std::filesystem::path module = {};
    /// The module's files are written directly under this folder, and searched there first. By default a
    /// temporary folder that is removed with the server.
    std::filesystem::path home = {};
    std::int32_t seed = 12345;
    /// If it has no symbols, they are taken from a .map file beside the module.
    VmOptions vm = {};
    ServerEvents events = {};
    /// Called before the module opens a file for writing. An error ends the game, like an I/O error.
    std::function<Result<void>(const std::filesystem::path& file, FileMode mode)> may_write = {};
};

/// For one thread at a time; separate servers are independent, except that native modules share the C
/// library's rand(). If the module fails, the error has the code `fault` and the map ends, without a
/// shutdown.
class Server {
public:
    enum class ClientState { free, connected, active };

    /// The cvars start as a dedicated server's, with bots and sv_pure off.
    [[nodiscard]] static Result<Server> create(const SearchPath& game, ServerOptions options = {});

    Server(Server&& other) noexcept;
    Server& operator=(Server&& other) noexcept;
    /// Does not run the module: call shut_down() first.
    ~Server();

    /// As the console's `set`: a latched cvar changes at the next map, and a read-only one not at all.
    [[nodiscard]] Result<void> set_cvar(std::string_view name, std::string_view value);
    /// Runs console commands now, with those that they queue. What is no command or cvar of the engine goes
    /// to the module.
    [[nodiscard]] Result<void> console(std::string_view text);

    /// Clients are carried over, and each begins at its next input.
    [[nodiscard]] Result<void> load_map(std::string_view name);
    /// `map_restart 0`.
    [[nodiscard]] Result<void> restart();
    /// Runs the console commands that the module has queued, adds frame_time() to the time, and runs a frame.
    [[nodiscard]] Result<void> run_frame();
    /// Removes and returns the module's queued commands, so that they are not run. What follows a `wait` in
    /// console() stays.
    std::string take_queued_commands();
    /// Ends the map, if one is running.
    [[nodiscard]] Result<void> shut_down();

    /// Gives the module's reason if it refuses the client.
    [[nodiscard]] Result<std::optional<std::string>> connect(std::int32_t slot, std::string_view userinfo);
    /// A client's first input makes it begin. After that, each input that is newer than the last runs
    /// ClientThink.
    [[nodiscard]] Result<void> input(std::int32_t slot, const UserCommand& command);
    [[nodiscard]] Result<void> set_userinfo(std::int32_t slot, std::string_view userinfo);
    [[nodiscard]] Result<void> client_command(std::int32_t slot, std::string_view text);
    [[nodiscard]] Result<void> drop(std::int32_t slot, std::string_view reason);

    /// Runs one procedure of the module in the running game. This and the next need a QVM.
    [[nodiscard]] Result<ProcedureResult> call(std::int32_t procedure,
                                               std::span<const ProcedureArgument> arguments = {});
    /// It is valid for the life of the server.
    struct Module {
        std::span<std::uint8_t> memory;
        const Symbols* symbols;
    };
    [[nodiscard]] Result<Module> module() &;
    /// As the module would find it: under its home folder, or else in the game.
    [[nodiscard]] Result<Blob> file(std::string_view path) const;

    /// The userinfo, cvars and files as the module sees them. It lives as long as the server.
    EngineServices& services() &;

    /// In milliseconds. Loading a map sets it back.
    std::int32_t time() const;
    std::int32_t frame_time() const;
    std::int32_t client_slots() const;
    ClientState client_state(std::int32_t slot) const;
    std::string userinfo(std::int32_t slot) const;
    std::optional<std::string> cvar(std::string_view name) const;
    std::string configstring(std::int32_t index) const;

    /// What that client would be sent now: its player, and the entities that the engine takes to be in sight.
    [[nodiscard]] Result<Snapshot> snapshot(std::int32_t slot) const;

    /// These point into the module's memory until the next call that is not const. They are empty if there is
    /// no such thing: a player's 468-byte playerState, and the 208-byte entityState of an entity that is
    /// linked.
    Bytes player_state(std::int32_t slot) const&;
    void player_state(std::int32_t slot) const&& = delete;
    Bytes linked_entity_state(std::int32_t number) const&;
    void linked_entity_state(std::int32_t number) const&& = delete;
    std::int32_t entity_count() const;

private:
    class State;
    class Services;
    explicit Server(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
    std::unique_ptr<Services> services_;
};

}  // namespace urtext::quake3
