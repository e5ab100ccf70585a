#include "urtext/xna/level.hpp"

#include <set>

#include "core/ascii.hpp"
#include "level/media.hpp"
#include "level/waiting.hpp"
#include "urtext/xna/content_manager.hpp"
#include "urtext/xna/material.hpp"
#include "xna/content/decoder.hpp"
#include "xna/content/linker.hpp"

namespace urtext::xna {
namespace {

// Decompression is the slow part. The objects lie in the payload, and reading them from it checks them.
level::Owner<Container> container_owner() {
    return {.kind = level::AssetKind{"xnb", level::Priority::high},
            .parse =
                [](level::Job& job) {
                    return job.read().and_then(
                        [&](const Blob& file) { return parse_container(file, location(job.file())); });
                },
            .check = [](const Container& container) { return Header::is_version(container.header.version); },
            .worth_caching =
                [](const Container& container) {
                    return (container.header.flags & (Header::lzx | Header::lz4)) != 0;
                }};
}

void drop_references_of_materials(Asset& asset) {
    std::set<const ExternalReference*> drawn;
    ObjectList objects = asset.shared;
    objects.push_back(asset.root);
    for (const Object& object : objects) {
        const auto* const material = object.get<Material>();
        if (!material) continue;
        drawn.insert({material->effect.get(), material->texture.get(), material->second_texture.get()});
        for (const ParameterValue& value : material->values) drawn.insert(value.texture.get());
    }
    std::erase_if(asset.references, [&](const auto& reference) { return drawn.contains(reference.get()); });
}

class AssetReader {
public:
    AssetReader(level::Generation& generation, GameTypes types)
        : generation_(generation),
          types_(std::move(types)),
          containers_(generation.enlist(container_owner())),
          images_(generation.enlist(level::image_owner())),
          effects_(generation.enlist(level::file_owner({"effect"}))) {}

    // Requests all that the asset refers to, so that those load side by side.
    Result<Linker::Unlinked> operator()(const std::string& name) {
        Result<Linker::Unlinked> read = request(name)();
        if (!read && is_fatal(read.error())) throw Failure(read.error());
        if (!read) return read;
        if (generation_.options().role == level::Role::dedicated) drop_references_of_materials(read->asset);
        for (const auto& reference : read->asset.references) request(reference->name);
        return read;
    }

private:
    using Wait = std::function<Result<Linker::Unlinked>()>;

    Wait wait_for(auto owner, const FoundFile& file, auto to_asset) {
        return [this, to_asset, place = location(file), pending = generation_.request(owner, file.name)] {
            return generation_.get(pending)
                .and_then([&](const auto& loaded) { return to_asset(*loaded, place); })
                .map([&](Asset asset) { return Linker::Unlinked{std::move(asset), place}; });
        };
    }

    Wait start(const std::string& name) {
        const std::optional<FoundFile> file = find_asset(generation_.files(), name);
        if (!file) return [name] { return tl::unexpected(missing_asset(name)); };
        if (ends_without_case(file->name, ".xnb")) {
            return wait_for(containers_, *file,
                            [this, name](const Container& container, const std::string& place) {
                                return parse_asset(container, place, {name, types_});
                            });
        }
        if (ends_without_case(file->name, ".fxb"))
            return wait_for(effects_, *file, [](const Blob& code, const std::string& place) {
                return parse_content_file(code, place);
            });
        return wait_for(images_, *file, [](const Texture& texture, const std::string& /*place*/) {
            return Result<Asset>(Asset{Object::of(texture)});
        });
    }

    const Wait& request(const std::string& name) {
        Wait& wait = waits_[lower_case(name)];
        if (!wait) wait = start(name);
        return wait;
    }

    level::Generation& generation_;
    GameTypes types_;
    level::Enlisted<Container> containers_;
    level::Enlisted<Texture> images_;
    level::Enlisted<Blob> effects_;
    TextMap<Wait> waits_;
};

}  // namespace

Result<Level> load_level(level::Generation& generation, const GameTypes& types) {
    return guarded(generation.level(), [&] {
        AssetReader reader(generation, types);
        Linker linker(std::ref(reader));
        std::shared_ptr<const Asset> asset = unwrap(linker.load(clean_asset_name(generation.level())));
        return Level{std::move(asset), linker.take_warnings()};
    });
}

}  // namespace urtext::xna
