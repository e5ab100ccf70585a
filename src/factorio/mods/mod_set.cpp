#include "factorio/mods/mod_set.hpp"

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "factorio/mods/mod_settings.hpp"
#include "files/names.hpp"
#include "platform/platform.hpp"

namespace urtext::factorio {
namespace {

namespace fs = std::filesystem;

fs::path data_folder_of(const fs::path& game) {
    const SourcePtr folder = folder_source(game);
    unwrap(folder->list(""));  // For the system's reason, if it is no folder.
    for (const std::string place : {"", "data/", "Contents/data/", "factorio.app/Contents/data/"}) {
        if (unwrap(folder->stat(place + "core/info.json")) && unwrap(folder->stat(place + "base/info.json")))
            return place.empty() ? game : game / platform::to_path(place);
    }
    fail(ErrorCode::not_found, Place{folder->name()},
         "found no core/info.json and base/info.json, expected an install of Factorio or its data folder");
}

Mod with_info(const ModFiles& files) {
    const auto read = [&] { return read_mod_info(files.read("info.json").value_or(Blob()).text()); };
    return {unwrap(guarded(files.location("info.json"), read)), files};
}

/// "NAME" of "NAME_1.2.3.zip".
std::string_view mod_name_in(std::string_view file) {
    if (ends_without_case(file, ".zip")) file = stem_of(file);
    const std::size_t end = file.rfind('_');
    return end != std::string_view::npos && parse_version(file.substr(end + 1)) ? file.substr(0, end) : file;
}

class ModFinder {
public:
    ModFinder(const fs::path& game, const GameOptions& options)
        : options_(options), data_(data_folder_of(game)) {}

    ModSet find() {
        Mod core{ModInfo{"core"}, own_files("core")};
        core.lacks_media = lacks_media_ = !core.files.has("graphics");
        const Mod base = with_info(own_files("base"));
        set_.game_version = base.info.version;
        if (set_.game_version[0] != 2)
            fail(ErrorCode::unsupported, Place{base.files.location("info.json")},
                 "this is Factorio {}, and only the map generator of 2.x is modelled",
                 text_of(set_.game_version));
        if (!options_.mods.empty()) read_choices();
        add_copies_in(data_, true);
        if (!options_.mods.empty()) add_copies_in(options_.mods, false);
        for (const auto& [name, listed] : list_) {
            if (listed.is_enabled && !copies_.contains(name))
                warn(list_file_, Code::missing_dependency, name,
                     fmt::format("the mod {} is enabled, but is not there", quote(name)));
        }
        for (const auto& [name, copies] : copies_) set_.mods.push_back(chosen_among(copies));
        put_in_load_order(set_.mods);
        set_.mods.insert(set_.mods.begin(), core);
        return std::move(set_);
    }

private:
    ModFiles own_files(std::string_view name) const {
        const std::optional<ModFiles> files =
            ModFiles::open(data_ / platform::to_path(name), options_.on_use);
        if (!files) fail(ErrorCode::not_found, Place{platform::to_utf8(data_)}, "{} has gone", name);
        return *files;
    }

    void warn(const std::string& file, Code code, const std::string& name, const std::string& message) {
        set_.warnings.push_back({Place{file}, message, code, name});
    }

    void read_choices() {
        const SourcePtr folder = folder_source(options_.mods, options_.on_use);
        unwrap(folder->list(""));
        if (unwrap(folder->stat("info.json")))
            fail(ErrorCode::invalid_argument, Place{folder->name()},
                 "found a mod, expected a folder that holds mods");
        const auto read = [&](const char* name, const auto& use) {
            const std::optional<Entry> entry = unwrap(folder->stat(name));
            if (entry && (entry->kind != Entry::Kind::file || entry->size > limits::mod_file_bytes))
                malformed(Place{folder->location(name)}, "expected a file of at most {} bytes",
                          limits::mod_file_bytes);
            if (entry) unwrap(guarded(folder->location(name), [&] { use(unwrap(folder->read(name))); }));
            return folder->location(name);
        };
        list_file_ = read("mod-list.json", [&](const Blob& file) { list_ = read_mod_list(file.text()); });
        set_.settings_file = read("mod-settings.dat", [&](const Blob& file) {
            set_.saved_settings = read_mod_settings(file.bytes());
        });
    }

