#include "quake3/server/state.hpp"
#include "urtext/quake3/engine_services.hpp"

namespace urtext::quake3 {

static_assert(sizeof(UserCommand) == 24 && sizeof(ModuleTrace) == 56);

/// The same userinfo, cvars and file handles that the module's system calls reach.
class Server::Services final : public EngineServices {
public:
    explicit Services(State& state) : state_(state) {}

    Result<std::string> userinfo(std::int32_t slot) override {
        return guarded({}, [&] { return state_.client_for_module(slot).userinfo; });
    }

    Result<std::string> cvar(std::string_view name, std::size_t buffer_size) override {
        return state_.cvars.text(name).substr(0, std::max<std::size_t>(buffer_size, 1) - 1);
    }

    Result<void> set_cvar(std::string_view name, std::string_view value) override {
        return guarded({}, [&] { state_.cvars.force(name, value); });
    }

    Result<OpenedFile> open(std::string_view path, FileMode mode) override {
        return guarded(path, [&] { return state_.files.open(path, mode); });
    }

    Result<void> read(std::int32_t handle, std::span<std::uint8_t> buffer) override {
        return guarded({}, [&] { state_.files.read(handle, buffer); });
    }

    Result<void> write(std::int32_t handle, Bytes bytes) override {
        return guarded({}, [&] { state_.files.write(handle, bytes); });
    }

    Result<void> close(std::int32_t handle) override {
        state_.files.close(handle);
        return {};
    }

private:
    State& state_;
};

Server::Server(std::unique_ptr<State> state)
    : state_(std::move(state)), services_(std::make_unique<Services>(*state_)) {}
Server::Server(Server&& other) noexcept = default;
Server& Server::operator=(Server&& other) noexcept = default;
Server::~Server() = default;

Result<Server> Server::create(const SearchPath& game, ServerOptions options) {
    return guarded({}, [&] { return Server(std::make_unique<State>(game, std::move(options))); });
}

Result<void> Server::set_cvar(std::string_view name, std::string_view value) {
    return state_->request([&] { state_->set_cvar(name, value); });
}

Result<void> Server::console(std::string_view text) {
    return state_->request([&] { state_->run_commands(std::string(text)); });
}

Result<void> Server::load_map(std::string_view name) {
    return state_->request([&] { state_->load_map(name, {}); });
}

Result<void> Server::restart() {
    return state_->request([&] { state_->restart(); });
}

Result<void> Server::run_frame() {
    return state_->request([&] { state_->run_frame(); });
}

std::string Server::take_queued_commands() {
    return std::exchange(state_->queued_commands, {});
}

Result<void> Server::shut_down() {
    return state_->request([&] { state_->shut_down(); });
}

Result<std::optional<std::string>> Server::connect(std::int32_t slot, std::string_view userinfo) {
    return state_->request([&] { return state_->connect(slot, userinfo); });
}

Result<void> Server::input(std::int32_t slot, const UserCommand& command) {
    return state_->request([&] { state_->input(slot, command); });
}

Result<void> Server::set_userinfo(std::int32_t slot, std::string_view userinfo) {
    return state_->request([&] { state_->change_userinfo(slot, userinfo); });
}

Result<void> Server::client_command(std::int32_t slot, std::string_view text) {
    return state_->request([&] { state_->client_command(slot, text); });
}

Result<void> Server::drop(std::int32_t slot, std::string_view reason) {
    return state_->request([&] {
        state_->present_client(slot);
        state_->drop(slot, reason);
    });
}

Result<ProcedureResult> Server::call(std::int32_t procedure, std::span<const ProcedureArgument> arguments) {
    return state_->request([&] { return state_->call_procedure(procedure, arguments); });
}

Result<Server::Module> Server::module() & {
    return guarded({},
                   [&] { return Module{state_->running_vm().memory(), &state_->running_vm().symbols()}; });
}

Result<Blob> Server::file(std::string_view path) const {
    // A copy, since the module may cut the file short.
    return state_->files.search_path().read(path).map(
        [](const Blob& content) { return Blob({content.bytes().begin(), content.bytes().end()}); });
}

EngineServices& Server::services() & {
    return *services_;
}

std::int32_t Server::time() const {
    return state_->time;
}

std::int32_t Server::frame_time() const {
    return state_->frame_time();
}

std::int32_t Server::client_slots() const {
    return state_->slots;
}

Server::ClientState Server::client_state(std::int32_t slot) const {
    return state_->has_slot(slot) ? state_->clients[slot].state : ClientState::free;
}

std::string Server::userinfo(std::int32_t slot) const {
    return state_->has_slot(slot) ? state_->clients[slot].userinfo : "";
}

std::optional<std::string> Server::cvar(std::string_view name) const {
    const Cvar* cvar = state_->cvars.find(name);
    return cvar ? std::optional(cvar->text) : std::nullopt;
}

std::string Server::configstring(std::int32_t index) const {
    return index >= 0 && index < std::ssize(state_->configstrings) ? state_->configstrings[index] : "";
}

Result<Snapshot> Server::snapshot(std::int32_t slot) const {
    return guarded({}, [&] { return state_->snapshot(slot); });
}

Bytes Server::player_state(std::int32_t slot) const& {
    const SharedArray& players = state_->data.players;
    return client_state(slot) != ClientState::free && players.has(slot)
               ? players[slot].first(player::state_size)
               : Bytes{};
}

Bytes Server::linked_entity_state(std::int32_t number) const& {
    const SharedArray& entities = state_->data.entities;
    return entities.has(number) && entities[number][entity::linked] != 0
               ? entities[number].first(entity::state_size)
               : Bytes{};
}

std::int32_t Server::entity_count() const {
    return state_->data.entity_count;
}

}  // namespace urtext::quake3
