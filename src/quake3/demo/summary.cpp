#include "core/failure.hpp"
#include "quake3/demo/canonical.hpp"
#include "quake3/demo/configstrings.hpp"
#include "quake3/demo/story.hpp"
#include "urtext/quake3/demo_tables.hpp"

namespace urtext::quake3 {
namespace {

using demo::or_null;

std::uint32_t with_text(std::uint32_t crc, const std::string& text) {
    return crc32(as_bytes({text.c_str(), text.size() + 1}), crc);
}

std::string hex(std::uint32_t crc) {
    return fmt::format("{:08x}", crc);
}

class Figures {
public:
    explicit Figures(const demo::Protocol& protocol)
        : baseline_crc_(protocol), player_crc_(protocol), entity_crc_(protocol) {}

    void add(const DemoMessage& message) {
        ++messages_;
        duration_ = message.time;
        commands_ += message.commands.size();
        for (const std::string& command : message.commands) command_crc_ = with_text(command_crc_, command);
        if (message.gamestate != nullptr) add(*message.gamestate);
        if (message.snapshot != nullptr) add(*message.snapshot);
        if (message.has_dropped_snapshot) ++dropped_;
    }

    Record fields(const DemoReader& reader) const {
        return {{"protocol", reader.protocol()},
                {"map", map_},
                {"mod", mod_},
                {"client_slot", client_slot_},
                {"duration", duration_},
                {"ending", name_of(reader.end()->kind)},
                {"bytes_read", reader.end()->offset},
                {"messages", messages_},
                {"gamestates", gamestates_},
                {"commands", commands_},
                {"snapshots", snapshots_},
                {"dropped_snapshots", dropped_},
                {"entity_states", entity_states_},
                {"most_entities", most_entities_},
                {"first_server_time", or_null(first_time_)},
                {"last_server_time", or_null(last_time_)},
                {"configstring_crc", hex(configstring_crc_)},
                {"baseline_crc", hex(baseline_crc_.value)},
                {"command_crc", hex(command_crc_)},
                {"player_crc", hex(player_crc_.value)},
                {"entity_crc", hex(entity_crc_.value)}};
    }

private:
    void add(const Gamestate& gamestate) {
        if (gamestates_++ == 0) {
            map_ = or_null(demo::server_setting(gamestate.configstrings, "mapname"));
            mod_ = or_null(demo::server_setting(gamestate.configstrings, "gamename"));
            client_slot_ = or_null(gamestate.client_slot);
        }
        for (std::uint32_t index = 0; index < gamestate.configstrings.size(); ++index) {
            if (gamestate.configstrings[index].empty()) continue;
            configstring_crc_ =
                with_text(crc32(std::bit_cast<std::array<std::uint8_t, 4>>(index), configstring_crc_),
                          gamestate.configstrings[index]);
        }
        for (const EntityState& baseline : gamestate.baselines) baseline_crc_.add(baseline);
    }

    void add(const SnapshotView& snapshot) {
        ++snapshots_;
        last_time_ = snapshot.server_time;
        if (!first_time_) first_time_ = last_time_;
        entity_states_ += snapshot.entities.size();
        most_entities_ = std::max(most_entities_, snapshot.entities.size());
        player_crc_.add(snapshot.player);
        for (const EntityState* entity : snapshot.entities) entity_crc_.add(*entity);
    }

    Value map_, mod_, client_slot_;
    std::uint64_t messages_ = 0, gamestates_ = 0, commands_ = 0, snapshots_ = 0, dropped_ = 0,
                  entity_states_ = 0;
    std::size_t most_entities_ = 0;
    std::int32_t duration_ = 0;
    std::optional<std::int32_t> first_time_, last_time_;
    std::uint32_t configstring_crc_ = 0, command_crc_ = 0;
    demo::StateCrc baseline_crc_, player_crc_, entity_crc_;
};

}  // namespace

Result<Record> summarise_demo(DemoReader& reader) {
    return guarded(reader.name(), [&] {
        Figures figures(demo::protocol_numbered(reader.protocol()));
        demo::Story story(reader);
        while (const DemoMessage* const message = unwrap(reader.next())) {
            figures.add(*message);
            story.add(*message);
        }
        Record fields = figures.fields(reader);
        std::ranges::move(std::move(story).fields(), std::back_inserter(fields));
        return fields;
    });
}

}  // namespace urtext::quake3
