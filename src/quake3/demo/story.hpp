#pragma once

#include <map>

#include "quake3/demo/protocol.hpp"
#include "urtext/quake3/demo.hpp"
#include "urtext/report/record.hpp"

namespace urtext::quake3::demo {

template <class T>
Value or_null(const std::optional<T>& value) {
    return value ? Value(*value) : Value();
}

/// Who played, what was said and who killed whom. The engine knows nothing of these, so they are gathered
/// only for mods that are known to send them as the stock game does.
class Story {
public:
    explicit Story(const DemoReader& reader)
        : reader_(reader), protocol_(protocol_numbered(reader.protocol())) {}

    void add(const DemoMessage& message);
    /// None unless a map was of such a mod.
    Record fields() &&;

private:
    void start_map();
    void add_player(std::int32_t slot);
    void add_chat(const DemoMessage& message, const std::string& command);
    void add_kill(const DemoMessage& message, const EntityState& event);
    std::optional<std::string> name_in(std::int32_t slot) const;
    bool has_room(const List& list);

    const DemoReader& reader_;
    const Protocol& protocol_;
    std::optional<std::string_view> later_causes_;  ///< Empty while the mod is not known.
    bool has_known_map_ = false, is_shortened_ = false;
    std::map<std::pair<std::int32_t, std::string>, std::size_t> places_;  ///< In players_, by slot and name.
    std::map<std::int32_t, std::int32_t> obituaries_;  ///< When each entity was last seen as one.
    List players_, chat_, kills_;
};

}  // namespace urtext::quake3::demo
