// Saving and loading a position: the module's checks and requests, in its order.
#include "core/failure.hpp"
#include "core/reader.hpp"
#include "quake3/urt/position_text.hpp"

namespace urtext::quake3::urt {
namespace {

constexpr std::int32_t jump_mode = 9;

// The player's GUID, or empty if positions are not kept. The lookup comes before most of the checks, so it
// flips InfoLookup's selector even if they fail.
std::optional<std::string> guid_of(EngineServices& engine, ModuleState& module, std::int32_t slot) {
    if (module.game_type != jump_mode) return std::nullopt;
    const std::string userinfo = unwrap(engine.userinfo(slot));
    const std::string guid = unwrap(module.lookup.find(userinfo.c_str(), "cl_guid")).value;
    return module.persistent_positions >= 1 && !guid.empty() ? std::optional(guid) : std::nullopt;
}

// The GUID goes in unchecked; it is the engine that refuses a path with "..".
std::string path_for(EngineServices& engine, const std::string& guid) {
    constexpr std::size_t map_name_size = 64;
    return fmt::format("positions/{}/{}.pos", unwrap(engine.cvar("mapname", map_name_size)), guid);
}

// Runs `work` on a copy of the module's state, which is kept only if it succeeds.
Result<bool> all_or_nothing(ModuleState& module, const auto& work) {
    ModuleState changed = module;
    Result<bool> result = guarded({}, [&] { return work(changed); });
    if (result) module = changed;
    return result;
}

}  // namespace

Result<bool> save_position(EngineServices& engine, ModuleState& module, std::int32_t slot,
                           const Client& client) {
    return all_or_nothing(module, [&](ModuleState& state) {
        const std::optional<std::string> guid = guid_of(engine, state, slot);
        const Position& position = client.position;
        if (!guid || (position[0] == 0 && position[1] == 0 && position[2] == 0)) return false;

        // Formatted before the open, which would empty the file, in case a value is unsupported.
        const std::string text =
            numbers_text(position) + '\n' + client.name.substr(0, client.name.find('\0'));
        const std::int32_t handle = unwrap(engine.open(path_for(engine, *guid), FileMode::write)).handle;
        if (handle == 0) return false;
        const Result<void> written = engine.write(handle, as_bytes(text));
        unwrap(engine.close(handle));
        unwrap(written);
        return true;
    });
}

Result<bool> load_position(EngineServices& engine, ModuleState& module, std::int32_t slot, Client& client) {
    return all_or_nothing(module, [&](ModuleState& state) {
        const std::optional<std::string> guid = guid_of(engine, state, slot);
        if (!guid) return false;
        const std::string path = path_for(engine, *guid);
        const OpenedFile file = unwrap(engine.open(path, FileMode::read));
        if (file.handle == 0 || !is_readable_length(file.result))
            return false;  // The module leaks the handle here.

        std::vector<std::uint8_t> content(file.result);
        const Result<void> read = engine.read(file.handle, content);
        unwrap(engine.close(file.handle));
        unwrap(read);
        const std::optional<Position> position =
            unwrap(guarded(path, [&] { return position_from(scan_position(as_text(content))); }));
        if (position) client.position = *position;
        return position.has_value();
    });
}

Result<Client> client_from_record(Bytes record) {
    return guarded({}, [&] {
        const Reader reader(record);
        const std::string_view name = as_text(reader.from(504, "the name").take(36, "name"));
        return Client{std::string(name.substr(0, name.find('\0'))),
                      reader.from(3716, "the position").read<Position>("position"),
                      {reader.from(3096, "the session").read<std::int32_t>("session")}};
    });
}

}  // namespace urtext::quake3::urt
