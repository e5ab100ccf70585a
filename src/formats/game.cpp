#include "urtext/formats/game.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "formats/game_place.hpp"
#include "urtext/files/disk.hpp"

namespace urtext {
namespace {

namespace fs = std::filesystem;

// The first also serves for content that no engine claims.
constexpr std::array engines{&formats::quake3_engine, &formats::idtech4_engine, &formats::xna_engine};

std::size_t choose_engine(std::span<const fs::path> paths, std::string_view named) {
    for (std::size_t i = 0; i < engines.size(); ++i) {
        if (named.empty() ? std::ranges::any_of(paths, engines[i]->claims) : named == engines[i]->name)
            return i;
    }
    if (named.empty()) return 0;
    fail(ErrorCode::invalid_argument, {}, "engine: found {}, expected one of: {}", quote(named),
         fmt::join(engine_names(), ", "));
}

std::vector<FoundFile> copies_of(const SearchPath& files, const formats::Engine& engine,
                                 std::string_view name) {
    if (std::vector<FoundFile> copies = files.find_all(name); !copies.empty()) return copies;
    for (const std::string& spelling : engine.spellings(files, name)) {
        if (std::vector<FoundFile> copies = files.find_all(spelling); !copies.empty()) return copies;
    }
    return {};
}

}  // namespace

bool formats::holds_file(const fs::path& path, std::string_view extension) {
    std::error_code error;
    for (fs::directory_iterator item(path, error); !error && item != fs::directory_iterator();
         item.increment(error)) {
        if (ends_without_case(item->path().native(), extension)) return true;
    }
    return ends_without_case(path.native(), extension);
}

Result<FoundFile> formats::find_in(const SearchPath& files, const Engine& engine, std::string_view name) {
    std::vector<FoundFile> copies = copies_of(files, engine, name);
    return copies.empty() ? files.find(name) : std::move(copies[0]);
}

const formats::Engine& formats::engine_of(const Game& game) {
    return *engines[choose_engine({}, game.engine())];
}

std::vector<std::string_view> engine_names() {
    std::vector<std::string_view> names(engines.size());
    std::ranges::transform(engines, names.begin(), &formats::Engine::name);
    return names;
}

Result<Game> Game::mount(std::span<const fs::path> paths, const GameOptions& options) {
    return guarded({}, [&] {
        const std::size_t engine = choose_engine(paths, options.engine);

        return Game(engine, unwrap(engines[engine]->mount(paths, options)), options);
    });
}

std::string_view Game::engine() const {
    return engines[engine_]->name;
}

Result<FoundFile> Game::find(std::string_view name) const {
    return formats::find_in(files_, *engines[engine_], name);
}

bool Game::is_path(std::string_view target) const {
    std::error_code absent;
    return files_.mounts().empty() || (is_spelled_as_path(target) && fs::exists(target, absent));
}

Result<Target> Game::open(std::string_view target) const {
    return guarded(target,
                   [&] { return unwrap(is_path(target) ? open_file(target) : open(unwrap(find(target)))); });
}

Result<Target> Game::open_file(const fs::path& path) const {
    return guarded(path.native(), [&] {
        if (options_.on_use) options_.on_use(path);
        return Target{path,           unwrap(read_file(path)), {},
                      files_,         options_.types,          options_.entity_filter,
                      options_.on_use};
    });
}

Result<Target> Game::open(const FoundFile& file) const {
    return read_file(file).map([&](Blob content) {
        return Target{location(file), std::move(content),     file.name,      files_,
                      options_.types, options_.entity_filter, options_.on_use};
    });
}

std::vector<Supplier> Game::which(std::string_view name, Warnings& warnings) const {
    std::vector<Supplier> suppliers;
    for (FoundFile& copy : copies_of(files_, *engines[engine_], name)) {
        Supplier supplier{"file", std::move(copy)};
        if (!suppliers.empty()) {
            supplier.hidden = true;
            supplier.reason = supplier.file.source == suppliers[0].file.source
                                  ? "a later member of the archive has the same name"
                                  : "it comes later in the search order";
        }
        suppliers.push_back(std::move(supplier));
    }
    if (!suppliers.empty() && engines[engine_]->caveat) {
        if (std::optional<Warning> caveat = engines[engine_]->caveat(suppliers[0].file))
            warnings.push_back(std::move(*caveat));
    }
    // A broken script explains a missing definition, but is beside the point when a file was asked for.
    Warnings about_scripts;
    std::vector<Supplier> definitions;
    if (engines[engine_]->definitions)
        definitions = engines[engine_]->definitions(files_, name, about_scripts);
    if (suppliers.empty() || !definitions.empty())
        std::ranges::move(about_scripts, std::back_inserter(warnings));
    std::ranges::move(definitions, std::back_inserter(suppliers));
    return suppliers;
}

Result<std::vector<Dependency>> Game::dependencies(std::string_view level, Warnings& warnings) const {
    return guarded(level, [&] { return engines[engine_]->dependencies(*this, level, warnings); });
}

Record Game::summary() const {
    const auto archives =
        std::ranges::count_if(files_.mounts(), [](const Mount& m) { return !!m.source->archive(); });
    Record record{{"engine", engine()}, {"archives", archives}, {"files", files_.list().size()}};
    if (engines[engine_]->summary)
        std::ranges::move(engines[engine_]->summary(files_), std::back_inserter(record));
    return record;
}

}  // namespace urtext
