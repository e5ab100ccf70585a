// A demo's records, from a stream.
#include "core/failure.hpp"
#include "platform/platform.hpp"
#include "quake3/demo/configstrings.hpp"
#include "quake3/demo/decoder.hpp"

namespace urtext::quake3 {
namespace demo {

constexpr std::size_t header_size = 8;
constexpr std::int32_t longest_record = 32768;

/// The part of the input that is in memory, with room to read past it.
class InputWindow {
public:
    explicit InputWindow(DemoReader::Input input) : input_(std::move(input)) {}

    /// Fewer only at the end. They last until the next call.
    Bytes peek(std::size_t count) {
        if (end_ - start_ < count) refill(count);
        return {buffer_.data() + start_, std::min(count, end_ - start_)};
    }

    void skip(std::size_t count) {
        start_ += count;
        offset_ += count;
    }

    std::uint64_t offset() const { return offset_; }

private:
    static constexpr std::size_t capacity = 2 * (header_size + longest_record);

    void refill(std::size_t count) {
        std::memmove(buffer_.data(), buffer_.data() + start_, end_ - start_);
        end_ -= std::exchange(start_, 0);
        for (std::size_t added = 1; added > 0 && end_ < count; end_ += added) {
            added = unwrap(input_(std::span(buffer_).subspan(end_, capacity - end_)));
            if (added > capacity - end_)
                fail(ErrorCode::invalid_argument, {}, "the input gave more than it was asked for");
        }
    }

    DemoReader::Input input_;
    std::vector<std::uint8_t> buffer_ = std::vector<std::uint8_t>(capacity + Decoder::slack);
    std::size_t start_ = 0, end_ = 0;
    std::uint64_t offset_ = 0;
};

/// Joins the server's times, which start anew with each map, into one.
class Clock {
public:
    std::int32_t time_of(const DemoMessage& message) {
        constexpr std::int64_t between_maps = 50;
        if (message.gamestate != nullptr && std::exchange(server_time_, std::nullopt)) time_ += between_maps;
        if (message.snapshot != nullptr) {
            const std::int64_t now = message.snapshot->server_time;
            time_ += std::max<std::int64_t>(now - server_time_.value_or(now), 0);
            server_time_ = now;
        }
        time_ = std::min<std::int64_t>(time_, INT32_MAX);
        return static_cast<std::int32_t>(time_);
    }

private:
    std::int64_t time_ = 0;
    std::optional<std::int64_t> server_time_;
};

}  // namespace demo

class DemoReader::State {
public:
    State(Input input, std::int32_t number, std::string_view own_name)
        : protocol(demo::protocol_numbered(number)),
          name(own_name),
          decoder(protocol),
          window_(std::move(input)) {}

    const DemoMessage* next() {
        using enum DemoEnd::Kind;
        if (end) return nullptr;
        message_.offset = window_.offset();
        const Bytes header = window_.peek(demo::header_size);
        if (header.size() < demo::header_size) return stop(header.empty() ? no_marker : cut);
        message_.sequence = load_unaligned<std::int32_t>(header.data());
        const auto length = load_unaligned<std::int32_t>(&header[4]);
        if (length == -1) return stop(marker);
        if (length < 0 || length > demo::longest_record)
            return stop(damaged,
                        fmt::format("found the length {}, expected 0 to {}", length, demo::longest_record));
        const Bytes bytes = window_.peek(demo::header_size + length).subspan(demo::header_size);
        if (std::ssize(bytes) < length) return stop(cut);
        try {
            take(bytes, decoder.decode(bytes, message_));
        } catch (const Failure& fault) {
            return stop(damaged, fault.what());
        }
        window_.skip(demo::header_size + length);
        return &message_;
    }

