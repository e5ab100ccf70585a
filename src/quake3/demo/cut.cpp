#include "core/failure.hpp"
#include "quake3/demo/configstrings.hpp"
#include "urtext/quake3/demo.hpp"

namespace urtext::quake3 {
namespace {

/// The pieces of a configstring whose last piece is yet to come. A part that starts now needs them.
void keep_unfinished(std::vector<std::string>& pieces, std::span<const std::string> commands) {
    constexpr std::size_t most_pieces = 16;
    for (const std::string& command : commands) {
        if (command.starts_with("bcs0 ") || command.starts_with("bcs2 ")) pieces.clear();
        if (demo::is_leading_piece(command) && pieces.size() < most_pieces) pieces.push_back(command);
    }
}

Gamestate current_gamestate(const DemoReader& reader) {
    Gamestate now = reader.gamestate();
    now.configstrings.assign(reader.configstrings().begin(), reader.configstrings().end());
    return now;
}

void copy_content(const DemoMessage& message, DemoWriter& writer) {
    const auto commands =
        std::span(message.commands).first(message.gamestate != nullptr ? 0 : message.commands.size());
    if (message.snapshot != nullptr) {
        const Snapshot snapshot = copy_of(*message.snapshot);
        unwrap(writer.write(commands, &snapshot));
    } else if (!commands.empty()) {
        unwrap(writer.write(commands, nullptr));
    }
}

}  // namespace

Result<std::uint64_t> cut_demo(DemoReader& reader, const DemoPart& part, DemoOutput output) {
    return guarded(reader.name(), [&] {
        DemoWriter writer = unwrap(DemoWriter::create(std::move(output), reader.protocol()));
        std::vector<std::string> pieces;
        std::uint64_t snapshots = 0;
        std::int32_t time = 0;
        bool has_begun = false;
        while (const DemoMessage* const message = unwrap(reader.next())) {
            time = message->time;
            if (time > part.to) break;
            if (time < part.from || reader.gamestate().configstrings.empty()) {
                keep_unfinished(pieces, message->commands);
                continue;
            }
            // The commands of a gamestate's own message go before it, since it has taken them in.
            const bool is_gamestate = message->gamestate != nullptr;
            if (has_begun && is_gamestate && !message->commands.empty())
                unwrap(writer.write(message->commands, nullptr));
            if (!has_begun || is_gamestate) unwrap(writer.write(current_gamestate(reader)));
            if (!std::exchange(has_begun, true) && !is_gamestate && !pieces.empty())
                unwrap(writer.write(pieces, nullptr));
            copy_content(*message, writer);
            snapshots += message->snapshot != nullptr ? 1 : 0;
        }
        if (snapshots == 0)
            fail(ErrorCode::invalid_argument, {}, "that part has no snapshot{}",
                 reader.end() ? fmt::format(": the demo ends after {} s", time / 1000.0) : "");
        unwrap(writer.finish());
        return snapshots;
    });
}

}  // namespace urtext::quake3
