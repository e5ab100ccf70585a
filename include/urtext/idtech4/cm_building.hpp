// Building collision as the engine does when it finds no .cm or a stale one, with its very bytes. What is
// given must be as a parser returned it. Any thread may build, and the number of jobs never changes the
// result. Geometry that would take far more work than its size suggests is refused: see docs/limits.md.
#pragma once

#include <string>

#include "urtext/idtech4/cm.hpp"
#include "urtext/idtech4/finished.hpp"

namespace urtext::idtech4 {

struct BuildOptions {
    Dialect dialect = Dialect::doom3;
    unsigned jobs = 0;  ///< Threads; 0 for all processors.
};

/// A model for each entity that has brushes or patches. With the `areas` of the level's .proc, which may be
/// null, what lies in solid is left out. As in the engine, the result lists its polygons in another order
/// than the same file would after parse_cm(), so that of two equal hits a query may find the other.
[[nodiscard]] Result<Cm> build_cm(const Map& map, const Areas* areas, const MaterialLookup& materials,
                                  const BuildOptions& options = {});

/// One model, from a static one. `name` is that of its file in the game.
[[nodiscard]] Result<Cm> build_cm(const FinishedModels& model, std::string_view name,
                                  const MaterialLookup& materials, const BuildOptions& options = {});

/// The text of a .cm. Fails if a name holds what the format cannot.
[[nodiscard]] Result<std::string> write_cm(const Cm& cm);

}  // namespace urtext::idtech4
