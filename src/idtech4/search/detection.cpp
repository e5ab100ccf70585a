// Telling a game's dialect from its content.
#include <set>

#include "core/ascii.hpp"
#include "core/unless_broken.hpp"
#include "files/names.hpp"
#include "files/nested_sources.hpp"
#include "idtech4/declarations/statements.hpp"
#include "urtext/core/text.hpp"
#include "urtext/idtech4/pk4.hpp"

namespace urtext::idtech4 {
namespace {

// Every level load pays for this, so only a sample of each kind of file is read.
constexpr std::uint64_t sample_bytes = 512 << 10;
constexpr std::size_t map_end_bytes = 32 << 10;

/// Counts the clues that fit each dialect.
class Clues {
public:
    explicit Clues(DialectSet candidates) : candidates_(candidates) {}

    void read_map(std::string_view text) {
        const std::string_view head = text.substr(0, map_end_bytes);
        const auto has = [&](std::string_view part) { return head.find(part) != std::string_view::npos; };
        if (has(" ] [ ") || has(R"("mapversion" "220")") || has("meshDef")) add("Valve", in::rbdoom);
        // Quake 4 writes no flags after a side's material.
        if (has("Version 3")) add("Version 3", has("\" 0 0 0") ? in::rbdoom : in::quake4 | in::rbdoom);
        if (has("Version 2")) add("Version 2", in::all - in::quake4);
        if (head.starts_with("PROC ")) add("PROC", in::quake4);
        read_names(head);
        read_names(text.substr(text.size() - std::min(text.size(), map_end_bytes)));
    }

    void read_names(std::string_view text) {
        for (const DialectRules& rules : all_dialects()) {
            for (const std::string_view start : split_words(rules.telling_names)) {
                for (std::size_t at = text.find(start, 1); at != std::string_view::npos;
                     at = text.find(start, at + 1)) {
                    if (text[at - 1] == '"') add(start, DialectSet::of(rules.dialect));
                }
            }
        }
    }

    void read_keywords(std::string_view text, std::initializer_list<Scope> scopes) {
        Lexer lexer(as_bytes(text), syntax::declarations);
        for (std::int64_t depth = 0; lexer.next();) {
            const std::string_view word = lexer.text();
            if (lexer.kind() == TokenKind::punctuation) depth += int{word == "{"} - int{word == "}"};
            if (lexer.kind() != TokenKind::name) continue;
            if (depth <= 0 && word == "guide") add(word, in::quake4);
            if (depth > 0 && !add_keyword(lower_case(word), scopes)) skip_to_brace(lexer);
        }
    }

    /// Of several that fit equally well, the earliest.
    Dialect best() const {
        return std::ranges::max(all_dialects(), {},
                                [&](const DialectRules& rules) {
                                    return candidates_.has(rules.dialect)
                                               ? counts_.at(static_cast<std::size_t>(rules.dialect))
                                               : -1;
                                })
            .dialect;
    }

    /// Each clue counts once.
    void add(std::string_view clue, DialectSet dialects) {
        if (!seen_.emplace(clue).second) return;
        for (std::size_t i = 0; i < counts_.size(); ++i)
            counts_[i] += int{dialects.has(static_cast<Dialect>(i))};
    }

private:
    /// Gives whether the next word of the line is a keyword too.
    bool add_keyword(const std::string& word, std::initializer_list<Scope> scopes) {
        DialectSet knowing;
        bool has_arguments = false;
        for (const Keywords* row : rows_with(word)) {
            if (std::ranges::count(scopes, row->scope) == 0) continue;
            knowing = knowing | row->dialects;
            has_arguments = has_arguments || !row->arguments.empty();
        }
        // These are as likely to be slips, or left over from Quake 3.
        const bool is_vague = is_listed(" alphafunc sky skybox origin center shader subtitle ", word);
        if (!knowing.has(Dialect::doom3) && knowing.bits != 0 && !is_vague) add(word, knowing);
        return word == "blend" || (knowing.bits != 0 && !has_arguments);
    }

    DialectSet candidates_;
    std::set<std::string, std::less<>> seen_;
    std::vector<int> counts_ = std::vector<int>(all_dialects().size());
};

/// A broken file tells nothing, or only as far as it can be read.
void sample(std::span<const FoundFile> files, const auto& read) {
    std::uint64_t bytes = 0;
    for (const FoundFile& file : files) {
        if (bytes > 0 && bytes + file.size > sample_bytes) return;
        bytes += file.size;
        unless_broken(guarded({}, [&] {
            read(unwrap(read_file(file)).text());
            return true;
        }));
    }
}

bool has_match(const SearchPath& files, std::string_view glob) {
    return !(glob.find('*') == std::string_view::npos ? files.find_all(glob) : files.list_copies(glob))
                .empty();
}

bool has_folder(const SearchPath& files, std::string_view name) {
    return std::ranges::any_of(files.mounts(), [&](const Mount& mount) {
        return equal_without_case(game_folder_of(*mount.source), name);
    });
}

bool is_told_by_names(const SearchPath& files, const Listing& maps, const DialectRules& rules) {
    const auto matches = [&](std::string_view glob) { return has_match(files, glob); };
    const auto is_telling = [&](const FoundFile& map) {
        return !rules.telling_maps.empty() && has_extension_among(map.name, rules.telling_maps);
    };
    return (rules.base_folder != all_dialects()[0].base_folder && has_folder(files, rules.base_folder)) ||
           std::ranges::any_of(split_words(rules.telling_files), matches) ||
           std::ranges::any_of(maps, is_telling);
}

}  // namespace

Dialect dialect_of(const SearchPath& files) {
    DialectSet candidates;
    for (const DialectRules& rules : all_dialects()) {
        if (has_match(files, rules.main_script)) candidates = candidates | DialectSet::of(rules.dialect);
    }
    if (candidates.bits == 0) candidates = in::all;
    Listing maps = files.list_copies("maps/*");
    for (const DialectRules& rules : all_dialects()) {
        if (candidates.has(rules.dialect) && is_told_by_names(files, maps, rules)) return rules.dialect;
    }

    Clues clues(candidates);
    if (has_folder(files, "base")) clues.add("base", in::all - in::quake4);
    std::erase_if(maps, [](const FoundFile& file) { return !has_extension_among(file.name, ".map .proc"); });
    std::ranges::sort(maps, {}, [](const FoundFile& map) { return std::tie(map.size, map.name); });
    sample(maps, [&](std::string_view text) { clues.read_map(text); });
    // These come in the order of search, so a mod's are read before its base game's.
    sample(files.list_copies("def/*.def"), [&](std::string_view text) { clues.read_names(text); });
    sample(files.list_copies("materials/*.mtr"), [&](std::string_view text) {
        clues.read_keywords(text, {Scope::material, Scope::stage, Scope::blend});
    });
    sample(files.list_copies("sound/*.sndshd"),
           [&](std::string_view text) { clues.read_keywords(text, {Scope::sound}); });
    return clues.best();
}

}  // namespace urtext::idtech4
