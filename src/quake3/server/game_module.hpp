#pragma once

#include <functional>
#include <initializer_list>
#include <memory>

#include "quake3/calls/arguments.hpp"
#include "urtext/quake3/server.hpp"

namespace urtext::quake3 {

enum class Command : std::int32_t {
    init,
    shutdown,
    client_connect,
    client_begin,
    userinfo_changed,
    client_disconnect,
    client_command,
    client_think,
    run_frame,
    console_command,
};

/// Throws a Failure to end the module's call.
using CallHandler = std::function<Word(std::int32_t number, const Arguments& arguments)>;

/// A QVM or a native library.
class GameModule {
public:
    virtual ~GameModule() = default;

    /// Throws a Failure if the module fails.
    virtual Word call(Command command, std::int32_t a, std::int32_t b, std::int32_t c) = 0;
    /// What the latest call has used of the budget; 0 if there is none.
    virtual std::int64_t spent() const = 0;
    /// Restores the module's initial state. Pointers into it are then stale.
    virtual void reset() = 0;
    virtual ModuleMemory memory() = 0;
    /// Null for a native library.
    virtual Vm* vm() { return nullptr; }
};

std::unique_ptr<GameModule> load_game_module(const SearchPath& game, const ServerOptions& options,
                                             CallHandler handler);
std::unique_ptr<GameModule> load_native_module(Bytes library, std::string name, CallHandler handler);

}  // namespace urtext::quake3
