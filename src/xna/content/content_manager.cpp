#include "urtext/xna/content_manager.hpp"

#include <mutex>

#include "urtext/image/texture.hpp"
#include "urtext/xna/effect.hpp"
#include "xna/content/decoder.hpp"
#include "xna/content/linker.hpp"
#include "xna/effect/effect_parser.hpp"

namespace urtext::xna {

Result<SearchPath> mount(const std::vector<SourcePtr>& sources) {
    return guarded({}, [&] {
        std::vector<Mount> mounts;
        for (std::size_t i = sources.size(); i-- > 0;)
            mounts.push_back({.source = sources[i], .ignores_case = true});
        return SearchPath(std::move(mounts));
    });
}

Result<SearchPath> mount(std::span<const std::filesystem::path> paths) {
    return open_sources(paths).and_then([](const auto& sources) { return mount(sources); });
}

std::optional<FoundFile> find_asset(const SearchPath& files, std::string_view name) {
    for (const char* extension : {".xnb", ".fxb", ".dds", ".png"}) {
        if (std::optional<FoundFile> file = files.find_if_any(clean_asset_name(name) + extension))
            return file;
    }
    return std::nullopt;
}

Result<Asset> parse_content_file(const Blob& file, std::string_view name, const AssetOptions& options) {
    const auto as_asset = [](auto root) { return Asset{Object::of(std::move(root))}; };
    const std::string_view start = file.text().substr(0, 4);
    if (start == "DDS ") return parse_dds(file, name).map(as_asset);
    if (start == "\x89PNG") return decode_png(file.bytes(), name).map(to_texture).map(as_asset);
    if (has_monogame_signature(file.bytes())) return parse_monogame_effect(file, name).map(as_asset);
    if (has_effect_signature(file.bytes())) return parse_effect(file, name).map(as_asset);
    return parse_container(file, name).and_then([&](const Container& container) {
        return parse_asset(container, name, options);
    });
}

struct ContentManager::State {
    Result<Linker::Unlinked> read(const std::string& name) const {
        const std::optional<FoundFile> file = find_asset(files, name);
        if (!file) return tl::unexpected(missing_asset(name));
        return read_file(*file)
            .and_then([&](const Blob& content) {
                return parse_content_file(content, location(*file), {name, types});
            })
            .map([&](Asset asset) { return Linker::Unlinked{std::move(asset), location(*file)}; });
    }

    SearchPath files;
    GameTypes types;
    std::mutex mutex;
    Linker linker{[this](const std::string& name) { return read(name); }};
};

ContentManager::ContentManager(SearchPath files, GameTypes types) : state_(std::make_shared<State>()) {
    state_->files = std::move(files);
    state_->types = std::move(types);
}

Result<std::shared_ptr<const Asset>> ContentManager::load_asset(std::string_view name) {
    const std::scoped_lock lock(state_->mutex);
    return guarded(name, [&] { return unwrap(state_->linker.load(clean_asset_name(name))); });
}

Result<std::shared_ptr<const Asset>> ContentManager::link(std::string_view name, Asset asset,
                                                          std::string_view location) {
    const std::scoped_lock lock(state_->mutex);
    return guarded(location, [&] {
        return state_->linker.link(clean_asset_name(name), {std::move(asset), std::string(location)});
    });
}

Warnings ContentManager::take_warnings() {
    const std::scoped_lock lock(state_->mutex);
    return state_->linker.take_warnings();
}

}  // namespace urtext::xna
