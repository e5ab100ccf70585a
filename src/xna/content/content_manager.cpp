#include "urtext/xna/content_manager.hpp"

#include <mutex>

#include "core/ascii.hpp"
#include "urtext/image/texture.hpp"
#include "urtext/xna/effect.hpp"
#include "xna/content/decoder.hpp"

namespace urtext::xna {

Result<SearchPath> mount(std::span<const std::filesystem::path> paths) {
    return guarded({}, [&] {
        std::vector<Source> sources;
        for (std::size_t i = paths.size(); i-- > 0;) {
            Source& source = sources.emplace_back(Source{.path = paths[i], .ignores_case = true});
            std::error_code no_folder;
            if (!std::filesystem::is_directory(paths[i], no_folder))
                source.archive = std::make_shared<const Archive>(unwrap(Archive::open(paths[i])));
        }
        return SearchPath(std::move(sources));
    });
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
    if (has_effect_signature(file.bytes()) || start == "MGFX") return parse_effect(file, name).map(as_asset);
    return open_container(file, name).and_then([&](const Container& container) {
        return parse_asset(container, name, options);
    });
}

struct ContentManager::State {
    using Loaded = Result<std::shared_ptr<const Asset>>;

    Loaded load(const std::string& name) {
        if (const auto known = assets.find(lower_case(name)); known != assets.end()) return known->second;
        const std::optional<FoundFile> file = find_asset(files, name);
        if (!file)
            return tl::unexpected(Error{
                ErrorCode::not_found, {name}, "the content has no .xnb, .fxb, .dds or .png of that name"});
        Loaded asset = read_file(*file).and_then(
            [&](const Blob& content) { return parse(name, content, location(*file)); });
        // While a load is under way, a broken file is read once however many refer to it.
        if (asset || !under_way.empty()) assets.emplace(lower_case(name), asset);
        return asset;
    }

    Loaded parse(const std::string& name, const Blob& content, std::string_view location) {
        return parse_content_file(content, location, {name, types}).map([&](Asset asset) {
            under_way.push_back(lower_case(name));
            for (const auto& reference : asset.references) {
                if (const std::string lack = resolve(*reference); !lack.empty())
                    asset.warnings.push_back({{std::string(location)}, fmt::format("goes without {}", lack)});
            }
            under_way.pop_back();
            if (under_way.empty()) std::erase_if(assets, [](const auto& entry) { return !entry.second; });
            warnings.insert(warnings.end(), asset.warnings.begin(), asset.warnings.end());
            return std::make_shared<const Asset>(std::move(asset));
        });
    }

    // The result says what is wrong, if anything.
    std::string resolve(ExternalReference& reference) {
        if (std::ranges::count(under_way, lower_case(reference.name)) > 0)
            return reference.name + ": it refers back to this asset";
        if (under_way.size() > limits::object_depth)
            return fmt::format("{}: references lie more than {} deep", reference.name, limits::object_depth);
        const Loaded asset = load(reference.name);
        if (asset) reference.target = (*asset)->root;
        return asset ? std::string() : describe(asset.error());
    }

    SearchPath files;
    GameTypes types;
    std::mutex mutex;
    TextMap<Loaded> assets;
    std::vector<std::string> under_way;
    Warnings warnings;
};

ContentManager::ContentManager(SearchPath files, GameTypes types) : state_(std::make_shared<State>()) {
    state_->files = std::move(files);
    state_->types = std::move(types);
}

Result<std::shared_ptr<const Asset>> ContentManager::load_asset(std::string_view name) {
    const std::scoped_lock lock(state_->mutex);
    return state_->load(clean_asset_name(name));
}

Result<std::shared_ptr<const Asset>> ContentManager::load_file(std::string_view name, const Blob& content,
                                                               std::string_view location) {
    const std::scoped_lock lock(state_->mutex);
    return state_->parse(clean_asset_name(name), content, location);
}

Warnings ContentManager::take_warnings() {
    const std::scoped_lock lock(state_->mutex);
    return std::exchange(state_->warnings, {});
}

}  // namespace urtext::xna
