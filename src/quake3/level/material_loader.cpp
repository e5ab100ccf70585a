#include "quake3/level/material_loader.hpp"

#include <bitset>

#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "level/media.hpp"
#include "level/waiting.hpp"
#include "quake3/level/images.hpp"
#include "quake3/material/reading.hpp"

namespace urtext::quake3 {
namespace {

level::Owner<MaterialScript> script_owner(const DialectRules& rules) {
    return {.kind = level::AssetKind{.name = "script",
                                     .priority = level::Priority::high,
                                     .settings = rules.is_ids ? "" : "braces"},
            .parse =
                [&rules](level::Job& job) {
                    return guarded({}, [&] { return split_script(unwrap(job.read()), rules); });
                },
            .check = [](const MaterialScript& script) { return is_valid(script); }};
}

std::string key_of(std::string_view name) {
    return lower_case(without_extension(name));
}

}  // namespace

MaterialLoader::MaterialLoader(level::Generation& generation, const MaterialIndex* index, Dialect dialect,
                               Warnings& warnings)
    : generation_(generation),
      index_(index),
      rules_(&rules_of(dialect)),
      warnings_(warnings),
      image_owner_(generation.enlist(level::image_owner({.always_bottom_up = true}))) {
    if (index) warnings.insert(warnings.end(), index->warnings().begin(), index->warnings().end());
    const auto owner = generation.enlist(script_owner(*rules_));
    std::vector<std::pair<std::string, level::Pending<MaterialScript>>> requests;
    for (const std::string& name :
         index ? std::vector<std::string>() : script_names(generation.files(), *rules_, warnings))
        requests.emplace_back(name, generation.request(owner, name));
    require_readable(warnings);
    for (auto& [name, pending] : requests) {
        auto script = generation.get(pending);
        if (script || is_fatal(script.error())) {
            scripts_.push_back({std::move(name), unwrap(std::move(script))});
        } else if (script.error().code != ErrorCode::not_found) {
            warnings_.push_back(ignoring_script(script.error()));
        }
    }
}

void MaterialLoader::find_definitions(TextMap<Definition>& wanted) const {
    for (auto& [name, definition] : wanted) {
        const auto found = index_ ? index_->find_all(name + '.') : std::span<const MaterialDefinition>();
        if (!found.empty() && found[0].loaded)
            definition = {found[0].script.name, found[0].text, found[0].text_line};
    }
    // A game defines thousands, and most are told from the wanted ones by their length and last letter.
    const auto sign_of = [](std::string_view name) {
        return name.empty() ? 0 : name.size() % 64 * 32 + static_cast<std::uint8_t>(name.back()) % 32;
    };
    std::bitset<64 * 32> wanted_signs;
    for (const auto& [name, definition] : wanted) wanted_signs[sign_of(name)] = true;
    std::string key;
    for (const Script& script : scripts_) {
        for (std::size_t i = 0; i < script.content->names.size(); ++i) {
            if (!wanted_signs[sign_of(script.content->names[i])]) continue;
            key = script.content->names[i];
            for (char& character : key) character = to_lower(character);
            if (const auto found = wanted.find(key); found != wanted.end() && found->second.script.empty())
                found->second = {script.name, script.content->body(i), script.content->bodies[i].line};
        }
    }
}

const std::string& MaterialLoader::file_of_image(std::string_view name) {
    const auto [entry, is_new] = image_files_.try_emplace(fold_name(name));
    if (is_new) entry->second = find_image(generation_.files(), name, *rules_);
    return entry->second;
}

Result<Material> MaterialLoader::from_script(std::string_view name, const Definition& definition) {
    MaterialReading reading = read_material(name, definition.body, *rules_);
    for (const std::string& image : reading.images) {
        if (file_of_image(image).empty())
            return tl::unexpected(Error{ErrorCode::not_found, {}, "the game has no image " + quote(image)});
    }
    return std::move(reading.material);
}

Material MaterialLoader::material_named(std::string_view name, const Definition& definition) {
    if (definition.script.empty()) {
        if (!file_of_image(name).empty())
            return {std::string(name), Material::Origin::image, {Stage{.images = {std::string(name)}}}};
        warnings_.push_back({Place{generation_.level()},
                             fmt::format("material {} has neither a script nor an image", quote(name)),
                             Code::missing_dependency, std::string(name)});
        return {std::string(name)};
    }
    Result<Material> material = from_script(name, definition);
    if (material || is_fatal(material.error())) return unwrap(std::move(material));
    const Result<FoundFile> file = generation_.files().find(definition.script);
    const std::uint64_t line = definition.line + material.error().place.line.value_or(1) - 1;
    warnings_.push_back({Place{.file = file ? location(*file) : std::string(definition.script), .line = line},
                         fmt::format("material {}: {}", quote(name), material.error().message),
                         Code::broken_definition, std::string(name)});
    return {std::string(name)};
}

void MaterialLoader::request_images(Material& material) {
    bool has_warned = false;
    for_each_image(material, [&](std::string& image, ImageUse use) {
        const std::string& file = file_of_image(image);
        if (use != ImageUse::unseen && file.empty() && !image.empty() && !std::exchange(has_warned, true))
            warnings_.push_back(
                {Place{generation_.level()},
                 fmt::format("material {}: its sky box lacks {}", quote(material.name), quote(image)),
                 Code::missing_sky_box, image});
        image = fold_name(file);
        if (file.empty() || images_.contains(image)) return;
        images_.emplace(image, generation_.request(image_owner_, file));
        spellings_.emplace(image, file);
    });
}

void MaterialLoader::request(std::span<const std::string> names) {
    TextMap<Definition> definitions;
    for (const std::string& name : names) definitions[key_of(name)];
    if (!names.empty()) find_definitions(definitions);
    for (const std::string& name : names) {
        const auto [entry, is_new] = materials_.try_emplace(key_of(name));
        if (is_new && !name.empty())
            request_images(entry->second = material_named(name, definitions.at(entry->first)));
    }
}

void MaterialLoader::finish(std::map<std::string, Texture>& images,
                            std::map<std::string, std::string>& image_files) {
    for (const auto& [name, pending] : images_) {
        if (const auto image = level::get_or_warn(generation_, pending, warnings_))
            images.emplace(name, *image);
    }
    for (auto& [key, material] : materials_) {
        for_each_image(material, [&](std::string& image, ImageUse /*use*/) {
            if (!images.contains(image)) image.clear();
        });
        const auto lacks_image = [](const Stage& stage) { return std::ranges::count(stage.images, "") > 0; };
        if (std::ranges::any_of(material.stages, lacks_image)) material = {material.name};
    }
    image_files = std::move(spellings_);
}

const Material& MaterialLoader::material(std::string_view name) const {
    return materials_.at(key_of(name));
}

}  // namespace urtext::quake3
