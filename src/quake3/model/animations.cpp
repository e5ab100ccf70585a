#include "quake3/model/animations.hpp"

#include <cmath>

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "core/vector_math.hpp"
#include "core/x86_arithmetic.hpp"
#include "quake3/tokens.hpp"

namespace urtext::quake3 {
namespace {

using Animation = PlayerAnimations::Animation;

// clang-format off
constexpr std::array<std::string_view, 31> animation_names{
    "BOTH_DEATH1", "BOTH_DEAD1", "BOTH_DEATH2", "BOTH_DEAD2", "BOTH_DEATH3", "BOTH_DEAD3",
    "TORSO_GESTURE", "TORSO_ATTACK", "TORSO_ATTACK2", "TORSO_DROP", "TORSO_RAISE", "TORSO_STAND", "TORSO_STAND2",
    "LEGS_WALKCR", "LEGS_WALK", "LEGS_RUN", "LEGS_BACK", "LEGS_SWIM", "LEGS_JUMP", "LEGS_LAND", "LEGS_JUMPB",
    "LEGS_LANDB", "LEGS_IDLE", "LEGS_IDLECR", "LEGS_TURN",
    "TORSO_GETFLAG", "TORSO_GUARDBASE", "TORSO_PATROL", "TORSO_FOLLOWME", "TORSO_AFFIRMATIVE", "TORSO_NEGATIVE"};
// clang-format on

std::int32_t wrapped(std::int64_t number) {
    return static_cast<std::int32_t>(number);
}

void read_setting(const std::string& word, Tokens& tokens, PlayerAnimations& player) {
    const auto next = [&] { return lower_case(tokens.next().value_or("")); };
    if (word == "sex") {
        const char letter = next()[0];
        player.sex = letter == 'f' || letter == 'n' ? letter : 'm';
    } else if (word == "footsteps") {
        const std::string kind = next();
        if (kind == "default" || kind == "normal") player.footsteps = "normal";
        if (kind == "boot" || kind == "flesh" || kind == "mech" || kind == "energy") player.footsteps = kind;
    } else if (word == "headoffset") {
        for (float& part : player.head_offset) part = f32(leading_double(next()));
    }
    player.has_fixed_legs = player.has_fixed_legs || word == "fixedlegs";
    player.has_fixed_torso = player.has_fixed_torso || word == "fixedtorso";
}

Animation read_row(std::string_view first, Tokens& tokens, std::size_t row) {
    std::array<std::string_view, 4> words{first};
    for (std::string_view& word : std::span(words).subspan(1)) word = tokens.next().value_or("");
    if (std::ranges::count(words, "") > 0)
        malformed(at_line(tokens.line()),
                  "the file ends {} the four numbers of {}, animation {} of at least {}",
                  first.empty() ? "before" : "within", animation_names[row], row + 1,
                  animation_row::first_optional);
    const std::int32_t count = leading_integer(words[1]);
    const float rate = f32(leading_double(words[3]));
    return {leading_integer(first), wrapped(std::abs(std::int64_t{count})), leading_integer(words[2]),
            truncate_to_int(1000 / (rate == 0 ? 1 : rate)), count < 0};
}

}  // namespace

Result<PlayerAnimations> parse_player_animations(std::string_view text, std::string_view name) {
    return guarded(name, [&] {
        using namespace animation_row;
        refuse_utf16(text);
        PlayerAnimations player;
        Tokens tokens(text);
        std::string_view word = tokens.next().value_or("");
        for (; !word.empty() && !is_digit(word[0]); word = tokens.next().value_or(""))
            read_setting(lower_case(word), tokens, player);
        if (word.empty() && text.find('\n') == std::string_view::npos &&
            text.find('\r') != std::string_view::npos)
            malformed(at_line(1),
                      "its lines end in CR alone, so its first comment never ends; save it with LF or CRLF");
        std::array<Animation, 31>& rows = player.animations;
        for (std::size_t row = 0; row < rows.size(); ++row, word = tokens.next().value_or("")) {
            const bool is_absent = word.empty() && row >= first_optional;
            rows[row] = is_absent ? rows[gesture] : read_row(word, tokens, row);
            if (is_absent) rows[row].is_backward = false;
        }
        // The legs' file lacks the torso's frames.
        const std::int64_t lacking = std::int64_t{rows[crouched_walk].first} - rows[gesture].first;
        for (std::size_t row = crouched_walk; row < first_optional; ++row)
            rows[row].first = wrapped(rows[row].first - lacking);
        return player;
    });
}

std::string_view animation_name(std::size_t row) {
    return row < animation_names.size() ? animation_names[row] : "";
}

std::int32_t frame_of_step(const Animation& animation, std::int64_t step) {
    const std::int64_t count = std::max(animation.count, 1);
    if (step >= count)
        step = animation.looping > 0 ? count - animation.looping + (step - count) % animation.looping
                                     : count - 1;
    return wrapped(animation.first + (animation.is_backward ? count - 1 - step : step));
}

FrameBlend frames_at(const Animation& animation, double milliseconds) {
    const double steps =
        milliseconds > 0 ? std::min(milliseconds / std::max(animation.frame_time, 1), 0x1p52) : 0;
    const auto step = static_cast<std::int64_t>(steps);
    return {frame_of_step(animation, step), frame_of_step(animation, step + 1),
            f32(steps - std::floor(steps))};
}

}  // namespace urtext::quake3
