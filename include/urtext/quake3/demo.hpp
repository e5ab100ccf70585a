// Quake 3's demos, read and written as streams: memory does not grow with their length. docs/demos.md
// explains them. A reader or a writer is for one thread at a time. Times are in milliseconds, and text is
// bytes.
#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"
#include "urtext/quake3/snapshot.hpp"

namespace urtext::quake3 {

/// 68 for "duel.dm_68". A demo has no header, so nothing else tells. Empty unless it is one that Urtext
/// reads: 3, 48, 66 to 71, 73, 90 or 91.
std::optional<std::int32_t> demo_protocol_of(std::string_view name);

/// Whether it is one of those of Quake 3's later releases and OpenArena, which differ only in name.
constexpr bool is_common_protocol(std::int32_t protocol) {
    return protocol >= 66 && protocol <= 71;
}

/// What starts a map.
struct Gamestate {
    std::vector<std::string> configstrings = {};   ///< By index, at most 1024.
    std::vector<EntityState> baselines = {};       ///< By rising number. They only save bytes.
    std::optional<std::int32_t> client_slot = {};  ///< Who recorded. Protocols 3 and 48 do not say.
    std::int32_t checksum_feed = 0;
};

/// One record of a demo.
struct DemoMessage {
    std::uint64_t offset = 0;  ///< In the file.
    std::int32_t sequence = 0;
    /// Since the demo's first snapshot. Unlike the server's time, it runs on when the map changes.
    std::int32_t time = 0;
    const Gamestate* gamestate = nullptr;
    /// Without repeats. As in the client, each "%" is a dot, and so is a byte above 127 except in
    /// protocol 91.
    std::vector<std::string> commands = {};
    std::vector<std::int32_t> changed_configstrings = {};  ///< By those commands.
    const SnapshotView* snapshot = nullptr;
    std::uint8_t delta = 0;             ///< How many records back the snapshot's base lies, or 0.
    bool has_dropped_snapshot = false;  ///< It has one whose base the demo lacks.
};

struct DemoEnd {
    enum class Kind {
        marker,
        no_marker,  ///< The file ends after a whole record.
        cut,        ///< It ends within one.
        damaged,
    };

    Kind kind = Kind::marker;
    std::uint64_t offset = 0;  ///< Of the marker or of the bad record.
};

/// As `urtext info` prints it: "no-marker".
std::string_view name_of(DemoEnd::Kind kind);

class DemoReader {
public:
    /// Fills the start of `buffer` and gives the count, which is 0 only at the end.
    using Input = std::function<Result<std::size_t>(std::span<std::uint8_t> buffer)>;

    /// Fails only for a protocol that is not read. `name` is for messages.
    [[nodiscard]] static Result<DemoReader> open(Input input, std::int32_t protocol,
                                                 std::string_view name = {});
    [[nodiscard]] static Result<DemoReader> open(Blob file, std::int32_t protocol,
                                                 std::string_view name = {});

    DemoReader(DemoReader&& other) noexcept;
    DemoReader& operator=(DemoReader&& other) noexcept;
    ~DemoReader();

    /// The message and all that it points to last until the next call. Null at the end, or at the first fault
    /// in the file: that is no error, and its record has no effect. Only the input can fail.
    [[nodiscard]] Result<const DemoMessage*> next() &;

    std::int32_t protocol() const;
    const std::string& name() const&;
    /// The latest, which is empty before the first.
    const Gamestate& gamestate() const&;
    /// All 1024, as the commands so far have changed them.
    std::span<const std::string> configstrings() const&;
    /// Empty until next() has given null.
    std::optional<DemoEnd> end() const;
    /// Why it ended early, and the first record that the game's client would refuse.
    const Warnings& warnings() const&;

private:
    class State;
    explicit DemoReader(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// Takes the next bytes of a file. Its error ends the work.
using DemoOutput = std::function<Result<void>(Bytes bytes)>;

/// Values are cut to the widths that the protocol gives them, and -0 becomes 0. What does not fit into a
/// message is a `limit`, and what breaks a rule of snapshot.hpp an `invalid_argument`.
class DemoWriter {
public:
    [[nodiscard]] static Result<DemoWriter> create(DemoOutput output, std::int32_t protocol);

    DemoWriter(DemoWriter&& other) noexcept;
    DemoWriter& operator=(DemoWriter&& other) noexcept;
    ~DemoWriter();

    [[nodiscard]] Result<void> write(const Gamestate& gamestate);
    /// A command has at most 1023 bytes. The client keeps only the last 64 before a snapshot. That may be
    /// null.
    [[nodiscard]] Result<void> write(std::span<const std::string> commands, const Snapshot* snapshot);
    /// Writes the end marker.
    [[nodiscard]] Result<void> finish();

private:
    class State;
    explicit DemoWriter(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// Both ends count, in the time of DemoMessage.
struct DemoPart {
    std::int32_t from = 0, to = std::numeric_limits<std::int32_t>::max();
};

/// Writes that part as a demo of its own, and gives how many snapshots it has. `reader` must be at its start.
/// A part without a snapshot is an `invalid_argument`.
[[nodiscard]] Result<std::uint64_t> cut_demo(DemoReader& reader, const DemoPart& part, DemoOutput output);

}  // namespace urtext::quake3
