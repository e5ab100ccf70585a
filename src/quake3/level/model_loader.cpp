#include "quake3/level/model_loader.hpp"

#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "level/waiting.hpp"
#include "quake3/level/images.hpp"
#include "quake3/model/md3.hpp"

namespace urtext::quake3 {
namespace {

level::Owner<Md3> md3_owner() {
    return {.kind = level::AssetKind{.name = "md3", .priority = level::Priority::high},
            .parse =
                [](level::Job& job) {
                    return job.read().and_then(
                        [&](const Blob& file) { return parse_md3(file.bytes(), location(job.file())); });
                },
            .check = [](const Md3& model) { return is_valid(model); }};
}

struct ItemList {
    std::vector<Item> items;
};

// That a module has no list is worth a record too.
level::Owner<ItemList> items_owner() {
    const auto find = [](const Blob& module) -> Result<ItemList> {
        Result<std::vector<Item>> items = find_items(module.bytes());
        if (!items && is_fatal(items.error())) return tl::unexpected(items.error());
        return ItemList{std::move(items).value_or(std::vector<Item>())};
    };
    return {.kind = level::AssetKind{.name = "items", .priority = level::Priority::high},
            .parse = [=](level::Job& job) { return job.read().and_then(find); },
            .check = [](const ItemList& /*list*/) { return true; }};
}

}  // namespace

std::vector<Item> item_list_of(level::Generation& generation) {
    // Debian has stubs in place of the QVMs, and native modules beside the archives.
    constexpr std::uint64_t largest_stub = 128;
    const level::Enlisted<ItemList> owner = generation.enlist(items_owner());
    for (const char* name : {"vm/qagame.qvm", "vm/cgame.qvm", "qagamex86_64.so", "qagameaarch64.so"}) {
        const std::optional<FoundFile> file = generation.files().find_if_any(name);
        if (!file || (file->size <= largest_stub && file->member != nullptr)) continue;
        const Result<std::shared_ptr<const ItemList>> list = generation.get(generation.request(owner, name));
        if (!list && is_fatal(list.error())) throw Failure(list.error());
        if (list && !(*list)->items.empty()) return (*list)->items;
    }
    return {};
}

Warning lack_of_items(const std::string& file) {
    return {Place{file},
            "its items are not shown, since no module of the game lists their models; name one with --module",
            Code::no_item_list};
}

ModelLoader::ModelLoader(level::Generation& generation, MaterialLoader& materials, Warnings& warnings)
    : generation_(generation),
      materials_(materials),
      warnings_(warnings),
      owner_(generation.enlist(md3_owner())) {}

void ModelLoader::warn_of_missing(std::string_view kind, std::string_view name) {
    warnings_.push_back({Place{generation_.level()},
                         fmt::format("the game lacks the {} {}", kind, quote(name, longest_path)),
                         Code::missing_dependency, std::string(name)});
}

std::int32_t ModelLoader::request(const SkinnedFile& file) {
    const auto [place, is_new] =
        places_.try_emplace({fold_name(file.model), fold_name(file.skin)}, requests_.size());
    if (!is_new) return place->second;
    Request& request = requests_.emplace_back(Request{file});
    if (!generation_.files().find_if_any(file.model)) {
        warn_of_missing("model", file.model);
        return place->second;
    }
    for (const std::string& name : detail_files(generation_.files(), file.model))
        request.details.emplace_back(name, generation_.request(owner_, name));
    return place->second;
}

std::int32_t ModelLoader::request_named(std::string_view name) {
    const std::string file = find_among(generation_.files(), name, materials_.rules().model_extensions);
    if (file.empty() || ends_without_case(file, ".md3"))
        return name.empty() ? -1 : request(SkinnedFile{file.empty() ? std::string(name) : file});
    if (places_.try_emplace({fold_name(file)}, -1).second)
        warnings_.push_back(
            {Place{generation_.level()},
             fmt::format("the model {} is not shown, since it is no MD3", quote(file, longest_path)),
             Code::unsupported_file, file});
    return -1;
}

Look ModelLoader::request(const Item& item) {
    using enum Item::Type;
    Look look{.model = request_named(item.model), .type = item.type};
    if (item.type == health || item.type == powerup) look.second_model = request_named(item.second_model);
    const std::string barrel = fmt::format("{}_barrel.md3", without_extension(item.model));
    if (item.type == weapon && generation_.files().find_if_any(barrel))
        look.barrel = request(SkinnedFile{barrel});
    return look;
}

Result<std::int32_t> ModelLoader::require(const SkinnedFile& file) {
    return generation_.get(generation_.request(owner_, file.model)).map([&](const auto& /*model*/) {
        return request(file);
    });
}

Result<PlayerLook> ModelLoader::request(const PlayerFiles& player) {
    return guarded({}, [&] {
        const std::string place = location(unwrap(generation_.files().find(player.animations)));
        PlayerAnimations animations =
            unwrap(parse_player_animations(unwrap(generation_.open(player.animations)).text(), place));
        const auto dressed = [&](const SkinnedFile& part) {
            if (generation_.files().find_if_any(part.skin)) return unwrap(require(part));
            const std::int32_t index = unwrap(require(with_default_skin(generation_.files(), part.model)));
            warn_of_missing("skin", part.skin);
            return index;
        };
        return PlayerLook{dressed(player.legs), dressed(player.torso), dressed(player.head),
                          std::move(animations)};
    });
}

std::optional<TextMap<std::string>> ModelLoader::read_skin(const std::string& name) {
    if (name.empty()) return std::nullopt;
    const Result<std::vector<SkinEntry>> entries =
        generation_.open(name).and_then([&](const Blob& file) { return parse_skin(file.text(), name); });
    if (!entries) {
        if (is_fatal(entries.error())) throw Failure(entries.error());
        entries.error().code == ErrorCode::not_found ? warn_of_missing("skin", name)
                                                     : warnings_.push_back(as_warning(entries.error()));
        return std::nullopt;
    }
    TextMap<std::string> materials;
    for (const SkinEntry& entry : *entries) materials.try_emplace(entry.surface, entry.material);
    return materials;
}

void ModelLoader::request_materials() {
    std::vector<std::string> names;
    for (Request& request : requests_) {
        Model& model = models_.emplace_back(Model{request.file.model});
        std::optional<TextMap<std::string>> skin = read_skin(request.file.skin);
        for (const auto& [file, pending] : request.details) {
            const std::shared_ptr<const Md3> mesh = level::get_or_warn(generation_, pending, warnings_);
            if (!mesh) break;
            if (const auto refusal = refusal_of(*mesh, file); refusal && materials_.rules().is_ids)
                warnings_.push_back(*refusal);
            model.details.push_back({*mesh});
            for (std::size_t i = 0; i < mesh->surfaces.size(); ++i)
                request.materials.emplace_back(
                    skin ? std::string_view((*skin)[std::string(mesh->surface_names[i])])
                         : material_of(*mesh, mesh->surfaces[i]));
        }
        std::ranges::copy(request.materials, std::back_inserter(names));
    }
    materials_.request(names);
}

std::vector<Model> ModelLoader::finish() && {
    for (std::size_t i = 0; i < models_.size(); ++i) {
        auto name = requests_[i].materials.begin();
        for (Model::Detail& detail : models_[i].details) {
            while (detail.materials.size() < detail.mesh.surfaces.size())
                detail.materials.push_back(materials_.material(*name++));
        }
    }
    return std::move(models_);
}

ModelSet load_models(level::Generation& generation, const MaterialIndex& index,
                     const std::function<void(ModelLoader&)>& request) {
    ModelSet set;
    MaterialLoader materials(generation, &index, index.dialect(), set.warnings);
    ModelLoader models(generation, materials, set.warnings);
    request(models);
    models.request_materials();
    materials.finish(set.images, set.image_files);
    set.models = std::move(models).finish();
    return set;
}

}  // namespace urtext::quake3
