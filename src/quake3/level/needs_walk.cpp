#include "quake3/level/needs_walk.hpp"

#include "core/failure.hpp"
#include "files/engine_reading.hpp"
#include "files/names.hpp"
#include "quake3/level/images.hpp"
#include "quake3/material/reading.hpp"
#include "quake3/material/script.hpp"
#include "quake3/model/md3.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {
namespace {

std::string loose_spelling(std::string_view request) {
    std::string name(request);
    std::ranges::replace(name, '\\', '/');
    return normal_name(name.erase(0, name.find_first_not_of('/')));
}

/// An error only if the file is broken.
auto parsed(const FoundFile& file, const auto& parse) {
    auto content = read_as_engine(file).and_then(parse);
    if (!content && is_fatal(content.error())) throw Failure(content.error());
    return content;
}

}  // namespace

std::string respelled(std::string_view folder, std::string_view name, std::string_view extension) {
    if (!fold_name(name).starts_with(folder) || !ends_without_case(name, extension)) return std::string(name);
    return fmt::format("{}{}{}", folder,
                       name.substr(folder.size(), name.size() - folder.size() - extension.size()), extension);
}

bool NeedsWalk::has(std::string_view name) const {
    return places_.contains(fold_name(name));
}

std::size_t NeedsWalk::add(const char* kind, std::string_view name, const std::string& needed_by,
                           Found found) {
    const std::string spelling = found.file ? loose_spelling(found.request) : "";
    const auto [place, is_new] =
        places_.try_emplace(fold_name(found.file ? found.file->name : name), needs_.size());
    if (is_new) needs_.push_back({kind, std::string(name), needed_by, std::move(found.file), spelling});
    Dependency& need = needs_[place->second];
    if (need.loose_name != spelling) need.loose_name.clear();
    return place->second;
}

void NeedsWalk::add_if_any(const char* kind, const std::string& name, const std::string& needed_by) {
    if (name.empty()) return;
    if (Found found = find(name); found.file) add(kind, name, needed_by, std::move(found));
}

// An override is read only if the .shader of its name exists.
void NeedsWalk::add_script(const FoundFile& script, const std::string& needed_by) {
    const std::string_view stem = without_extension(script.name);
    const std::string extension = lower_case(script.name.substr(stem.size()));
    add("script", script.name, needed_by, {script, respelled("scripts/", script.name, extension)});
    if (extension != ".shader") add_if_any("script", fmt::format("{}.shader", stem), needed_by);
}

bool NeedsWalk::add_image(const char* kind, std::string_view name, const std::string& needed_by) {
    const std::string file = find_image(files_, name, rules_);
    const std::size_t known = needs_.size();
    add(file.empty() ? kind : "image", name, needed_by, find(file));
    if (file.empty() || needs_.size() == known) return !file.empty();
    for (const std::string_view suffix : split_words(rules_.image_companions))
        add_if_any("image", find_image(files_, fmt::format("{}{}", without_extension(file), suffix), rules_),
                   needed_by);
    return true;
}

void NeedsWalk::add_material(std::string_view name, const std::string& needed_by) {
    // Each spelling of an image counts, so names that differ in case are not taken for one.
    if (!materials_seen_.emplace(name).second) return;
    const std::span<const MaterialDefinition> definitions = materials_.find_all(name);
    if (definitions.empty() || !definitions[0].loaded) {
        add_image("material", name, needed_by);
        return;
    }
    const MaterialDefinition& definition = definitions[0];
    if (!definitions_.insert(&definition).second) return;
    const std::string subject = fmt::format("material {}", name);
    add_script(definition.script, subject);
    const MaterialReading reading = read_material(name, definition.text, rules_);
    bool is_whole = true;
    for (const std::string& image : reading.images) is_whole = add_image("image", image, subject) && is_whole;
    if (is_whole) read_.push_back(&definition);
    const Result<Material>& material = reading.material;
    if (!material) return;
    for_each_image(*material, [&](const std::string& image, ImageUse use) {
        if (use == ImageUse::sky_box && !image.empty()) add_image("sky", image, subject);
        if (use == ImageUse::unseen) add_if_any("image", find_image(files_, image, rules_), subject);
    });
    for (const Stage& stage : material->stages) {
        if (stage.source != Stage::Source::video) continue;
        for (const std::string& video : stage.images) {
            const std::string file = video.find('/') == std::string::npos ? "video/" + video : video;
            add("video", file, subject, find(has_extension_among(file, rules_.video_extensions) ? file : ""));
        }
    }
}

void NeedsWalk::add_detail(std::string_view name, const std::string& file, bool has_skin,
                           const std::string& needed_by) {
    const std::size_t known = needs_.size();
    const std::size_t place = add("model", name, needed_by, find(file));
    if (place < known || !needs_[place].file) return;
    const Result<Md3> model =
        parsed(*needs_[place].file, [](const Blob& content) { return parse_md3(content.bytes()); });
    if (!model) return give_up_on(place);
    for (const Md3::Surface& surface : model->surfaces) {
        const std::string_view material = material_of(*model, surface);
        if (!has_skin && !material.empty()) add_material(material, "model " + file);
    }
}

void NeedsWalk::add_model(std::string_view name, const SkinnedFile& file, const std::string& needed_by) {
    if (file.model.empty()) return add_detail(name, {}, false, needed_by);
    for (const std::string& detail : detail_files(files_, file.model))
        add_detail(detail == file.model ? name : detail, detail, !file.skin.empty(), needed_by);
    if (!file.skin.empty()) add_skin(file.skin, needed_by);
}

void NeedsWalk::add_skin(const std::string& name, const std::string& needed_by) {
    const std::size_t place = add("skin", name, needed_by, find(name));
    if (!needs_[place].file) return;
    const auto entries =
        parsed(*needs_[place].file, [](const Blob& content) { return parse_skin(content.text()); });
    if (!entries) return give_up_on(place);
    for (const SkinEntry& entry : *entries) {
        if (!entry.material.empty()) add_material(entry.material, "skin " + name);
    }
}

Needs NeedsWalk::finish() && {
    // Of two scripts that define one material, the order decides, and a folder has none.
    for (const MaterialDefinition* winner : definitions_) {
        for (const MaterialDefinition& rival : materials_.find_all(winner->name + '.')) {
            if (rival.loaded && rival.script.name != winner->script.name && rival.text != winner->text &&
                places_.contains(fold_name(rival.script.name)))
                needs_[places_.at(fold_name(winner->script.name))].loose_name.clear();
        }
    }
    return {std::move(needs_), std::move(read_)};
}

}  // namespace urtext::quake3
