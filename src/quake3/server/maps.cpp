// The order of events at a map's start, in its frames and at its end.
#include <algorithm>

#include "files/engine_reading.hpp"
#include "quake3/procedure/call_frame.hpp"
#include "quake3/server/engine_cvars.hpp"
#include "quake3/server/state.hpp"
#include "urtext/quake3/pk3.hpp"

namespace urtext::quake3 {
namespace {

// The engine restarts the server before the time can overflow.
constexpr std::int32_t latest_time = 0x70000000;

}  // namespace

Server::State::State(const SearchPath& game, ServerOptions options)
    : files(game, options), options_(std::move(options)), game_(game) {
    declare_engine_cvars(cvars, game);
}

Word Server::State::enter_module(const auto& run) {
    if (calls_under_way_++ == 0) host_work.take();  // Work between calls is not charged to the module.
    try {
        const Word result = run();
        if (--calls_under_way_ == 0) spent_on_commands_ += module_->spent();
        return result;
    } catch (...) {
        --calls_under_way_;
        module_failed_ = true;
        throw;
    }
}

Word Server::State::call(Command command, std::int32_t a, std::int32_t b, std::int32_t c) {
    return enter_module([&] { return module_->call(command, a, b, c); });
}

Vm& Server::State::running_vm() const {
    require_map();
    if (!module_->vm())
        fail(ErrorCode::invalid_argument, {},
             "the module is a native library; only a QVM's procedures and memory can be reached");
    return *module_->vm();
}

ProcedureResult Server::State::call_procedure(std::int32_t procedure,
                                              std::span<const ProcedureArgument> arguments) {
    Vm& vm = running_vm();
    const CallFrame frame(vm.memory().size(), arguments);
    const std::unique_ptr<Vm, void (*)(Vm*)> placed(&vm, [](Vm* used) { used->release_placed(); });
    frame.place_buffers(vm);
    const Word result = enter_module([&] { return unwrap(vm.call(procedure, frame.words)); });
    return {static_cast<std::int32_t>(result), frame.buffers_in(vm.memory())};
}

void Server::State::require_map() const {
    if (!world_) fail(ErrorCode::invalid_argument, {}, "no map is running");
}

void Server::State::require_outside_module(std::string_view what) const {
    if (calls_under_way_ > 0)
        fail(ErrorCode::fault, {}, "the module asked to {} while it is running; it must queue that command",
             what);
}

std::int32_t Server::State::frame_time() const {
    const std::int32_t rate = cvars.integer("sv_fps");
    return std::max(1000 / (rate < 1 ? 10 : rate), 1);
}

void Server::State::start_module(bool restarting, bool keeps_bots) {
    loaded_in_this_request_ = true;
    restart_time_ = 0;
    restart_flag_ ^= snapshot_flags::restarted;
    data = {};
    module_->reset();
    entity_tokens_ = Tokens(entity_text_);
    call(Command::init, time, options_.seed, restarting ? 1 : 0);
    if (!restarting) cvars.find("g_gametype")->modified = false;
    for (int frame = 0; frame < 3; ++frame) run_settling_frame();
    reconnect_clients(restarting, keeps_bots);
    run_settling_frame();
}

void Server::State::run_settling_frame() {
    call(Command::run_frame, time);
    time += 100;
}

// Applies sv_maxclients, but keeps enough slots for the connected clients.
void Server::State::resize_slots() {
    Cvar& wanted = cvars.declare("sv_maxclients", "8", 0);
    slots = std::clamp(wanted.integer, 1, most_clients);
    for (std::int32_t slot = slots; slot < most_clients; ++slot) {
        if (clients[slot].state != ClientState::free) slots = slot + 1;
    }
    if (slots != wanted.integer) cvars.force(wanted.name, std::to_string(slots));
    wanted.modified = false;
}

std::string Server::State::info_string(Cvar::Flag flag) {
    std::string remarks;
    std::string info = cvars.info_string(flag, remarks);
    print_at_a_cost(remarks);
    return info;
}

void Server::State::publish_info_strings(bool even_if_unchanged) {
    if (cvars.take_change(Cvar::systeminfo) || even_if_unchanged)
        set_configstring(1, info_string(Cvar::systeminfo));
    if (cvars.take_change(Cvar::serverinfo) || even_if_unchanged)
        set_configstring(0, info_string(Cvar::serverinfo));
}

void Server::State::publish_paks() {
    PakList loaded;
    if (cvars.integer("sv_pure") != 0) {
        loaded = loaded_paks(game_);
        if (loaded.checksums.empty()) print("WARNING: sv_pure set but no PK3 files loaded\n");
        // A pure server's clients must have the same modules.
        files.note_read("vm/cgame.qvm");
        files.note_read("vm/ui.qvm");
    }
    const PakList referenced = files.references.referenced_paks(cvars.text("com_basegame"));
    cvars.force("sv_paks", loaded.checksums.substr(0, longest_systeminfo));
    cvars.force("sv_pakNames", loaded.names.substr(0, longest_systeminfo));
    cvars.force("sv_referencedPaks", referenced.checksums.substr(0, longest_systeminfo));
    cvars.force("sv_referencedPakNames", referenced.names.substr(0, longest_systeminfo));
}

void Server::State::load_map(std::string_view name, MapOptions how) {
    require_outside_module("change the map");
    // All that can fail for a wrong name or a bad file comes first, so that the running map goes on.
    const FoundFile found = unwrap(files.search_path().find(fmt::format("maps/{}.bsp", name)));
    Warnings damage;
    const Blob file = unwrap(read_as_engine(found, &damage));
    for (const Warning& warning : damage) print(fmt::format("WARNING: {}\n", describe(warning)));
    Bsp bsp = unwrap(parse_bsp(file.bytes(), location(found)));
    CollisionMap map = unwrap(CollisionMap::create(bsp));
    if (!module_) {
        module_ = load_game_module(game_, options_, [this](std::int32_t number, const Arguments& arguments) {
            return system_call(number, arguments);
        });
    }

    cvars.declare("g_gametype", "0", 0);
    if (world_) call(Command::shutdown, 0);
    resize_slots();
    files.close_leaked();
    files.references = PakReferences(game_);
    files.references.note_opened(found);
    configstrings.fill({});
    if (options_.events.new_map) options_.events.new_map();
    time = 0;
    world_.emplace(std::move(map), bsp, data, host_work);
    entity_text_ = std::move(bsp.entity_text);
    cvars.force("sv_running", "1");
    cvars.force("nextmap", "map_restart 0");
    cvars.force("mapname", name);
    cvars.force("sv_mapChecksum", std::to_string(map_checksum(file.bytes())));
    start_module(false, how.keeps_bots);

    publish_paks();
    publish_info_strings(true);
    cvars.force("sv_cheats", how.cheats ? "1" : "0");
}

void Server::State::reload_map() {
    load_map(cvars.text("mapname"), {.cheats = cvars.integer("sv_cheats") != 0});
}

void Server::State::restart() {
    require_map();
    require_outside_module("restart the map");
    if (cvars.find("sv_maxclients")->modified || cvars.find("g_gametype")->modified) {
        print("variable change -- restarting.\n");
        reload_map();
        return;
    }
    // The configstrings, the portals and even the entities' places in the world stay as they are.
    call(Command::shutdown, 1);
    start_module(true);
}

void Server::State::run_frame() {
    require_map();
    if (restart_time_ != 0 && time >= restart_time_) {
        restart_time_ = 0;
        queue_commands("map_restart 0\n", false);
    }
    run_commands_of_frame();
    if (cvars.integer("sv_killserver") != 0) {
        kill("Server was killed");
        cvars.force("sv_killserver", "0");
    }
    if (!world_) return;
    if (cvars.integer("sv_fps") < 1) cvars.force("sv_fps", "10");
    if (time > latest_time) reload_map();
    publish_info_strings(false);
    for (std::int32_t slot = 0; slot < slots; ++slot) {
        if (clients[slot].state == ClientState::active && data.players.has(slot))
            data.players[slot].set(player::ping, 0);
    }
    time += frame_time();
    call(Command::run_frame, time);
}

void Server::State::shut_down() {
    require_outside_module("end the game");
    if (world_) call(Command::shutdown, 0);
    abandon_map();
}

void Server::State::kill(std::string_view reason) {
    require_outside_module("end the game");
    for (std::int32_t slot = 0; slot < slots; ++slot) {
        if (!has_client(slot)) continue;
        send(slot, fmt::format("print \"{}\n\"\n", reason));
        send(slot, fmt::format(R"(disconnect "{}")", reason));
    }
    std::string queued = std::exchange(queued_commands, {});
    std::string waiting = std::exchange(waiting_commands_, {});
    shut_down();
    queued_commands = std::move(queued);
    waiting_commands_ = std::move(waiting);
}

void Server::State::abandon_map() {
    module_failed_ = false;
    world_.reset();
    data = {};
    clients = {};
    queued_commands.clear();
    waiting_commands_.clear();
    cvars.force("sv_running", "0");
}

}  // namespace urtext::quake3
