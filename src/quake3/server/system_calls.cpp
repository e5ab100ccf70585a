// What the module asks of the server. A string argument points into the module's memory, so it is copied
// before anything that may run the module again.
#include <algorithm>

#include "core/x86_arithmetic.hpp"
#include "quake3/info_string.hpp"
#include "quake3/server/state.hpp"

namespace urtext::quake3 {
namespace {

SharedStruct entity_at(const Arguments& arguments, std::size_t i) {
    return SharedStruct(arguments.memory.buffer(arguments.words[i], entity::shared_size).data());
}

Word truth(bool value) {
    return value ? 1 : 0;
}

// Always the first second of the year 2000, a Saturday.
Word real_time(const Arguments& arguments) {
    if (!arguments.is_null(0)) arguments.write(0, std::array<std::int32_t, 9>{0, 0, 0, 1, 0, 100, 6, 0, 0});
    return 946'684'800;
}

// Rounds through an integer, as the engine does: ties go to even, and -0 is lost.
void snap_vector(const Arguments& arguments) {
    Vec3 vector = arguments.vector(0);
    for (float& component : vector) component = static_cast<float>(truncate_to_int(std::rint(component)));
    arguments.write(0, vector);
}

Word entities_in_box(const World& world, const Arguments& arguments) {
    std::array<std::int32_t, most_entities> list;
    const std::int32_t most = arguments.integer(3);
    const std::size_t count = world.entities_in_box(
        {arguments.vector(0), arguments.vector(1)},
        std::span(list).first(most < 0 ? most_entities : std::min(most, most_entities)));
    if (count > 0)
        std::memcpy(arguments.buffer(2, static_cast<std::int64_t>(4 * count)).data(), list.data(), 4 * count);
    return static_cast<Word>(count);
}

}  // namespace

Word Server::State::system_call(std::int32_t number, const Arguments& arguments) {
    const Word result = is_library_call(number) ? library_call(number, arguments)
                                                : engine_call(static_cast<Call>(number), arguments);
    if (const std::int64_t work = host_work.take(); work != 0) arguments.memory.charge(work);
    if (options_.events.system_call)
        options_.events.system_call(time, record_call(number, arguments, result));
    return result;
}

std::string& Server::State::configstring(std::int32_t index) {
    if (index < 0 || index >= std::ssize(configstrings))
        fail(ErrorCode::fault, {}, "bad configstring index {}", index);
    return configstrings[index];
}

void Server::State::set_configstring(std::int32_t index, std::string_view text) {
    if (configstring(index) == text) return;
    configstrings[index] = text;
    if (options_.events.configstring_changed)
        options_.events.configstring_changed(index, configstrings[index]);
}

void Server::State::console_call(std::int32_t when, std::string_view text) {
    if (when < 0 || when > 2) fail(ErrorCode::fault, {}, "Cbuf_ExecuteText: bad exec_when {}", when);
    if (when != 0) return queue_commands(text, when == 1);
    if (text.empty()) return run_queued_commands();
    run_command(text);
}

Word Server::State::engine_call(Call call, const Arguments& arguments) {
    const std::int32_t first = arguments.integer(0);
    const auto output = [&](std::size_t i) {
        const std::string_view text = arguments.text(i);
        arguments.memory.charge(cost::output * (std::ssize(text) + 100));
        return text;
    };
    switch (call) {
        case Call::print: print(output(0)); return 0;
        case Call::error: fail(ErrorCode::fault, {}, "the module reports: {}", arguments.text(0));
        case Call::milliseconds: return time;
        case Call::real_time: return real_time(arguments);
        case Call::snap_vector: snap_vector(arguments); return 0;

        case Call::argc: return std::ssize(command_words_);
        case Call::argv: arguments.write_text(1, word_at(command_words_, first)); return 0;
        case Call::console_command: console_call(first, arguments.is_null(1) ? "" : output(1)); return 0;
        case Call::set_configstring: set_configstring(first, arguments.text_or_empty(1)); return 0;
        case Call::get_configstring: arguments.write_text(1, configstring(first)); return 0;
        case Call::get_serverinfo: arguments.write_text(0, info_string(Cvar::serverinfo)); return 0;
        case Call::get_entity_token: {
            const std::optional<std::string_view> token = entity_tokens_.next();
            arguments.write_text(0, token.value_or(""));
            return truth(token.has_value());
        }

        case Call::drop_client: drop(first, output(1)); return 0;
        case Call::server_command: send(first, output(1)); return 0;
        case Call::get_userinfo: arguments.write_text(1, client_for_module(first).userinfo); return 0;
        case Call::set_userinfo:
            client_for_module(first).userinfo = arguments.text_or_empty(1).substr(0, longest_info_string);
            return 0;
        case Call::get_usercmd: arguments.write(1, client_for_module(first).last_command); return 0;
        case Call::bot_allocate_client: return allocate_bot();
        case Call::bot_free_client: free_bot(first); return 0;
        case Call::urt_drop_client: drop(first, output(1)); return 0;

        // With bots off the engine returns 0. Stock modules ask about navigation whenever sv_cheats is 1.
        case Call::bot_setup:
        case Call::bot_navigation_ready:
        case Call::debug_polygon_create:
        case Call::debug_polygon_delete: return 0;
        default: return world_call(call, arguments);
    }
}

Word Server::State::world_call(Call call, const Arguments& arguments) {
    World& world = *world_;
    switch (call) {
        case Call::locate_game_data:
            data = {{arguments.memory.rest(arguments.words[0]), arguments.integer(2), entity::shared_size,
                     most_entities},
                    {arguments.memory.rest(arguments.words[3]), arguments.integer(4), player::state_size,
                     most_clients},
                    std::clamp(arguments.integer(1), 0, most_entities)};
            return 0;
        case Call::link_entity: world.link(entity_at(arguments, 0)); return 0;
        case Call::unlink_entity: world.unlink(entity_at(arguments, 0)); return 0;
        case Call::set_brush_model:
            world.set_brush_model(entity_at(arguments, 0), arguments.text(1));
            return 0;
        case Call::entities_in_box: return entities_in_box(world, arguments);
        case Call::trace:
        case Call::trace_capsule:
            arguments.write(0, world.trace({arguments.vector(1),
                                            arguments.vector(4),
                                            {arguments.vector_or_zero(2), arguments.vector_or_zero(3)},
                                            arguments.integer(6),
                                            call == Call::trace_capsule},
                                           arguments.integer(5)));
            return 0;
        case Call::entity_contact:
        case Call::entity_contact_capsule:
            return truth(world.in_contact({arguments.vector_or_zero(0), arguments.vector_or_zero(1)},
                                          entity_at(arguments, 2), call == Call::entity_contact_capsule));
        case Call::point_contents: return world.contents(arguments.vector(0), arguments.integer(1));
        case Call::in_pvs:
        case Call::in_pvs_ignore_portals:
            return truth(world.in_pvs(arguments.vector(0), arguments.vector(1), call == Call::in_pvs));
        case Call::adjust_area_portal_state:
            world.adjust_portal(entity_at(arguments, 0), arguments.integer(1) != 0);
            return 0;
        case Call::areas_connected:
            return truth(world.areas_connected(arguments.integer(0), arguments.integer(1)));
        default: break;
    }
    if (const std::optional<Word> result = cvar_call(cvars, call, arguments)) return *result;
    if (const std::optional<Word> result = files.system_call(call, arguments)) return *result;
    if (const std::optional<Word> result = scripts.system_call(call, arguments)) return *result;
    fail(ErrorCode::fault, {}, "{}", why_refused(static_cast<std::int32_t>(call)));
}

}  // namespace urtext::quake3
