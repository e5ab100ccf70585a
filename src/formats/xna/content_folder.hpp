#pragma once

#include "urtext/formats/game.hpp"

namespace urtext::formats {

/// Without regard to case.
bool is_named(const std::filesystem::path& folder, std::string_view name);

/// The nearest folder above a file on disk that is mounted, or named Content.
std::optional<std::filesystem::path> content_folder(const std::filesystem::path& file, const Game& game);

}  // namespace urtext::formats
