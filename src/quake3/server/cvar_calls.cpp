#include <algorithm>

#include "quake3/server/cvars.hpp"
#include "quake3/server/game_data.hpp"

namespace urtext::quake3 {
namespace {

/// A module's copy of a cvar.
namespace mirror {
constexpr std::size_t size = 272;
constexpr Member<std::int32_t> handle{0};
constexpr Member<std::int32_t> modification_count{4};
constexpr Member<float> value{8};
constexpr Member<std::int32_t> integer{12};
constexpr Member<std::array<char, 256>> text{16};
}  // namespace mirror

void update_cvar(const Cvars& cvars, const Arguments& arguments) {
    const SharedStruct copy(arguments.memory.buffer(arguments.words[0], mirror::size).data());
    const Cvar* cvar = cvars.find_handle(copy[mirror::handle]);
    if (!cvar) fail(ErrorCode::fault, {}, "Cvar_Update: handle out of range");
    if (cvar->removed || cvar->modification_count == copy[mirror::modification_count]) return;
    std::array<char, 256> text{};
    if (cvar->text.size() >= text.size()) {
        fail(ErrorCode::fault, {}, "Cvar_Update: {} has length {}, which exceeds MAX_CVAR_VALUE_STRING",
             cvar->name, cvar->text.size());
    }
    std::ranges::copy(cvar->text, text.begin());
    copy.set(mirror::modification_count, cvar->modification_count);
    copy.set(mirror::value, cvar->value);
    copy.set(mirror::integer, cvar->integer);
    copy.set(mirror::text, text);
}

void register_cvar(Cvars& cvars, const Arguments& arguments) {
    auto flags = static_cast<std::uint32_t>(arguments.integer(3));
    if ((flags & Cvar::archive) != 0) flags &= ~Cvar::read_only;
    const Cvar& cvar = cvars.declare(arguments.text(1), arguments.text(2), flags & ~Cvar::user_created);
    if (arguments.is_null(0)) return;
    arguments.write(0, std::array{cvar.handle, -1});
    update_cvar(cvars, arguments);
}

}  // namespace

std::optional<Word> cvar_call(Cvars& cvars, Call call, const Arguments& arguments) {
    switch (call) {
        case Call::cvar_register: register_cvar(cvars, arguments); return 0;
        case Call::cvar_update: update_cvar(cvars, arguments); return 0;
        case Call::cvar_integer: return cvars.integer(arguments.text(0));
        case Call::cvar_set:
            if (!arguments.is_null(1)) {
                cvars.force(arguments.text(0), arguments.text(1));
            } else if (const Cvar* cvar = cvars.find(arguments.text(0))) {
                cvars.force(cvar->name, cvar->default_text);
            }
            return 0;
        case Call::cvar_string:
            if (const Cvar* cvar = cvars.find(arguments.text(0))) {
                arguments.write_text(1, cvar->text);
            } else {
                arguments.write(1, '\0');
            }
            return 0;
        default: return std::nullopt;
    }
}

}  // namespace urtext::quake3