    const demo::Protocol& protocol;
    const std::string name;
    demo::Decoder decoder;
    demo::Configstrings configstrings;
    std::optional<DemoEnd> end;
    Warnings warnings;

private:
    void take(Bytes bytes, const demo::Decoder::Extras& extras) {
        if (message_.gamestate != nullptr) configstrings.texts = message_.gamestate->configstrings;
        message_.changed_configstrings.clear();
        for (const std::string& command :
             std::span(message_.commands).subspan(extras.commands_before_gamestate)) {
            if (const auto index = configstrings.apply(command))
                message_.changed_configstrings.push_back(*index);
        }
        message_.time = clock_.time_of(message_);
        if (!warnings.empty()) return;
        if (extras.lacks_spare_byte)
            warn(Code::refused_demo,
                 "this record lacks the spare byte that follows a last full one, so the game's client stops "
                 "here");
        else if (bytes.size() > protocol.longest_message())
            warn(Code::refused_demo,
                 fmt::format("this record has {} bytes, and the game's client stops past {}", bytes.size(),
                             protocol.longest_message()));
    }

    void warn(Code code, std::string text) {
        warnings.push_back({Place{name, message_.offset}, std::move(text), code});
    }

    const DemoMessage* stop(DemoEnd::Kind kind, std::string_view fault = {}) {
        end = {kind, message_.offset};
        if (kind == DemoEnd::Kind::cut)
            warn(Code::cut_demo, "the demo ends within this record; all before it was read");
        else if (kind == DemoEnd::Kind::damaged)
            warn(Code::refused_demo,
                 fmt::format("this record is damaged: {}; all before it was read", fault));
        else if (decoder.gamestate().configstrings.empty())
            warn(Code::refused_demo, "the demo has no gamestate");
        return nullptr;
    }

    demo::InputWindow window_;
    demo::Clock clock_;
    DemoMessage message_;
};

std::string_view name_of(DemoEnd::Kind kind) {
    return std::array{"marker", "no-marker", "cut", "damaged"}.at(static_cast<std::size_t>(kind));
}

DemoReader::DemoReader(std::unique_ptr<State> state) : state_(std::move(state)) {}
DemoReader::DemoReader(DemoReader&& other) noexcept = default;
DemoReader& DemoReader::operator=(DemoReader&& other) noexcept = default;
DemoReader::~DemoReader() = default;

Result<DemoReader> DemoReader::open(Input input, std::int32_t protocol, std::string_view name) {
    return guarded(name,
                   [&] { return DemoReader(std::make_unique<State>(std::move(input), protocol, name)); });
}

Result<DemoReader> DemoReader::open(Blob file, std::int32_t protocol, std::string_view name) {
    constexpr std::size_t most_held = std::size_t{1} << 20;
    return guarded(name, [&] {
        auto copy = [file = std::move(file), position = std::size_t{0}, released = std::size_t{0}](
                        std::span<std::uint8_t> buffer) mutable -> Result<std::size_t> {
            const std::size_t count = std::min(buffer.size(), file.size() - position);
            std::ranges::copy(file.bytes().subspan(position, count), buffer.begin());
            position += count;
            if (position - released >= most_held)
                platform::release_mapped(
                    file.owner(), file.bytes().first(position).subspan(std::exchange(released, position)));
            return count;
        };
        return unwrap(open(std::move(copy), protocol, name));
    });
}

Result<const DemoMessage*> DemoReader::next() & {
    return guarded(state_->name, [&] { return state_->next(); });
}

std::int32_t DemoReader::protocol() const {
    return state_->protocol.number;
}

const std::string& DemoReader::name() const& {
    return state_->name;
}

const Gamestate& DemoReader::gamestate() const& {
    return state_->decoder.gamestate();
}

std::span<const std::string> DemoReader::configstrings() const& {
    return state_->configstrings.texts;
}

std::optional<DemoEnd> DemoReader::end() const {
    return state_->end;
}

const Warnings& DemoReader::warnings() const& {
    return state_->warnings;
}

}  // namespace urtext::quake3
