#include "cli/view.hpp"

namespace urtext::cli {

std::vector<Verb> verbs_for(std::span<const std::string> arguments, const ViewRunner& view) {
    const auto manual = [&] { return manual_verb([view] { return verbs_for({}, view); }); };
    // clang-format off
    const std::initializer_list<std::function<Verb()>> makers{
        info_verb, ls_verb, which_verb, extract_verb, report_verb, compare_verb, export_verb, render_verb,
        [&] { return view_verb(view); }, check_verb, load_verb, cache_list_verb, cache_clear_verb,
        query_verb, cm_build_verb, disassemble_verb, assemble_verb, call_verb, play_verb, demo_states_verb,
        demo_cut_verb, urt_userinfo_verb, urt_scan_verb, urt_position_verb, urt_session_verb,
        xnb_unpack_verb, xnb_pack_verb, xnb_schema_verb, factorio_decode_verb, factorio_encode_verb,
        factorio_settings_verb, factorio_eval_verb, factorio_tiles_verb, factorio_entities_verb,
        factorio_cliffs_verb, factorio_preview_verb, factorio_search_verb, manual};
    // clang-format on
    std::vector<Verb> verbs;
    for (const auto& make : makers) {
        Verb verb = make();
        if (arguments.size() > 1 && verb.name == arguments[1]) return {std::move(verb)};
        verbs.push_back(std::move(verb));
    }
    return verbs;
}

}  // namespace urtext::cli
