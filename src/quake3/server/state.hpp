#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "quake3/calls/table.hpp"
#include "quake3/server/command_text.hpp"
#include "quake3/server/cvars.hpp"
#include "quake3/server/game_files.hpp"
#include "quake3/server/game_module.hpp"
#include "quake3/server/script_handles.hpp"
#include "quake3/server/world.hpp"
#include "quake3/tokens.hpp"
#include "urtext/quake3/server.hpp"

namespace urtext::quake3 {

/// The server itself. Each group of functions has a source file of its own. They throw a Failure, which ends
/// the map.
class Server::State {
public:
    struct Client {
        std::string name() const;

        ClientState state = ClientState::free;
        bool is_bot = false;
        std::string userinfo;
        UserCommand last_command;
    };

    struct MapOptions {
        bool cheats = false;
        bool keeps_bots = true;
    };

    // maps.cpp
    State(const SearchPath& game, ServerOptions options);
    /// Runs one call of Server's public API, as one frame of the engine.
    template <class Work>
    auto request(const Work& work) {
        loaded_in_this_request_ = false;
        auto result = guarded({}, work);
        if (!result && module_failed_) abandon_map();
        return result;
    }
    void load_map(std::string_view name, MapOptions how);
    void restart();
    void run_frame();
    void shut_down();
    std::int32_t frame_time() const;
    void require_map() const;
    /// Fails unless a map is running with a QVM.
    Vm& running_vm() const;
    ProcedureResult call_procedure(std::int32_t procedure, std::span<const ProcedureArgument> arguments);

    // clients.cpp
    std::optional<std::string> connect(std::int32_t slot, std::string_view userinfo);
    void input(std::int32_t slot, const UserCommand& command);
    void change_userinfo(std::int32_t slot, std::string_view userinfo);
    void client_command(std::int32_t slot, std::string_view text);
    void drop(std::int32_t slot, std::string_view reason);
    bool has_slot(std::int32_t slot) const { return slot >= 0 && slot < slots; }
    bool has_client(std::int32_t slot) const {
        return has_slot(slot) && clients[slot].state != ClientState::free;
    }
    Client& present_client(std::int32_t slot);
    Client& client_for_module(std::int32_t slot);

    // snapshots.cpp
    Snapshot snapshot(std::int32_t slot) const;

    // console.cpp
    void print(std::string_view text) const;
    void set_cvar(std::string_view name, std::string_view value);
    void run_commands(std::string text);

    Work host_work;
    Cvars cvars{host_work};
    GameFiles files;
    ScriptHandles scripts{files, host_work, [this](std::string_view text) { print_at_a_cost(text); }};
    GameData data;
    std::array<Client, most_clients> clients;
    std::array<std::string, 1024> configstrings;
    std::string queued_commands;
    std::int32_t slots = 0;
    std::int32_t time = 0;

private:
    class Commands;

    // maps.cpp
    Word enter_module(const auto& run);
    Word call(Command command, std::int32_t a = 0, std::int32_t b = 0, std::int32_t c = 0);
    void reload_map();
    void start_module(bool restarting, bool keeps_bots = true);
    void run_settling_frame();
    void resize_slots();
    std::string info_string(Cvar::Flag flag);
    void publish_info_strings(bool even_if_unchanged);
    void publish_paks();
    /// Tells the clients why, and ends the map. The queued commands stay.
    void kill(std::string_view reason);
    void abandon_map();
    void require_outside_module(std::string_view what) const;

    // clients.cpp
    std::optional<std::string> ask_to_connect(std::int32_t slot, bool first_time);
    void reconnect_clients(bool restarting, bool keeps_bots);
    void begin(std::int32_t slot, const UserCommand& command);
    void send(std::int32_t slot, std::string_view command) const;
    std::int32_t allocate_bot();
    void free_bot(std::int32_t slot);

    // console.cpp
    void queue_commands(std::string_view text, bool in_front);
    void run_queued_commands();
    void run_commands_of_frame();
    void run_command(std::string_view command);
    void print_at_a_cost(std::string_view text);

    // system_calls.cpp
    Word system_call(std::int32_t number, const Arguments& arguments);
    Word engine_call(Call call, const Arguments& arguments);
    Word world_call(Call call, const Arguments& arguments);
    void console_call(std::int32_t when, std::string_view text);
    std::string& configstring(std::int32_t index);
    void set_configstring(std::int32_t index, std::string_view text);

    ServerOptions options_;
    SearchPath game_;  ///< Without the home folder, from which no code is loaded.
    std::unique_ptr<GameModule> module_;
    std::optional<World> world_;
    std::string entity_text_;
    Tokens entity_tokens_{""};
    std::vector<std::string> command_words_;

    std::string waiting_commands_;  ///< Text from Server::console() that follows a `wait`.
    std::int32_t frames_to_wait_ = 0;
    std::int32_t restart_time_ = 0;
    std::int32_t calls_under_way_ = 0;
    std::int64_t spent_on_commands_ = 0;
    std::uint8_t restart_flag_ = 0;
    bool module_failed_ = false;
    bool loaded_in_this_request_ = false;
};

}  // namespace urtext::quake3
