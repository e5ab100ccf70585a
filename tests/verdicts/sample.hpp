// A small game that ioquake3 plays without complaint, and changes to it.
#pragma once

#include <random>

#include "support/bsp_builder.hpp"
#include "support/sample_games.hpp"
#include "support/zip_builder.hpp"

namespace urtext::testing {

/// The level: a floor, a wall of each material, a fog, and the brush models *1 to *3.
struct Sample {
    Sample();

    BspBuilder map;
    GameFiles files;  ///< All others of the level's archive.

    std::string& script() { return files.at("scripts/t.shader"); }
    void add_wall(std::string_view material);

    std::vector<ZipMember> members() const;
    /// The files of the game's folder.
    GameFiles game() const;
};

/// The game's folder with another archive in place of the level's.
GameFiles game_with_archive(std::string archive, const std::string& name = "level.pk3");

struct Change {
    std::string what;
    GameFiles game;
    /// Why `check` may warn although the engine says nothing. It never excuses an error.
    std::string_view unseen_fault = {};
    /// The archive is damaged in a way that is an error by docs/check.md, though this level survives it.
    bool is_error_anyway = false;
};

using Changes = std::vector<Change>;

Changes picked_shader_changes();
Changes random_shader_changes();
Changes picked_image_changes();
Changes random_image_changes();
Changes picked_entity_changes();
Changes random_entity_changes();
Changes archive_changes();

/// Drops, doubles or misspells a word, joins or breaks a line, or cuts the text. Says what it did.
std::string mistype(std::string& text, std::mt19937& random);

/// Changes one of the `count` bytes from `first` on. Says what it did.
std::string change_a_byte(std::string& file, std::size_t first, std::size_t count, std::mt19937& random);

std::string repeated(std::string_view text, std::size_t count);

}  // namespace urtext::testing
