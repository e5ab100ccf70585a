// A scenario's lines, as docs/scenarios.md describes them.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "urtext/quake3/server.hpp"

namespace urtext::quake3::scenario {

// clang-format off
struct Set { std::string name, value; };
struct Map { std::string name; };
struct Restart {};
struct Frames { std::int32_t count; };
struct Console { std::string text; };
struct Queued { bool run; };
struct Join { std::int32_t count; };
struct Connect { std::int32_t slot; std::optional<std::string> userinfo; };
/// Without a key, `value` is the whole userinfo.
struct Userinfo { std::int32_t slot; std::optional<std::string> key; std::string value; };
/// Without `held`, the player returns to scripted (random) input.
struct Input { std::int32_t slot; std::optional<UserCommand> held; };
struct ClientCommand { std::int32_t slot; std::string text; };
/// Without a slot, all clients are dropped.
struct Drop { std::optional<std::int32_t> slot; std::string reason; };
struct ExpectCvar { std::string name, value; };
struct ExpectLog { std::string text; bool present; };
struct ExpectMessage { std::int32_t slot; std::string text; };
struct ExpectPosition { std::int32_t slot; Vec3 position; float tolerance; };
struct CallProcedure { std::string procedure; std::vector<std::string> arguments; };
/// Without an address, it is about the last call's result.
struct ExpectWord { std::optional<std::string> address; std::string value; };
struct ExpectFile { std::string name, text; bool present; };
// clang-format on

using Action = std::variant<Set, Map, Restart, Frames, Console, Queued, Join, Connect, Userinfo, Input,
                            ClientCommand, Drop, ExpectCvar, ExpectLog, ExpectMessage, ExpectPosition,
                            CallProcedure, ExpectWord, ExpectFile>;

struct Statement {
    std::uint64_t line;
    Action action;
};

std::vector<Statement> parse(std::string_view text);

}  // namespace urtext::quake3::scenario