    ListedMod listing_of(std::string_view name) const {
        const auto found = list_.find(name);
        return found == list_.end() ? ListedMod{} : found->second;
    }

    void add_copies_in(const fs::path& folder, bool is_install) {
        std::vector<std::string> names = unwrap(folder_source(folder)->list(""));
        std::ranges::sort(names);
        for (const std::string& name : names) {
            // A mod that is off is not opened, so a broken one can be switched off.
            if (name.starts_with('.') || is_litter(name) || !listing_of(mod_name_in(name)).is_enabled)
                continue;
            if (is_install && name == "core") continue;
            const fs::path path = folder / platform::to_path(name);
            if (const std::optional<ModFiles> files = ModFiles::open(path, options_.on_use)) {
                add_copy(with_info(*files), name, is_install);
            } else if (!is_install && !name.starts_with("mod-list.") && !name.starts_with("mod-settings.")) {
                warn(platform::to_utf8(path), Code::litter, {},
                     "this is no mod, since it has no info.json in its folder");
            }
        }
    }

    void add_copy(Mod mod, const std::string& file, bool is_install) {
        const std::string name = mod.info.name;
        if (name == "core") malformed(Place{mod.files.location("info.json")}, "a mod may not be named core");
        if (!listing_of(name).is_enabled) return;
        if (mod_name_in(file) != name)
            warn(mod.files.location("info.json"), Code::flawed_file, name,
                 fmt::format("the game loads this mod only under the name {} or {}_{}", name, name,
                             text_of(mod.info.version)));
        if (is_install) mod.info.game_version = set_.game_version;
        mod.lacks_media = is_install && lacks_media_;
        copies_[name].push_back(std::move(mod));
    }

    bool suits_game(const ModInfo& info) const {
        return info.game_version && (*info.game_version)[0] == set_.game_version[0] &&
               (*info.game_version)[1] == set_.game_version[1];
    }

    // Of equal copies the first wins, and a folder sorts before its archive.
    Mod chosen_among(const std::vector<Mod>& copies) const {
        const std::optional<Version> wanted = listing_of(copies[0].info.name).version;
        const Mod& best = *std::ranges::max_element(copies, {}, [&](const Mod& one) {
            return std::tuple(one.info.version == wanted, suits_game(one.info), one.info.version);
        });
        const ModInfo& info = best.info;
        if (wanted && info.version != *wanted)
            fail(ErrorCode::not_found, Place{list_file_},
                 "the mod {} is listed with version {}, but {} is there", quote(info.name), text_of(*wanted),
                 text_of(info.version));
        const Version made_for = info.game_version.value_or(Version{0, 12});  // The game's default.
        if (!suits_game(info))
            fail(ErrorCode::unsupported, Place{best.files.location("info.json")},
                 "the mod {} is for Factorio {}.{}, but the game is {}; disable it in mod-list.json",
                 quote(info.name), made_for[0], made_for[1], text_of(set_.game_version));
        return best;
    }

    const GameOptions& options_;
    fs::path data_;
    bool lacks_media_ = false;
    ModList list_;
    std::string list_file_;
    std::map<std::string, std::vector<Mod>> copies_;
    ModSet set_;
};

}  // namespace

const Mod* ModSet::find(std::string_view name) const {
    const auto found = std::ranges::find_if(mods, [&](const Mod& mod) { return mod.info.name == name; });
    return found == mods.end() ? nullptr : &*found;
}

ModSet find_mods(const fs::path& game, const GameOptions& options) {
    return ModFinder(game, options).find();
}

}  // namespace urtext::factorio
