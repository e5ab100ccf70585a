#pragma once

#include <bit>
#include <functional>
#include <variant>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/bsp_builder.hpp"
#include "support/folders.hpp"
#include "support/modules.hpp"
#include "urtext/quake3/pk3.hpp"
#include "urtext/quake3/server.hpp"

namespace urtext::testing {

/// A server on a small map, with a module that makes just the system calls that a test lists.
class Puppet {
public:
    static constexpr std::int32_t entity_size = 600;
    /// The module's memory from here on is free for a test's buffers.
    static constexpr std::int32_t buffer = 0x8000;

    using Argument = std::variant<std::int32_t, float, std::string, std::vector<float>>;

    static constexpr std::int32_t entity(std::int32_t number) { return 0x10000 + number * entity_size; }

    Puppet() { call("LocateGameData", {entity(0), 64, entity_size, 0xb0000, 468}); }

    /// Adds a system call to what the module does at `command`, by default at init.
    void call(std::string_view name, const std::vector<Argument>& arguments, int command = 0) {
        call(quake3::system_call_number(name).value(), arguments, command);
    }

    void call(std::int32_t number, const std::vector<Argument>& arguments, int command = 0) {
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            code_[command] += fmt::format(
                "CONST {}; ARG {}\n",
                std::visit([&](const auto& value) { return operand(value); }, arguments[i]), 8 + 4 * i);
        }
        code_[command] += fmt::format("CONST {}; CALL; POP\n", -1 - number);
    }

    /// Ends init in an endless loop of the calls that `add_calls` lists.
    void forever(const std::function<void()>& add_calls) {
        code_[0] += "again:\n";
        add_calls();
        code_[0] += "CONST again; JUMP\n";
    }

    /// Stores words from `address` on.
    void store(std::int32_t address, const std::vector<Argument>& words, int command = 0) {
        for (const Argument& word : words) {
            code_[command] +=
                fmt::format("CONST {}; CONST {}; STORE4\n", address,
                            std::visit([&](const auto& value) { return operand(value); }, word));
            address += 4;
        }
    }

    /// Links a solid cube, 16 units wide.
    void link_cube(std::int32_t number, const Vec3& origin, std::int32_t owner = 1023) {
        store(entity(number), {number});
        store(entity(number) + 436, {-8.0f, -8.0f, -8.0f, 8.0f, 8.0f, 8.0f, quake3::contents::body});
        store(entity(number) + 488, {origin[0], origin[1], origin[2], 0, 0, 0, owner});
        call("LinkEntity", {entity(number)});
    }

    /// Has a word of memory appear in `calls`, as "DebugPolygonDelete(word) = 0".
    void show(std::int32_t address) {
        code_[0] += fmt::format("CONST {}; LOAD4; ARG 8; CONST -41; CALL; POP\n", address);
    }

    /// The module starts every call from the server by showing its command and first three arguments.
    std::string module() const {
        std::string text =
            "ENTER 48\nLOCAL 8; LOCAL 56; BLOCK_COPY 16; CONST -40; CALL; POP\nLOCAL 8; LOCAL 68; BLOCK_COPY "
            "4; CONST -41; CALL; POP\n";
        for (const auto& [command, code] : code_)
            text += fmt::format("LOCAL 56; LOAD4; CONST {0}; NE after{0}\n{1}after{0}:\n", command, code);
        return assembled(
            fmt::format("{}CONST 0; LEAVE 48\n.data\n.word 0\n{}\n.bss\n.space 0xc0000", text, data_));
    }

    /// Makes the server and loads the map "t". Gives the error, if there is one.
    std::string start(quake3::VmKind kind = quake3::VmKind::jit) {
        folder.write("game/maps/t.bsp", map.file());
        folder.write("game/vm/qagame.qvm", module());
        quake3::ServerOptions options{.home = folder / "home", .vm = {kind, budget}};
        options.events.printed = [this](std::string_view text) { console += text; };
        options.events.system_call = [this](std::int32_t /*time*/, const quake3::SystemCall& made) {
            note(made);
        };
        server.emplace(
            value_of(quake3::Server::create(value_of(quake3::mount(std::array{folder / "game"})), options)));
        const Result<void> loaded = server->load_map("t");
        return loaded ? "" : error_of(loaded);
    }

    ScratchFolder folder;
    BspBuilder map = sample_map();
    std::int64_t budget = quake3::VmOptions{}.budget;
    std::optional<quake3::Server> server;
    std::string console;
    std::vector<std::string> events;  ///< The server's calls: "command a b c".
    std::vector<std::string> calls;   ///< The module's, but for LocateGameData and LinkEntity.

private:
    static std::string operand(std::int32_t value) { return std::to_string(value); }
    static std::string operand(float value) { return operand(std::bit_cast<std::int32_t>(value)); }
    std::string operand(const std::string& text) {
        std::vector<int> bytes(text.begin(), text.end());
        return add_data(fmt::format(".byte {} 0", fmt::join(bytes, " ")));
    }
    std::string operand(const std::vector<float>& floats) {
        std::string words = ".word";
        for (const float value : floats) words += ' ' + operand(value);
        return add_data(words);
    }
    std::string add_data(const std::string& directive) {
        const std::string label = fmt::format("d{}", data_.size());
        data_ += fmt::format("{}: {}\n", label, directive);
        return label;
    }

    void note(const quake3::SystemCall& made) {
        if (made.name == "DebugPolygonCreate") {
            events.push_back(fmt::format("{} {} {}", value_text(made.arguments[0]),
                                         value_text(made.arguments[1]), value_text(made.arguments[2])));
            awaits_last_argument_ = true;
        } else if (std::exchange(awaits_last_argument_, false)) {
            events.back() += ' ' + value_text(made.arguments[0]);
        } else if (made.name != "LocateGameData" && made.name != "LinkEntity") {
            calls.push_back(describe(made));
        }
    }

    std::map<int, std::string> code_;
    std::string data_;
    bool awaits_last_argument_ = false;
};

}  // namespace urtext::testing
