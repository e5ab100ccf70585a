// Verbs describe their arguments as data, so that only dispatch.cpp pays for compiling the argument library.
#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace urtext::cli {

/// The exit status. Of several, the greatest is reported.
enum class Status { success = 0, problems = 1, usage = 2, unreadable = 3 };

struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

enum class Use {
    /// If it is positional or its `value_name` has FILE or PATH, it may name an input, which no output may
    /// replace.
    input,
    output,  ///< A file or a folder to write.
    other,   ///< It never names an input.
};

struct Argument {
    std::string names;  ///< "-o,--output" for an option, "TARGET" for a positional argument. A flag may add
                        ///< "!--no-NAME".
    std::string value_name;
    std::string help;
    std::variant<bool*, unsigned*, std::string*, std::vector<std::string>*> value;
    bool required = false;
    Use use = Use::input;
    bool is_advanced = false;  ///< Only --help-all shows it.
};

/// `usual`, followed by `advanced`, which it marks so.
inline std::vector<Argument> with_advanced(std::vector<Argument> usual, std::vector<Argument> advanced) {
    for (Argument& argument : advanced) usual.emplace_back(std::move(argument)).is_advanced = true;
    return usual;
}

struct Verb {
    std::string name;  ///< "qvm asm" is the verb asm in the group qvm.
    std::string summary;
    std::string example;
    std::vector<Argument> arguments;
    std::function<Status()> run;  ///< Owns what the arguments point to.
};

/// Runs the verb that a command line names, and gives the exit status.
int dispatch(const std::vector<Verb>& verbs, std::span<const std::string> arguments);

Verb manual_verb(const std::function<std::vector<Verb>()>& all_verbs);
Verb info_verb();
Verb ls_verb();
Verb which_verb();
Verb extract_verb();
Verb report_verb();
Verb compare_verb();
Verb export_verb();
Verb render_verb();
Verb load_verb();
Verb check_verb();
Verb cache_list_verb();
Verb cache_clear_verb();
Verb query_verb();
Verb cm_build_verb();
Verb disassemble_verb();
Verb assemble_verb();
Verb call_verb();
Verb play_verb();
Verb demo_states_verb();
Verb demo_cut_verb();
Verb urt_userinfo_verb();
Verb urt_scan_verb();
Verb urt_position_verb();
Verb urt_session_verb();
Verb xnb_unpack_verb();
Verb xnb_pack_verb();
Verb xnb_schema_verb();
Verb factorio_decode_verb();
Verb factorio_encode_verb();
Verb factorio_settings_verb();
Verb factorio_eval_verb();
Verb factorio_tiles_verb();
Verb factorio_entities_verb();
Verb factorio_cliffs_verb();
Verb factorio_preview_verb();
Verb factorio_search_verb();

}  // namespace urtext::cli
