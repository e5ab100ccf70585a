// Telling a game's dialect from its content.
#include "core/ascii.hpp"
#include "files/nested_sources.hpp"
#include "urtext/core/text.hpp"
#include "urtext/idtech4/dialects.hpp"
#include "urtext/idtech4/pk4.hpp"

namespace urtext::idtech4 {

Dialect dialect_of(const SearchPath& files) {
    for (const DialectRules& rules : all_dialects().subspan(1)) {
        const auto is_base = [&](const Mount& mount) {
            return equal_without_case(game_folder_of(*mount.source), rules.base_folder);
        };
        const auto matches = [&](std::string_view glob) { return !files.list_copies(glob).empty(); };
        if (std::ranges::any_of(files.mounts(), is_base) ||
            std::ranges::any_of(split_words(rules.telling_files), matches))
            return rules.dialect;
    }
    return all_dialects()[0].dialect;
}

}  // namespace urtext::idtech4
