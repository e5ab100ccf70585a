// A demo's records, to a stream.
#include "core/writer.hpp"

#include "core/failure.hpp"
#include "quake3/demo/encoder.hpp"

namespace urtext::quake3 {

class DemoWriter::State {
public:
    State(DemoOutput output, std::int32_t protocol)
        : output_(std::move(output)), protocol_(demo::protocol_numbered(protocol)) {}

    void write(Gamestate gamestate) {
        demo::Encoder message(protocol_);
        message.add_gamestate(gamestate, last_command_);
        if (!fits(message) && !gamestate.baselines.empty()) {
            gamestate.baselines.clear();
            return write(std::move(gamestate));
        }
        send(std::move(message), "the gamestate");
        baselines_ = std::move(gamestate.baselines);
        base_sequence_.reset();
    }

    void write(std::span<const std::string> commands, const Snapshot* snapshot) {
        if (sequence_ == 0) fail(ErrorCode::invalid_argument, {}, "a demo starts with a gamestate");
        demo::Encoder message(protocol_);
        for (std::int32_t number = last_command_; const std::string& command : commands)
            message.add_command(++number, command);
        if (snapshot != nullptr) add_snapshot(message, *snapshot);
        if (!fits(message) && commands.size() > (snapshot != nullptr ? 0U : 1U)) {
            const std::size_t half = (commands.size() + 1) / 2;
            write(commands.first(half), nullptr);
            return write(commands.subspan(half), snapshot);
        }
        send(std::move(message), "a snapshot");
        last_command_ += static_cast<std::int32_t>(commands.size());
        if (snapshot == nullptr) return;
        base_ = *snapshot;
        base_sequence_ = sequence_;
    }

    void send(std::int32_t sequence, std::int32_t length, Bytes message) const {
        Writer record;
        record.write(sequence, length, message);
        unwrap(output_(record.bytes()));
    }

private:
    bool fits(const demo::Encoder& message) const { return message.size() <= protocol_.longest_message(); }

    void add_snapshot(demo::Encoder& message, const Snapshot& snapshot) const {
        const std::int32_t distance = base_sequence_ ? sequence_ + 1 - *base_sequence_ : demo::kept_snapshots;
        if (distance >= demo::kept_snapshots)
            return message.add_snapshot(snapshot, Snapshot(), 0, baselines_);
        message.add_snapshot(snapshot, base_, static_cast<std::uint8_t>(distance), baselines_);
    }

    void send(demo::Encoder message, std::string_view content) {
        const std::vector<std::uint8_t> bytes = std::move(message).finish();
        if (bytes.size() > protocol_.longest_message())
            fail(ErrorCode::limit, {}, "{} takes {} bytes, and the game's client stops past {}", content,
                 bytes.size(), protocol_.longest_message());
        send(++sequence_, static_cast<std::int32_t>(bytes.size()), bytes);
    }

    DemoOutput output_;
    const demo::Protocol& protocol_;
    std::int32_t sequence_ = 0, last_command_ = 0;
    std::vector<EntityState> baselines_;
    Snapshot base_;
    std::optional<std::int32_t> base_sequence_;
};

DemoWriter::DemoWriter(std::unique_ptr<State> state) : state_(std::move(state)) {}
DemoWriter::DemoWriter(DemoWriter&& other) noexcept = default;
DemoWriter& DemoWriter::operator=(DemoWriter&& other) noexcept = default;
DemoWriter::~DemoWriter() = default;

Result<DemoWriter> DemoWriter::create(DemoOutput output, std::int32_t protocol) {
    return guarded({}, [&] { return DemoWriter(std::make_unique<State>(std::move(output), protocol)); });
}

Result<void> DemoWriter::write(const Gamestate& gamestate) {
    return guarded({}, [&] { state_->write(gamestate); });
}

Result<void> DemoWriter::write(std::span<const std::string> commands, const Snapshot* snapshot) {
    return guarded({}, [&] { state_->write(commands, snapshot); });
}

Result<void> DemoWriter::finish() {
    return guarded({}, [&] { state_->send(-1, -1, {}); });
}

}  // namespace urtext::quake3
