#include "urtext/formats/game.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "formats/engine.hpp"
#include "urtext/files/disk.hpp"

namespace urtext {
namespace {

namespace fs = std::filesystem;

// The first also serves for content that no engine claims.
constexpr std::array engines{&formats::quake3_engine};

bool holds_archive(const fs::path& path, std::string_view extension) {
    std::error_code error;
    for (fs::directory_iterator item(path, error); !error && item != fs::directory_iterator();
         item.increment(error)) {
        if (ends_without_case(item->path().native(), extension)) return true;
    }
    return ends_without_case(path.native(), extension);
}

std::size_t choose_engine(std::span<const fs::path> paths, std::string_view named) {
    for (std::size_t i = 0; i < engines.size(); ++i) {
        const auto claimed = [&](const fs::path& path) {
            return holds_archive(path, engines[i]->archive_extension);
        };
        if (named.empty() ? std::ranges::any_of(paths, claimed) : named == engines[i]->name) return i;
    }
    if (named.empty()) return 0;
    fail(ErrorCode::invalid_argument, {}, "engine: found {}, expected one of: {}", quote(named),
         fmt::join(engine_names(), ", "));
}

std::vector<FoundFile> copies_of(const SearchPath& files, const formats::Engine& engine,
                                 std::string_view name) {
    for (const std::string& spelling :
         {std::string(name), fmt::format("{}{}{}", engine.level_prefix, name, engine.level_suffix),
          fmt::format("{}{}", name, engine.level_suffix), fmt::format("{}{}", engine.level_prefix, name)}) {
        if (std::vector<FoundFile> copies = files.find_all(spelling); !copies.empty()) return copies;
    }
    return {};
}

}  // namespace

std::vector<std::string_view> engine_names() {
    std::vector<std::string_view> names(engines.size());
    std::ranges::transform(engines, names.begin(), &formats::Engine::name);
    return names;
}

Result<Game> Game::mount(std::span<const fs::path> paths, const GameOptions& options) {
    return guarded({}, [&] {
        const std::size_t engine = choose_engine(paths, options.engine);
        return Game(engine, unwrap(engines[engine]->mount(paths, options)));
    });
}

std::string_view Game::engine() const {
    return engines[engine_]->name;
}

Result<FoundFile> Game::find(std::string_view name) const {
    std::vector<FoundFile> copies = copies_of(files_, *engines[engine_], name);
    return copies.empty() ? files_.find(name) : std::move(copies[0]);
}

Result<Target> Game::open(std::string_view target) const {
    return guarded(target, [&]() -> Target {
        std::error_code absent;
        const bool on_disk = fs::exists(target, absent);
        const bool spelled_as_path = target.starts_with('/') || target.starts_with('.');
        if (!files_.sources().empty() && !(on_disk && spelled_as_path)) {
            if (Result<FoundFile> found = find(target); found || !on_disk) {
                const FoundFile file = unwrap(std::move(found));
                return {location(file), unwrap(read_file(file))};
            }
        }
        return {std::string(target), unwrap(read_file(target))};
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
    std::ranges::move(engines[engine_]->definitions(files_, name, warnings), std::back_inserter(suppliers));
    return suppliers;
}

Record Game::summary() const {
    const auto archives =
        std::ranges::count_if(files_.sources(), [](const Source& source) { return !!source.archive; });
    Record record{{"engine", engine()}, {"archives", archives}, {"files", files_.list().size()}};
    std::ranges::move(engines[engine_]->summary(files_), std::back_inserter(record));
    return record;
}

}  // namespace urtext
