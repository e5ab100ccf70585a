#pragma once

#include "quake3/server/state.hpp"
#include "urtext/quake3/engine_services.hpp"

namespace urtext::quake3 {

/// The same userinfo, cvars and file handles that the module's system calls reach.
class Server::Services final : public EngineServices {
public:
    explicit Services(State& state) : state_(state) {}

    Result<std::string> userinfo(std::int32_t slot) override {
        return guarded({}, [&] { return state_.client_for_module(slot).userinfo; });
    }

    Result<std::string> cvar(std::string_view name, std::size_t buffer_size) override {
        return state_.cvars.text(name).substr(0, buffer_size - 1);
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
        return guarded({}, [&] { state_.write_file(handle, bytes); });
    }

    Result<void> close(std::int32_t handle) override {
        state_.files.close(handle);
        return {};
    }

private:
    State& state_;
};

}  // namespace urtext::quake3
