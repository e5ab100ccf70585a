#include "cli/view.hpp"

namespace urtext::cli {

std::vector<Verb> all_verbs(std::function<Status(const ViewOptions&)> view) {
    std::vector<Verb> verbs{info_verb(),
                            ls_verb(),
                            which_verb(),
                            extract_verb(),
                            report_verb(),
                            compare_verb(),
                            export_verb(),
                            render_verb(),
                            view_verb(std::move(view)),
                            check_verb(),
                            load_verb(),
                            cache_list_verb(),
                            cache_clear_verb(),
                            query_verb(),
                            cm_build_verb(),
                            disassemble_verb(),
                            assemble_verb(),
                            call_verb(),
                            play_verb(),
                            demo_states_verb(),
                            demo_cut_verb(),
                            urt_userinfo_verb(),
                            urt_scan_verb(),
                            urt_position_verb(),
                            urt_session_verb(),
                            xnb_unpack_verb(),
                            xnb_pack_verb(),
                            xnb_schema_verb(),
                            factorio_decode_verb(),
                            factorio_encode_verb(),
                            factorio_settings_verb(),
                            factorio_eval_verb(),
                            factorio_tiles_verb(),
                            factorio_entities_verb(),
                            factorio_cliffs_verb(),
                            factorio_preview_verb(),
                            factorio_search_verb()};
    verbs.push_back(manual_verb(verbs));
    return verbs;
}

}  // namespace urtext::cli
