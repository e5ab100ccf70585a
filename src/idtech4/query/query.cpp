#include "idtech4/query/query.hpp"

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/sizes.hpp"
#include "report/query_lines.hpp"

namespace urtext::idtech4::query {
namespace {

using Parsed = std::variant<std::monostate, Definition, Question>;

class LineReader {
public:
    LineReader(QueryFields& fields, const CollisionMap& map, const Shapes& shapes)
        : fields_(fields), map_(map), shapes_(shapes) {}

    Parsed trace() {
        fields_.next("sx sy sz ex ey ez");
        return with_body(TraceQuery{fields_.vector(), fields_.vector()});
    }

    Parsed rotate() {
        fields_.next("sx sy sz ox oy oz ax ay az degrees");
        return with_body(
            RotationQuery{fields_.vector(), fields_.vector(), fields_.vector(), fields_.number()});
    }

    Parsed contents() { return with_body(ContentsQuery{fields_.next("x y z").vector()}); }

    Parsed contacts() {
        fields_.next("x y z dx dy dz depth max");
        const ContactsQuery query{fields_.vector(), fields_.vector(), fields_.number()};
        return with_body(
            query, to_size(fields_.within(0, limits::contacts, fmt::format("0 to {}", limits::contacts))));
    }

    Parsed shape() {
        const auto id = static_cast<std::int32_t>(fields_.next("id kind").within(
            1, limits::named_shapes, fmt::format("1 to {}", limits::named_shapes)));
        const std::string_view kind = fields_.word();
        const bool is_polygon = equal_without_case(kind, "polygon");
        const std::size_t corners = is_polygon ? to_size(fields_.next("count").within(3, 10, "3 to 10")) : 0;
        std::vector<float> numbers;
        while (fields_.left() > 0) numbers.push_back(fields_.next("number").number());
        if (is_polygon && numbers.size() != 3 * corners)
            malformed({}, "polygon: found {} numbers, expected {} for its corners", numbers.size(),
                      3 * corners);
        return Definition{id, unwrap(TraceModel::named(kind, numbers))};
    }

private:
    const NamedShape& shape_with(std::int32_t id) const {
        const auto found = shapes_.find(id);
        if (found == shapes_.end()) malformed({}, "no shape {} has been defined", id);
        return found->second;
    }

    Axis axis() {
        const std::size_t left = fields_.next("AXIS").left();
        if (fields_.accept("I") && fields_.left() < left) return identity_axis;
        fields_.next("AXIS AXIS AXIS AXIS AXIS AXIS AXIS AXIS AXIS");
        return {fields_.vector(), fields_.vector(), fields_.vector()};
    }

    Parsed with_body(auto query, std::size_t room = 0) {
        const std::int32_t id = fields_.next("shape").index();
        query.body = {id == 0 ? nullptr : &shape_with(id).shape, axis(),
                      static_cast<std::uint32_t>(fields_.next("mask").integer())};
        const bool is_shape = fields_.next("model").accept("s");
        const std::int32_t number = fields_.next("model").index();
        query.placement = {fields_.next("ox oy oz").vector(), axis()};
        fields_.last("");
        if (is_shape) return Question{shape_with(number).as_model, query, -number, room};
        return Question{unwrap(map_.model(number)), query, number, room};
    }

    QueryFields& fields_;
    const CollisionMap& map_;
    const Shapes& shapes_;
};

struct Form {
    std::string_view keyword;
    Parsed (LineReader::*read)();
};

constexpr std::array<Form, 5> forms{{{"trace", &LineReader::trace},
                                     {"rotate", &LineReader::rotate},
                                     {"contents", &LineReader::contents},
                                     {"contacts", &LineReader::contacts},
                                     {"shape", &LineReader::shape}}};

}  // namespace

bool defines_shape(const Line& line) {
    const std::size_t start = line.text.find_first_not_of(" \t\v\f");
    return start != std::string_view::npos && starts_without_case(line.text.substr(start), "shape");
}

Parsed parse(const Line& line, const CollisionMap& map, const Shapes& shapes) {
    QueryFields fields(line);
    if (fields.is_empty()) return {};
    LineReader reader(fields, map, shapes);
    return (reader.*fields.form_among(forms).read)();
}

}  // namespace urtext::idtech4::query
