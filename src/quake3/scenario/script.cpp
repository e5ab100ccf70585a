#include "quake3/scenario/script.hpp"

#include <algorithm>
#include <cmath>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "quake3/info_string.hpp"
#include "quake3/procedure/call_frame.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3::scenario {
namespace {

constexpr std::string_view blanks = " \t";

// A # starts a comment where a word could start, but not inside quotes.
std::string_view without_comment(const Line& line) {
    bool quoted = false;
    std::size_t end = 0;
    for (; end < line.text.size(); ++end) {
        if (line.text[end] == '"') quoted = !quoted;
        if (!quoted && line.text[end] == '#' &&
            (end == 0 || blanks.find(line.text[end - 1]) != std::string_view::npos))
            break;
    }
    if (quoted) malformed(at_line(line.number), "a string has no closing quote");
    return line.text.substr(0, line.text.substr(0, end).find_last_not_of(blanks) + 1);
}

class Words {
public:
    explicit Words(const Line& line) : rest_(without_comment(line)), line_(line.number) { skip_blanks(); }

    bool done() const { return rest_.empty(); }
    bool is_at_string() const { return rest_.starts_with('"'); }
    std::uint64_t line() const { return line_; }

    [[noreturn]] void refuse(std::string_view found, std::string_view expected) const {
        malformed(at_line(line_), "found {}, expected {}",
                  found.empty() ? "the end of the line" : quote(found), expected);
    }

    std::string word(std::string_view expected) {
        if (done()) refuse("", expected);
        const bool quoted = rest_[0] == '"';
        const std::string_view taken =
            rest_.substr(0, quoted ? rest_.find('"', 1) : rest_.find_first_of(blanks));
        rest_.remove_prefix(std::min(rest_.size(), taken.size() + 1));
        skip_blanks();
        return std::string(taken.substr(quoted ? 1 : 0));
    }

    bool take(std::string_view keyword) {
        if (!equal_without_case(rest_.substr(0, rest_.find_first_of(blanks)), keyword)) return false;
        word(keyword);
        return true;
    }

    bool starts_with(char c) const {
        return rest_.starts_with(c) || (rest_.starts_with('"') && rest_.substr(1).starts_with(c));
    }

    /// The rest of the line as it stands.
    std::string verbatim(std::string_view expected) {
        if (done()) refuse("", expected);
        return std::string(std::exchange(rest_, {}));
    }

    /// The same, but without the quotes if it is all one string.
    std::string text(std::string_view expected) {
        const bool one_string = rest_.starts_with('"') && rest_.find('"', 1) + 1 == rest_.size();
        return one_string ? word(expected) : verbatim(expected);
    }

    std::int32_t integer_from(std::string_view text, std::string_view what, std::int32_t least,
                              std::int32_t most) const {
        const auto number = parse_integer(text);
        if (!number || *number < least || *number > most)
            refuse(text, fmt::format("{} from {} to {}", what, least, most));
        return static_cast<std::int32_t>(*number);
    }

    float real_from(std::string_view text, std::string_view what) const {
        const auto number = parse_float(text);
        if (!number) refuse(text, what);
        return *number;
    }

    std::int32_t integer(std::string_view what, std::int32_t least, std::int32_t most) {
        return integer_from(word(what), what, least, most);
    }
    std::int32_t slot() { return integer("a slot", 0, most_clients - 1); }
    float real(std::string_view what) { return real_from(word(what), what); }

    void finish() const {
        if (!done()) refuse(rest_, "the end of the line");
    }

private:
    void skip_blanks() { rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(blanks))); }

    std::string_view rest_;
    std::uint64_t line_;
};

void read_input_field(Words& words, UserCommand& command) {
    constexpr std::string_view expected =
        "one of forward, right, up, buttons, weapon, pitch, yaw and roll, as in forward=127";
    const std::string field = words.word(expected);
    const std::string name = lower_case(field.substr(0, field.find('=')));
    if (name.size() == field.size()) words.refuse(field, expected);
    const std::string_view value = std::string_view(field).substr(name.size() + 1);

    constexpr std::array<std::string_view, 3> angles{"pitch", "yaw", "roll"};
    constexpr std::array<std::string_view, 3> moves{"forward", "right", "up"};
    if (const auto angle = std::ranges::find(angles, name); angle != angles.end()) {
        const float turns = std::fmod(words.real_from(value, "an angle in degrees"), 360.0f) / 360;
        command.angles[angle - angles.begin()] =
            static_cast<std::int32_t>(std::lround(turns * 65536)) & 0xffff;
    } else if (const auto move = std::ranges::find(moves, name); move != moves.end()) {
        *std::array{&command.forward, &command.right, &command.up}[move - moves.begin()] =
            static_cast<std::int8_t>(words.integer_from(value, "a speed", -128, 127));
    } else if (name == "buttons") {
        command.buttons = words.integer_from(value, "buttons", 0, 0xffff);
    } else if (name == "weapon") {
        command.weapon = static_cast<std::uint8_t>(words.integer_from(value, "a weapon", 0, 255));
    } else {
        words.refuse(field, expected);
    }
}

