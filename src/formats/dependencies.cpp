// The walk from a file to all that it leads to, and the archive of those.
#include <map>
#include <set>

#include "files/names.hpp"
#include "formats/engine.hpp"

namespace urtext {
namespace {

class DependencyWalk {
public:
    DependencyWalk(const Game& game, Warnings& warnings) : game_(game), warnings_(warnings) {}

    std::vector<Dependency> walk(std::string_view name) {
        const std::string asked = formats::spelling_in(game_, name);
        const FoundFile file = unwrap(game_.files().find(asked));
        Target target = unwrap(game_.open(file));
        if (fold_name(asked) == fold_name(file.name)) target.name_in_game = asked;
        const auto document = formats::open_document(target);
        const std::optional<std::vector<Dependency>> direct = document->verified_dependencies();
        if (!direct || std::ranges::count(*direct, file, &Dependency::file) == 0)
            add({std::string(document->format.name), file.name, std::string(name), file, file.name,
                 direct.has_value()});
        followed_.insert(fold_name(file.name));
        take(*document, direct);
        for (std::size_t i = 0; i < needs_.size(); ++i) follow(i);
        require_readable(warnings_);
        return std::move(needs_);
    }

private:
    void add(const Dependency& need) {
        const auto [place, is_new] = places_.try_emplace(
            {need.file ? "" : need.kind, fold_name(need.file ? need.file->name : need.name)}, needs_.size());
        if (is_new) needs_.push_back(need);
        if (needs_[place->second].loose_name != need.loose_name) needs_[place->second].loose_name.clear();
    }

    void take(formats::Document& document, const std::optional<std::vector<Dependency>>& direct) {
        for (Dependency need : direct.value_or(std::vector<Dependency>())) {
            if (need.needed_by.empty())
                need.needed_by = fmt::format("{} {}", document.format.name, document.target.name_in_game);
            add(need);
        }
        for (Warning& warning : formats::finished_warnings(std::move(document.warnings), document.target)) {
            warned_of_.insert(warning.place.file);
            warnings_.push_back(std::move(warning));
        }
    }

    void follow(std::size_t index) {
        const std::optional<FoundFile> file = needs_[index].file;
        if (!file || needs_[index].is_followed || formats::format_by_extension(file->name) == nullptr ||
            warned_of_.contains(location(*file)) || !followed_.insert(fold_name(file->name)).second)
            return;
        const Result<void> followed = guarded(location(*file), [&] {
            const auto document = formats::open_document(unwrap(game_.open(*file)));
            const std::optional<std::vector<Dependency>> direct = document->verified_dependencies();
            take(*document, direct);
            needs_[index].is_followed = direct.has_value();
        });
        if (!followed) warnings_.push_back(as_warning(followed.error(), Code::none, file->name));
    }

    const Game& game_;
    Warnings& warnings_;
    std::vector<Dependency> needs_;
    std::map<std::pair<std::string, std::string>, std::size_t> places_;
    std::set<std::string> followed_, warned_of_;
};

}  // namespace

Result<std::vector<Dependency>> Game::dependencies(std::string_view name, Warnings& warnings) const {
    return guarded(name, [&] { return DependencyWalk(*this, warnings).walk(name); });
}

Result<Blob> Game::pack(std::vector<Dependency>& needs, const Game* base) const {
    return guarded({}, [&] {
        std::erase_if(needs, [&](const Dependency& need) {
            const std::optional<FoundFile> other =
                need.file && base != nullptr ? base->files().find_if_any(need.file->name) : std::nullopt;
            return other &&
                   (location(*other) == location(*need.file) || have_same_content(*other, *need.file));
        });
        std::map<std::string, FoundFile> by_place;
        for (const Dependency& need : needs) {
            if (need.file) by_place.emplace(location(*need.file), *need.file);
        }
        std::vector<FoundFile> ordered;
        for (const FoundFile& copy : files().list_copies()) {
            if (const auto needed = by_place.extract(location(copy))) ordered.push_back(needed.mapped());
        }
        for (const auto& [place, unlisted] : by_place) ordered.push_back(unlisted);
        return unwrap(pack_files(ordered));
    });
}

}  // namespace urtext
