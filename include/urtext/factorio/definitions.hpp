// What Factorio's prototypes say about map generation. The text that it is made from may go afterwards. Text
// that cannot be read is an error with its place.
#pragma once

#include <memory>

#include "urtext/factorio/exchange.hpp"
#include "urtext/factorio/game.hpp"

namespace urtext::factorio {

struct Catalog;

/// A game's noise expressions and functions, planets, tiles, cliffs and entities. It never changes; copies
/// are cheap, and any number of threads may use it.
class Definitions {
public:
    /// Nauvis and Vulcanus, as in Factorio 2.0.77 to 2.1.14.
    static Definitions stock();
    /// From the data-raw-dump.json that `factorio --dump-data` writes. A faulty expression is an error only
    /// when it is used. `name` is for messages.
    [[nodiscard]] static Result<Definitions> from_dump(std::string_view json, std::string_view name = {});
    /// Runs the Lua of an install of Factorio 2.x, or of its `data` folder, and of mods. A mod's own error is
    /// a fault, with the file and line as its place. `report` is filled as far as the work gets.
    [[nodiscard]] static Result<Definitions> from_game(const std::filesystem::path& game,
                                                       const GameOptions& options = {},
                                                       GameReport* report = nullptr);

    /// These, with the lines `name = expression` and `name(a, b) = expression` of `text` added or replacing.
    [[nodiscard]] Result<Definitions> with(std::string_view text, std::string_view name = {}) const;

    /// A planet's own settings. Its surface seed is `map_seed` plus the planet's offset. An unknown planet is
    /// an invalid_argument that lists the known ones.
    [[nodiscard]] Result<Settings> settings(std::string_view planet, std::uint32_t map_seed) const;
    /// The same, with a string's seed and choices. A string from before 2.0 is unsupported. One that was
    /// taken on the surface of a planet other than Nauvis suits only that planet.
    [[nodiscard]] Result<Settings> settings(std::string_view planet, const Exchange& exchange) const;
    /// As the free preset(), but with the presets that mods have added or changed.
    [[nodiscard]] Result<Settings> preset(std::string_view name) const;

    /// Whether the generator or any definition reads this variable, such as "control:water:size".
    bool reads(std::string_view variable) const;

private:
    friend class Surface;
    friend const Catalog& catalog_of(const Definitions& definitions);
    explicit Definitions(std::shared_ptr<const Catalog> catalog) : catalog_(std::move(catalog)) {}

    std::shared_ptr<const Catalog> catalog_;
};

}  // namespace urtext::factorio
