#include "quake3/query/query.hpp"

#include <array>

#include "report/query_lines.hpp"

namespace urtext::quake3::query {
namespace {

Placement read_placement(QueryFields& fields) {
    return {fields.vector(), fields.vector()};
}

Move read_move(QueryFields& fields) {
    Move read{{fields.vector(), fields.vector(), fields.box()}, fields.index()};
    read.move.mask = fields.integer();
    read.move.capsule = fields.flag();
    return read;
}

struct Form {
    std::string_view keyword;
    std::string_view fields;
    Query (*read)(QueryFields&);
};

constexpr std::array<Form, 10> forms{{
    {"trace", "sx sy sz ex ey ez minx miny minz maxx maxy maxz model mask capsule",
     [](QueryFields& f) -> Query { return read_move(f); }},
    {"xtrace", "sx sy sz ex ey ez minx miny minz maxx maxy maxz model mask capsule ox oy oz pitch yaw roll",
     [](QueryFields& f) -> Query {
         Move read = read_move(f);
         read.placement = read_placement(f);
         return read;
     }},
    {"boxtrace",
     "bminx bminy bminz bmaxx bmaxy bmaxz ox oy oz sx sy sz ex ey ez minx miny minz maxx maxy maxz mask "
     "capsule",
     [](QueryFields& f) -> Query {
         const EntityBox target{f.box(), f.vector()};
         return BoxMove{{f.vector(), f.vector(), f.box(), f.integer(), f.flag()}, target};
     }},
    {"contents", "x y z model", [](QueryFields& f) -> Query { return Contents{f.vector(), f.index()}; }},
    {"xcontents", "x y z model ox oy oz pitch yaw roll",
     [](QueryFields& f) -> Query { return Contents{f.vector(), f.index(), read_placement(f)}; }},
    {"leaf", "x y z", [](QueryFields& f) -> Query { return LeafAt{f.vector()}; }},
    {"boxleafs", "minx miny minz maxx maxy maxz capacity",
     [](QueryFields& f) -> Query {
         return BoxLeafs{f.box(), static_cast<std::size_t>(f.within(0, 65536, "a count up to 65536"))};
     }},
    {"visible", "ax ay az bx by bz", [](QueryFields& f) -> Query { return Visible{f.vector(), f.vector()}; }},
    {"portal", "area1 area2 open",
     [](QueryFields& f) -> Query { return Portal{f.index(), f.index(), f.flag()}; }},
    {"connected", "area1 area2", [](QueryFields& f) -> Query { return Connected{f.index(), f.index()}; }},
}};

}  // namespace

std::optional<Query> parse(const Line& line) {
    QueryFields fields(line);
    if (fields.is_empty()) return std::nullopt;
    const Form& form = fields.form_among(forms);
    return form.read(fields.last(form.fields));
}

}  // namespace urtext::quake3::query
