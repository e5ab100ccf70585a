// id Tech 4's collision queries as data, for tests and benchmarks: the recorded ones, and random ones for any
// level.
#pragma once

#include <variant>

#include "support/table.hpp"
#include "urtext/idtech4/collision.hpp"

namespace urtext::testing {

struct ClipQuery {
    const idtech4::Body& body() const;
    const idtech4::Placement& placement() const;

    std::variant<idtech4::TraceQuery, idtech4::ContactsQuery, idtech4::ContentsQuery, idtech4::RotationQuery>
        query;
    std::size_t room = 0;     ///< For contacts.
    std::int32_t shape = -1;  ///< Of the body, or -1 for a point.
    std::int32_t model = 0;   ///< A shape's number is inverted.
};

struct ClipAnswer {
    idtech4::Trace trace;
    std::uint32_t number = 0;  ///< The contents, or the count of contacts.
    std::array<idtech4::Hit, 32> contacts;
};

/// The queries point to its shapes, so it cannot be copied.
struct ClipQueries {
    ClipQueries() = default;
    ClipQueries(ClipQueries&&) = default;

    std::vector<idtech4::TraceModel> shapes;
    std::vector<ClipQuery> queries;
};

/// The models that some queries name.
class ClipTargets {
public:
    ClipTargets(const idtech4::CollisionMap& map, std::span<const idtech4::TraceModel> shapes,
                const idtech4::CollisionOptions& options = {});

    void answer(const ClipQuery& query, ClipAnswer& answer) const;

private:
    std::vector<idtech4::CollisionModel> models_, shapes_;
};

/// A file of the corpus's idtech4-collision, which must be there.
std::filesystem::path clip_data(std::string_view name);
/// The rows of its index.tsv.
std::vector<TableRow> clip_levels();
/// The materials of one of the corpus's games, or of none if it has no such folder.
idtech4::Declarations corpus_materials(std::string_view game,
                                       idtech4::Dialect dialect = idtech4::Dialect::doom3);

/// In the language of `urtext query`. The shapes must be defined first, from 1 on.
ClipQueries parse_clip_queries(std::string_view text, const idtech4::CollisionMap& map);
/// Of every kind, near the faces, edges and corners of a level's models. Many start where another stopped.
ClipQueries random_clip_queries(const idtech4::Cm& cm, const idtech4::CollisionMap& map, std::size_t count,
                                unsigned seed);

/// Every bit that the answer has, as text.
std::string text_of(const ClipQuery& query, const ClipAnswer& answer);

}  // namespace urtext::testing
