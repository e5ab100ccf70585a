// The session and the ignore list, which cvars carry over a restart or a map change.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/failure.hpp"
#include "quake3/urt/choices.hpp"
#include "urtext/quake3/urt/persistence.hpp"

namespace urtext::quake3::urt {
namespace {

std::string session_cvar(std::int32_t slot) {
    return fmt::format("session{}", slot);
}

std::string ignore_cvar(std::int32_t slot) {
    return fmt::format("sessIgnore{}", slot);
}

// The scan's result is ignored, so what it does not reach keeps the client's old value or the stack's.
void restore_integers(const Scan& scanned, const SessionInputs& inputs, Client& client) {
    for (std::size_t i = 0; i < client.session.size(); ++i) {
        const bool is_boolean = i >= choices::first_session_boolean;
        std::int32_t value =
            is_boolean ? inputs.stack_words[i - choices::first_session_boolean] : client.session[i];
        if (i < scanned.stored.size()) value = std::get<std::int32_t>(scanned.stored[i]);
        client.session[i] = is_boolean ? static_cast<std::int32_t>(value > 0) : value;
    }
    if (!inputs.team_classified || inputs.team_flag != 1) client.session.back() = 0;
}

// The table is not cleared first, and a piece that is no number marks slot 0.
void restore_ignore_list(std::string_view list, Client& client) {
    list = list.substr(0, list.find('\0'));
    while (true) {
        const std::string_view piece = list.substr(0, list.find(','));
        const bool last = piece.size() == list.size();
        if (last && piece.empty() && !choices::empty_last_piece_marks_slot_0) return;
        if (const std::int32_t slot = text_to_int(piece); slot >= 0 && slot < std::ssize(client.ignored))
            client.ignored[slot] = 1;
        if (last) return;
        list.remove_prefix(piece.size() + 1);
    }
}

}  // namespace

Result<void> restore_session(EngineServices& engine, ModuleState& module, std::int32_t slot, Client& client,
                             const SessionInputs& inputs) {
    return guarded(session_cvar(slot), [&] {
        Client restored = client;
        const std::string session = unwrap(engine.cvar(session_cvar(slot), choices::session_buffer_size));
        restore_integers(unwrap(scan(session, session_format)), inputs, restored);
        restore_ignore_list(unwrap(engine.cvar(ignore_cvar(slot), choices::session_buffer_size)), restored);
        unwrap(load_position(engine, module, slot, restored));
        client = std::move(restored);
    });
}

Result<void> write_session(EngineServices& engine, std::int32_t slot, const Client& client) {
    return guarded({}, [&] {
        std::array session = client.session;
        for (std::int32_t& value : std::span(session).subspan(choices::first_session_boolean))
            value = value != 0 ? 1 : 0;
        std::string ignored;
        for (std::size_t other = 0; other < client.ignored.size(); ++other) {
            if (client.ignored[other] != 0)
                ignored += fmt::format("{}{}", other, choices::after_ignored_slot);
        }
        unwrap(engine.set_cvar(session_cvar(slot),
                               fmt::format("{}", fmt::join(session, choices::session_separator))));
        unwrap(engine.set_cvar(ignore_cvar(slot), ignored));
    });
}

}  // namespace urtext::quake3::urt
