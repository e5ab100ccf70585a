#include "idtech4/level/need_finder.hpp"

#include "files/names.hpp"
#include "idtech4/declarations/body.hpp"
#include "idtech4/declarations/keywords.hpp"
#include "idtech4/level/sources.hpp"
#include "idtech4/names.hpp"
#include "idtech4/text/keys.hpp"
#include "urtext/core/text.hpp"

namespace urtext::idtech4 {
namespace {

using Type = DeclarationType;

struct Reference {
    std::string_view words;
    Type type;
};

struct KeyStart {
    std::string_view start;
    Type type;
    DialectSet dialects = in::all;
    bool is_optional = false;  ///< A name that is not declared is no fault.
};

constexpr DialectSet but_quake4 = in::all - in::quake4;

// An entity's keys, by how they start. The first row that fits counts.
constexpr auto key_starts = std::to_array<KeyStart>({
    {"model", Type::model},
    {"skin", Type::skin},
    {"inv_icon", Type::material},
    {"def_", Type::entity_def},
    {"mtr_", Type::material},
    {"snd_", Type::sound},
    {"def", Type::entity_def, but_quake4, true},
    {"mtr", Type::material, but_quake4},
    {"snd", Type::sound, but_quake4},
    {"fx", Type::fx, but_quake4},
    {"smoke", Type::particle, but_quake4},
    {"pda_name", Type::pda, in::doom_games},
    {"video", Type::video, in::doom_games},
    {"audio", Type::audio, in::doom_games},
    {"xdata", Type::xdata, in::darkmod, true},
    {"fx_", Type::effect, in::quake4},
    {"texture", Type::material, in::quake4},
    {"screenshot", Type::material, in::quake4},
    {"playback_", Type::playback, in::quake4},
    {"lipsync_", Type::lip_sync, in::quake4},
});

// In effects, particles, PDAs and their recordings, the words that a name follows.
constexpr auto naming_keywords = std::to_array<Reference>({
    {" material decal light video preview ", Type::material},
    {" sound soundshader audio ", Type::sound},
    {" model particle ", Type::model},
    {" launch projectile shockwave ", Type::entity_def},
    {" pda_video ", Type::video},
    {" pda_audio ", Type::audio},
});

// A level can name any file. Only types that the engine loads count as needs, so that packing a level never
// takes in a configuration file with its passwords.
bool engine_loads(NeedKind kind, std::string_view file) {
    switch (kind) {
        case NeedKind::model:
            return has_extension_among(
                file, ".ase .lwo .ma .flt .md3 .liquid .md5mesh .md5meshc .md5r .md5rc .obj .dae .glb .gltf");
        case NeedKind::animation: return has_extension_among(file, ".md5anim .md5animc");
        case NeedKind::image: return has_extension_among(file, ".tga .jpg .png .pcx .bmp .dds .exr .hdr");
        case NeedKind::sound: return has_extension_among(file, ".wav .ogg");
        case NeedKind::video: return has_extension_among(file, ".roq .bik .mp4 .avi");
        case NeedKind::gui: return has_extension_among(file, ".gui .guic");
        default: return true;  // Their folder or extension is the engine's choice, and not the level's.
    }
}

bool names_gui_file(std::string_view key) {
    return key.starts_with("gui") && !key.starts_with("gui_parm") && key != "gui_noninteractive" &&
           key != "gui_inventory";
}

/// The names under which a sample is looked for in a language, before its own.
std::vector<std::string> translations_of(std::string_view sample, bool is_lead_in,
                                         const std::string& language, const DialectRules& rules) {
    const std::string name = fold_name(sample);
    if (!rules.voices_beside) {
        constexpr std::string_view voices = "sound/vo/";
        if (is_lead_in || language == "english" || !name.starts_with(voices)) return {};
        return {fmt::format("{}{}/{}", voices, language, name.substr(voices.size()))};
    }
    const std::size_t at = name.find("/vo/");
    if (at == std::string::npos || language.empty()) return {};
    const auto joined_by = [&](char sign) { return std::string(name).insert(at + 3, sign + language); };
    return {joined_by('_'), joined_by('/')};
}

}  // namespace

bool NeedFinder::is_new(std::string_view kind, std::string_view name) {
    return seen_.insert(std::string(kind) + ' ' + fold_name(name)).second;
}

void NeedFinder::add_materials(const Names& materials, const std::string& needed_by) {
    for (std::size_t i = 0; i < materials.size(); ++i) request(Type::material, materials[i], needed_by);
}

void NeedFinder::add_images(const Names& images, const std::string& needed_by) {
    for (std::size_t i = 0; i < images.size(); ++i) add_image({std::string(images[i])}, needed_by);
}

void NeedFinder::add_entities(const Map& map, std::string_view filter) {
    for (const Entity& entity : map.entities) {
        if (!entity.primitives.empty()) add_inline_model(entity.keys.find("model").value_or(""));
    }
    for (std::size_t i = 0; i < map.entities.size(); ++i) {
        const Keys& own = map.entities[i].keys;
        if (!passes_filter(own, filter)) continue;
        const std::string needed_by =
            std::string("entity ").append(own.find("name").value_or(std::to_string(i)));
        // The engine loads what a class names even where an entity sets the key otherwise.
        request(Type::entity_def, own.find("classname").value_or(""), needed_by);
        add_keys(own, needed_by);
    }
}

void NeedFinder::add_keys(const Keys& keys, const std::string& needed_by) {
    for (const auto& [key, value] : keys.pairs) add_key(lower_case(key), value, needed_by);
}

void NeedFinder::add_key(std::string_view key, const std::string& value, const std::string& needed_by) {
    constexpr std::string_view for_spawned = "spawn_";
    while (rules_.spawner_keys && key.starts_with(for_spawned)) key.remove_prefix(for_spawned.size());
    if (key == "texture" || key == "s_shader")
        return request(key == "texture" ? Type::material : Type::sound, value, needed_by);
    if (key == "clipmodel") return add_collision_file(value, needed_by);
    if (names_gui_file(key)) return add_file(NeedKind::gui, value, needed_by);
    const auto row = std::ranges::find_if(key_starts, [&](const KeyStart& one) {
        return one.dialects.has(declarations_.dialect()) && key.starts_with(one.start);
    });
    if (row == key_starts.end() || (row->is_optional && !declarations_.find(row->type, value))) return;
    if (row->type == Type::lip_sync && declarations_.find(Type::sound, value))
        request(Type::sound, value, needed_by);
    if (row->type == Type::material && rules_.material_lists) {
        for (const std::string_view name : split_list(value)) request(row->type, name, needed_by);
        return;
    }
    // A smoke's name may be followed by a joint's.
    request(row->type, row->type == Type::particle ? value.substr(0, value.find('-')) : value, needed_by);
}

void NeedFinder::request(Type type, std::string_view name, const std::string& needed_by) {
    if (!name.empty() && is_new(std::string("declared ").append(name_of(type)), name))
        pending_.push_back({type, std::string(name), needed_by});
}

std::vector<Need> NeedFinder::take_needs() {
    for (; !pending_.empty(); pending_.pop_front()) {
        const Result<void> outcome = guarded({}, [&] { follow(pending_.front()); });
        if (outcome) continue;
        warnings_.push_back(as_warning(outcome.error(), Code::broken_definition, pending_.front().name));
        if (const Declaration* broken = declarations_.find(pending_.front().type, pending_.front().name))
            leave_unfollowed(*broken->file);
    }
    return std::exchange(needs_, {});
}

std::optional<FoundFile> NeedFinder::unread_stand_in(NeedKind kind, std::string_view name) {
    std::optional<FoundFile> file = stand_ins_.of_file(kind, name);
    if (file) leave_unfollowed(*file);
    return file;
}

bool NeedFinder::is_followed(const Need& need) const {
    return !need.file || (need.kind != NeedKind::gui && !unfollowed_.contains(need.file->name));
}

void NeedFinder::follow(const Request& wanted) {
    const auto& [type, name, asker] = wanted;
    const Declaration* declaration = declarations_.find(type, name);
    const std::string subject = fmt::format("{} {}", name_of(type), name);
    if (declaration) add_file(NeedKind::declaration, declaration->file->name, subject);

    if (type == Type::material) return follow_material(name, declaration ? subject : asker);
    if (type == Type::model) return declaration ? follow_model(name, subject) : add_model_file(name, asker);
    if (type == Type::sound && !declaration) return add_sound_file(name, asker);
    if (!declaration) return needs_.push_back({NeedKind::declaration, subject, asker});

    if (type == Type::entity_def) {
        add_keys(unwrap(declarations_.entity_def(name)), subject);
        // Request its parents too, so that their files are listed.
        for (const auto& [key, parent] : unwrap(parse_body(*declaration, read_keys)).pairs) {
            if (starts_without_case(key, "inherit")) request(type, parent, subject);
        }
    } else if (type == Type::skin) {
        for (const auto& [from, to] : unwrap(declarations_.skin(name)).replacements)
            request(Type::material, to, subject);
    } else if (type == Type::sound) {
        const SoundShader sound = unwrap(declarations_.sound(name));
        std::ranges::copy(sound.warnings, std::back_inserter(warnings_));
        for (const std::string& sample : sound.samples)
            add_sound_file(sample, subject, std::ranges::count(sound.lead_ins, sample) > 0);
        request(type, sound.alternative, subject);
    } else if (type != Type::xdata && type != Type::lip_sync && type != Type::playback) {
        follow_keywords(*declaration, subject);
    }
}

void NeedFinder::follow_material(const std::string& name, const std::string& needed_by) {
    const Material found = declarations_.material(name, warnings_);
    const Material& material = found.as_written ? *found.as_written : found;
    for (const std::string& table : material.tables)
        add_file(NeedKind::declaration, declarations_.find(Type::table, table)->file->name, needed_by);
    const auto add_program = [&](const ImageProgram& program) {
        for (const std::string& image : program.sources)
            add_image(ImageUse::in(program, image), needed_by, program.text);
    };
    for (const MaterialStage& stage : material.stages) {
        add_program(stage.image);
        std::ranges::for_each(stage.program_images, add_program);
        add_file(NeedKind::video, stage.video, needed_by,
                 {stage.video, fmt::format("video/{}", stage.video)});
        for (const std::string& program : stage.programs) add_program_file(program, needed_by);
    }
    add_program(material.light_falloff);
    std::ranges::for_each(material.other_images, add_program);
    add_file(NeedKind::gui, material.gui, needed_by);
    request(Type::particle, material.particle, needed_by);
}

// A GLSL program is several files, which the material names together.
void NeedFinder::add_program_file(const std::string& program, const std::string& needed_by) {
    if (rules_.built_in_programs) return;
    const std::string name = fmt::format("glprogs/{}", program);
    bool has_parts = false;
    for (const std::string_view extension : split_words(rules_.program_parts)) {
        for (const std::string& part : {name + std::string(extension), with_extension(name, extension)}) {
            if (!declarations_.files().find_if_any(part)) continue;
            has_parts = true;
            add_file(NeedKind::program, part, needed_by);
        }
    }
    if (!has_parts || declarations_.files().find_if_any(name)) add_file(NeedKind::program, name, needed_by);
}

void NeedFinder::add_guides(const std::string& needed_by) {
    if (!rules_.guides) return;
    for (const FoundFile& file : declarations_.files().list("guides/*.guide"))
        add_file(NeedKind::declaration, file.name, needed_by);
}

void NeedFinder::follow_model(const std::string& name, const std::string& needed_by) {
    const ModelDeclaration model = unwrap(declarations_.model(name));
    std::ranges::copy(model.warnings, std::back_inserter(warnings_));
    add_file(NeedKind::model, model.mesh, needed_by);
    request(Type::skin, model.skin, needed_by);
    for (const ModelDeclaration::Animation& animation : model.animations) {
        for (const std::string& file : animation.files) {
            // Such a name is that of an animation inside a model's file.
            if (!rules_.gltf_models || !has_extension_among(file, ".glb .gltf"))
                add_file(NeedKind::animation, file, needed_by);
        }
    }
    for (const Declaration& parent : model.ancestors)
        add_file(NeedKind::declaration, parent.file->name, needed_by);
}

void NeedFinder::follow_keywords(const Declaration& declaration, const std::string& needed_by) {
    unwrap(parse_body(declaration, [&](Lexer& lexer) {
        while (lexer.next()) {
            if (lexer.kind() != TokenKind::name) continue;
            const std::string word = lower_case(lexer.text());
            const auto row = std::ranges::find_if(
                naming_keywords, [&](const Reference& known) { return is_listed(known.words, word); });
            // In Quake 4's effects some of these words open a block, after a label.
            if (row == naming_keywords.end() || !lexer.next_on_line() ||
                lexer.kind() == TokenKind::punctuation)
                continue;
            const std::string name(lexer.text());
            if (!lexer.accept('{')) request(row->type, name, needed_by);
        }
    }));
}

void NeedFinder::add_model_file(const std::string& name, const std::string& needed_by) {
    if (ends_without_case(name, ".prt")) return request(Type::particle, name, needed_by);
    if (ends_without_case(name, ".beam")) return request(Type::beam, name, needed_by);
    if (name.starts_with('_')) return;  // Built in, such as "_beam" and "_sprite".
    add_file(NeedKind::model, name, needed_by);
    add_collision_file(name, needed_by);
}

// Without a .cm, the engine builds one from a static model.
void NeedFinder::add_collision_file(const std::string& model, const std::string& needed_by) {
    if (const std::string file = with_extension(model, ".cm");
        find_source(declarations_.files(), file, rules_)) {
        add_file(NeedKind::collision, file, needed_by);
    } else if (has_extension_among(model, ".ase .lwo")) {
        add_file(NeedKind::model, model, needed_by);
    }
}

void NeedFinder::add_image(const ImageUse& use, const std::string& needed_by, std::string_view program) {
    if (use.name.empty() || is_built_in_image(use.name)) return;
    std::optional<FoundFile> file =
        first_found(NeedKind::image, image_spellings(use, settings_.precompressed, declarations_.dialect()));
    if (!file) file = stand_ins_.of_image(program.empty() ? use.name : program);
    if (file) image_uses_.try_emplace(fold_name(file->name), use).first->second.add(use);
    std::string name = source_spellings(use.name, declarations_.dialect())[0];
    if (file ? is_new("file", file->name) : is_new("name", name))
        needs_.push_back({NeedKind::image, std::move(name), needed_by, std::move(file)});
}

void NeedFinder::add_sound_file(std::string_view name, const std::string& needed_by, bool is_lead_in) {
    const std::string file = has_extension(name) ? std::string(name) : with_extension(name, ".wav");
    std::vector<std::string> spellings;
    for (const std::string& one :
         followed_by(translations_of(file, is_lead_in, settings_.language, rules_), {file}))
        spellings.insert(spellings.end(), {with_extension(one, ".ogg"), one});
    add_file(NeedKind::sound, file, needed_by, std::move(spellings));
}

std::optional<FoundFile> NeedFinder::first_found(NeedKind kind,
                                                 const std::vector<std::string>& spellings) const {
    std::optional<FoundFile> file;
    for (auto spelling = spellings.begin(); !file && spelling != spellings.end(); ++spelling) {
        if (engine_loads(kind, *spelling)) file = find_source(declarations_.files(), *spelling, rules_);
    }
    return file;
}

void NeedFinder::add_file(NeedKind kind, std::string_view name, const std::string& needed_by,
                          std::vector<std::string> spellings) {
    if (name.empty() || !is_new("name", name)) return;
    if (spellings.empty()) spellings.emplace_back(name);
    std::optional<FoundFile> file = first_found(kind, spellings);
    if (!file) file = stand_ins_.of_file(kind, name);
    if (!file || is_new("file", file->name))
        needs_.push_back({kind, std::string(name), needed_by, std::move(file)});
}

}  // namespace urtext::idtech4