Action read_input(Words& words) {
    Input input{words.slot(), std::nullopt};
    if (words.take("scripted")) return input;
    input.held.emplace();
    while (!words.done()) read_input_field(words, *input.held);
    return input;
}

Action read_queued(Words& words) {
    if (words.take("run")) return Queued{true};
    if (!words.take("skip")) words.refuse(words.word("run or skip"), "run or skip");
    return Queued{false};
}

Action read_userinfo(Words& words) {
    const std::int32_t slot = words.slot();
    if (words.starts_with('\\')) return Userinfo{slot, std::nullopt, words.text("a userinfo")};
    Userinfo change{slot, words.word(R"(a key, or a whole userinfo such as \name\Bob)"),
                    words.text("a value")};
    for (const std::string& text : {*change.key, change.value}) {
        if (!fits_info_string(text)) words.refuse(text, R"(a key or value without \, " and ;)");
    }
    return change;
}

Action read_call(Words& words) {
    CallProcedure call{words.word("a procedure")};
    while (!words.done()) {
        const std::string prefix = words.is_at_string() ? "s:" : "";
        call.arguments.push_back(prefix + words.word("an argument"));
    }
    // The module's symbols are not known yet, but all else can be checked.
    std::vector<std::string> plain = call.arguments;
    std::ranges::replace_if(plain, [](const std::string& one) { return one.starts_with("a:"); }, "0");
    if (const auto parsed = guarded({}, [&] { parse_arguments(plain, 0, {}); }); !parsed)
        malformed(at_line(words.line()), "{}", parsed.error().message);
    return call;
}

std::string read_word_value(Words& words) {
    constexpr std::string_view expected = "a number that fits 32 bits, or a: and an address";
    std::string value = words.word(expected);
    if (!value.starts_with("a:") && !parse_number(value)) words.refuse(value, expected);
    return value;
}

Action read_expectation(Words& words) {
    if (words.take("cvar")) return ExpectCvar{words.word("a cvar"), words.text("a value")};
    if (words.take("log")) return ExpectLog{words.text("part of a line"), true};
    if (words.take("no-log")) return ExpectLog{words.text("part of a line"), false};
    if (words.take("message")) return ExpectMessage{words.slot(), words.text("part of a message")};
    if (words.take("word")) return ExpectWord{words.word("an address"), read_word_value(words)};
    if (words.take("result")) return ExpectWord{std::nullopt, read_word_value(words)};
    if (words.take("file"))
        return ExpectFile{words.word("a file's name"), words.done() ? "" : words.text("part of the file"),
                          true};
    if (words.take("no-file")) return ExpectFile{words.word("a file's name"), "", false};
    constexpr std::string_view kinds = "cvar, log, no-log, message, position, word, result, file or no-file";
    if (!words.take("position")) words.refuse(words.word(kinds), kinds);
    return ExpectPosition{words.slot(),
                          {words.real("x"), words.real("y"), words.real("z")},
                          words.done() ? 0.125f : words.real("a tolerance")};
}

Action read_action(Words& words) {
    if (words.take("set")) return Set{words.word("a cvar"), words.text("a value")};
    if (words.take("map")) return Map{words.word("a map's name")};
    if (words.take("restart")) return Restart{};
    if (words.take("frames")) return Frames{words.integer("a count", 0, INT32_MAX)};
    if (words.take("console")) return Console{words.verbatim("a console command")};
    if (words.take("queued")) return read_queued(words);
    if (words.take("join")) return Join{words.integer("a count", 0, most_clients)};
    if (words.take("connect"))
        return Connect{words.slot(), words.done() ? std::nullopt : std::optional(words.text("a userinfo"))};
    if (words.take("userinfo")) return read_userinfo(words);
    if (words.take("input")) return read_input(words);
    if (words.take("command")) return ClientCommand{words.slot(), words.verbatim("a client command")};
    if (words.take("call")) return read_call(words);
    if (words.take("drop")) {
        return Drop{words.take("all") ? std::nullopt : std::optional(words.slot()),
                    words.done() ? "disconnected" : words.text("a reason")};
    }
    constexpr std::string_view keywords =
        "set, map, restart, frames, console, queued, join, connect, userinfo, input, command, call, drop or "
        "expect";
    if (!words.take("expect")) words.refuse(words.word(keywords), keywords);
    return read_expectation(words);
}

}  // namespace

std::vector<Statement> parse(std::string_view text) {
    std::vector<Statement> statements;
    for (const Line& line : split_lines(text)) {
        Words words(line);
        if (words.done()) continue;
        statements.push_back({line.number, read_action(words)});
        words.finish();
    }
    if (statements.empty()) malformed({}, "the scenario is empty");
    return statements;
}

}  // namespace urtext::quake3::scenario
