// A .pos file as a tool sees it. Positions are in game units and degrees. Results own their text, and any
// thread may call these. A file that the game refuses is no error: its refusal says why.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "urtext/core/geometry.hpp"
#include "urtext/files/source.hpp"
#include "urtext/quake3/urt/persistence.hpp"
#include "urtext/report/record.hpp"

namespace urtext::quake3::urt {

struct PositionFile {
    std::optional<Position> values;  ///< If the game loads it.
    std::string refusal;             ///< Otherwise the rule that refuses it, and what to do.
    std::string name;                ///< The second line, which the game never reads.
};

/// Fails, as unsupported, only where it is not known what the game does. `name` is for messages.
[[nodiscard]] Result<PositionFile> parse_position_file(Bytes file, std::string_view name = {});

struct JudgedPosition {
    std::string location;  ///< As Source::location() gives it.
    Result<PositionFile> file;
};

/// Every .pos file in a `positions` folder, by name. One whose path the engine would not open gets a refusal.
/// Fails if a folder cannot be listed.
[[nodiscard]] Result<std::vector<JudgedPosition>> judge_positions(SourcePtr positions);

/// "loads", and then "values" or "refusal", and "name".
Record to_record(const PositionFile& file);

struct PositionEdit {
    std::optional<Vec3> origin = {};
    std::optional<Vec3> angles = {};
    std::optional<std::string> name = {};
};

/// The text of a file that the game loads. What `edit` leaves out keeps its text from `old`, because numbers
/// do not survive being read and written again. Angles that neither gives are zero.
[[nodiscard]] Result<std::string> edit_position_file(const PositionEdit& edit, std::string_view old = {});

/// Where a player's file lies in a `positions` folder. Fails if the engine would not open it, or it would lie
/// outside.
[[nodiscard]] Result<std::filesystem::path> position_path(const std::filesystem::path& positions,
                                                          std::string_view map, std::string_view guid);

}  // namespace urtext::quake3::urt
