// Materials, entity classes and all else that a game declares by name in text files. Results own all that
// they hold, unless they say otherwise. A broken file is read as far as the engine reads it, with a warning.
// A name that is not declared is `not_found`, and a broken body `malformed`.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/files/search_path.hpp"
#include "urtext/idtech4/dialects.hpp"
#include "urtext/idtech4/material.hpp"
#include "urtext/level/generation.hpp"

namespace urtext::idtech4 {

/// Later releases may add types.
enum class DeclarationType {
    table,
    material,
    skin,
    sound,
    entity_def,
    map_def,
    model,
    fx,
    particle,
    articulated_figure,
    pda,
    email,
    video,
    audio,
    // Quake 4 only.
    effect,
    material_type,
    lip_sync,
    playback,
    player_model,
    camera,
    // Prey only.
    beam,
    // The Dark Mod only.
    xdata,
    subtitles,
};

/// As files spell it: "entityDef".
std::string_view name_of(DeclarationType type);

struct Declaration {
    DeclarationType type = DeclarationType::material;
    std::string name;  ///< In lower case, with forward slashes, and cut at its last dot.
    std::uint64_t line = 0;
    Blob body;  ///< With its braces, and with Quake 4's guides expanded.
    std::uint64_t body_line = 0;
    std::shared_ptr<const FoundFile> file = {};

    /// The name that finds it again. Like the engine, a search cuts a name at its last dot.
    std::string lookup_name() const { return name + '.'; }
};

struct DeclarationFile {
    std::vector<Declaration> declarations;
    Warnings warnings;
};

/// Splits one file, whose `name` tells the type of declarations that state none. Guides are not expanded.
DeclarationFile split_declarations(const Blob& content, std::string_view name,
                                   Dialect dialect = Dialect::doom3);

struct FrameCommand {
    std::uint32_t frame = 1;  ///< From 1.
    std::string text;         ///< Its words, such as "sound_body snd_footstep".
};

struct ModelDeclaration {
    struct Animation {
        std::string name;
        std::vector<std::string> files = {};
        std::string mesh = {};  ///< The one that the model had when the animation was named.
        std::uint64_t line = 0;
        bool is_inherited = false;
        bool overrides = false;  ///< It took the place of an inherited one.
        /// The highest frame, from 1, that has a command, and the joints that the commands name.
        std::uint32_t last_frame = 0;
        std::vector<std::string> joints = {};
        std::vector<FrameCommand> commands = {};
    };

    std::string mesh;
    std::string skin;
    Vec3 offset{};
    std::vector<Animation> animations;
    std::vector<Declaration> ancestors;       ///< The models that it inherits from, the nearest last.
    std::vector<std::string> channel_joints;  ///< Those that its own channels name.
    bool is_refused = false;                  ///< The engine gives it up, for the reason in the last warning.
    Warnings warnings;
};

struct Skin {
    std::vector<std::string> models;  ///< For editors.
    /// A material and the one that replaces it. "*" stands for any.
    std::vector<std::array<std::string, 2>> replacements;
    Warnings warnings;
};

struct SoundShader {
    std::vector<std::string> samples;  ///< Lead-ins too.
    std::string alternative;           ///< Another sound shader.
    std::vector<std::string> lead_ins;
    Warnings warnings;  ///< With Code::broken_definition, the engine plays its default sound instead.
};

/// For parse_ase without declarations: only the folders that a bitmap may lie in are set.
StaticOptions bitmap_options(const SearchPath& files, Dialect dialect);

/// The index of a game's declarations. Of several with one type and name the first wins, in the sorted order
/// of their files, whichever archives those are in. Bodies are parsed when they are asked for.
///
/// Constant once made: copies are cheap, and any number of threads may use one.
class Declarations {
public:
    /// By default the dialect is as dialect_of() says.
    explicit Declarations(SearchPath files, std::optional<Dialect> dialect = {});
    /// Builds the index in parallel, through the level cache.
    [[nodiscard]] static Result<Declarations> load(level::Generation& generation,
                                                   std::optional<Dialect> dialect = {});

    const SearchPath& files() const&;
    SearchPath files() const&& { return files(); }
    Dialect dialect() const;
    /// Files that could not be read to their end, and the like.
    const Warnings& warnings() const&;
    Warnings warnings() const&& { return warnings(); }

    /// In the engine's order, those that lose included.
    std::span<const Declaration> all() const&;
    std::vector<Declaration> all() const&& { return {all().begin(), all().end()}; }
    /// The one that wins, or null.
    const Declaration* find(DeclarationType type, std::string_view name) const&;
    std::shared_ptr<const Declaration> find(DeclarationType type, std::string_view name) const&& {
        return {index_, find(type, name)};
    }

    struct Definition {
        DeclarationType type;
        FoundFile file;
        std::uint64_t line;
        bool wins;
        bool file_is_hidden;  ///< Another file of its name wins, so the engine never reads this one.
    };
    /// Every definition of the name, of any type. It reads the hidden files on each call.
    std::vector<Definition> definitions_of(std::string_view name) const;

    /// As in the engine there is always one: an undeclared material shows the image of its name, and a broken
    /// one "_default", with a warning.
    Material material(std::string_view name, Warnings& warnings) const;
    /// For parse_ase and parse_lwo, with the names of the mounted folders.
    StaticOptions static_options() const;

    /// Its keys, including inherited ones, and its name as "classname".
    [[nodiscard]] Result<Keys> entity_def(std::string_view name) const;
    /// What the engine survives in it: parents that the game lacks, and keys that it sets twice.
    [[nodiscard]] Result<Warnings> entity_def_flaws(std::string_view name) const;
    /// An entity's own keys, then those of its class that it lacks.
    [[nodiscard]] Result<Keys> spawn_keys(const Keys& entity) const;
    /// The model, including what it inherits.
    [[nodiscard]] Result<ModelDeclaration> model(std::string_view name) const;
    [[nodiscard]] Result<Skin> skin(std::string_view name) const;
    [[nodiscard]] Result<SoundShader> sound(std::string_view name) const;

private:
    struct Index;
    explicit Declarations(std::shared_ptr<const Index> index) : index_(std::move(index)) {}

    std::shared_ptr<const Index> index_;
};

}  // namespace urtext::idtech4
