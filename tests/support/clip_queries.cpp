#include "support/clip_queries.hpp"

#include <random>

#include <fmt/ranges.h>

#include "core/failure.hpp"
#include "idtech4/arithmetic.hpp"
#include "idtech4/query/query.hpp"
#include "support/folders.hpp"
#include "urtext/idtech4/pk4.hpp"

namespace urtext::testing {
namespace {

namespace id = idtech4;

class QueryMaker {
public:
    QueryMaker(const id::Cm& cm, const id::CollisionMap& map, ClipQueries& made, unsigned seed)
        : cm_(cm), made_(made), targets_(map, made.shapes), random_(seed) {}

    void add() {
        if (made_.queries.empty() || below(3) != 0) choose_place();
        ClipQuery& query = made_.queries.emplace_back(ClipQuery{.shape = shape_, .model = model_});
        const id::Body body{shape_ < 0 ? nullptr : &made_.shapes[shape_], axis_,
                            below(4) == 0 ? 1 + below(15) : ~0U};
        const Vec3 any = vector(1);
        const Vec3 way = below(3) == 0 || any == Vec3{} ? unit_axis() : id::normalised(any);
        switch (below(7)) {
            case 0: query.query = id::ContentsQuery{place_, body, placement_}; break;
            case 1:
                query.query = id::ContactsQuery{place_, way, std::abs(number(12)), body, placement_};
                query.room = 1 + below(32);
                break;
            case 2:
            case 3:
                query.query =
                    id::RotationQuery{place_, place_ + vector(std::array{0.0f, 8.0f, 80.0f}[below(3)]),
                                      way,    number(std::array{5.0f, 170.0f, 400.0f}[below(3)]),
                                      body,   placement_};
                break;
            default:
                query.query = id::TraceQuery{place_, place_ + way * number(below(4) == 0 ? 3000 : 120), body,
                                             placement_};
        }
        ClipAnswer answer{{.end = place_, .end_axis = axis_}};
        targets_.answer(query, answer);
        place_ = answer.trace.end;
        if (shape_ >= 0) axis_ = answer.trace.end_axis;
    }

private:
    // The standard's distributions differ between libraries.
    std::uint32_t below(std::size_t end) { return static_cast<std::uint32_t>(random_() % end); }

    /// Half are multiples of a quarter, which makes ties.
    float number(float most) {
        const float any = most * (static_cast<float>(below(1 << 24)) * 0x1p-23f - 1);
        return below(2) == 0 ? any : std::round(4 * any) / 4;
    }

    Vec3 vector(float most) { return {number(most), number(most), number(most)}; }
    Vec3 unit_axis() { return id::identity_axis[below(3)] * (below(2) == 0 ? 1.0f : -1.0f); }
    id::Axis any_axis() { return below(2) == 0 ? id::identity_axis : id::axis_of_angles(vector(180)); }

    void choose_place() {
        shape_ = below(4) == 0 ? -1 : static_cast<std::int32_t>(below(made_.shapes.size()));
        axis_ = any_axis();
        model_ = static_cast<std::int32_t>(below(4) == 0 ? below(cm_.models.size()) : 0);
        std::span<const Vec3> vertices = cm_.models[model_].vertices.of(cm_.vertices);
        if (below(10) == 0 || vertices.empty()) {
            model_ = ~static_cast<std::int32_t>(below(made_.shapes.size()));
            vertices = made_.shapes[~model_].vertices();
        }
        placement_ = below(4) == 0 ? id::Placement{vector(500), any_axis()} : id::Placement();
        // Vertices that follow one another are mostly of one polygon.
        const std::size_t first = below(vertices.size());
        const Vec3 near = lerp(vertices[first], vertices[(first + 1 + below(2)) % vertices.size()],
                               static_cast<float>(below(3)) / 3);
        place_ = id::turned(near, placement_.axis) + placement_.origin + vector(48);
    }

    const id::Cm& cm_;
    ClipQueries& made_;
    ClipTargets targets_;
    std::mt19937 random_;
    std::int32_t shape_ = -1, model_ = 0;
    Vec3 place_{};
    id::Axis axis_{};
    id::Placement placement_;
};

std::string text_of_hit(const id::Hit& hit) {
    return fmt::format(" {} {} {:a} {:a} {:a} {} {} {} {} {} {:a}", static_cast<int>(hit.kind), hit.contents,
                       fmt::join(hit.normal, " "), hit.dist, fmt::join(hit.point, " "), hit.model_feature,
                       hit.shape_feature, hit.names_polygon, hit.polygon, hit.material,
                       fmt::join(hit.local_point, " "));
}

}  // namespace

const id::Body& ClipQuery::body() const {
    return std::visit([](const auto& one) -> const id::Body& { return one.body; }, query);
}

const id::Placement& ClipQuery::placement() const {
    return std::visit([](const auto& one) -> const id::Placement& { return one.placement; }, query);
}

ClipTargets::ClipTargets(const id::CollisionMap& map, std::span<const id::TraceModel> shapes,
                         const id::CollisionOptions& options) {
    for (std::int32_t i = 0; i < map.model_count(); ++i) models_.push_back(unwrap(map.model(i)));
    for (const id::TraceModel& shape : shapes) shapes_.emplace_back(shape, options);
}

void ClipTargets::answer(const ClipQuery& query, ClipAnswer& answer) const {
    const id::CollisionModel& model = query.model < 0 ? shapes_[~query.model] : models_[query.model];
    if (const auto* const trace = std::get_if<id::TraceQuery>(&query.query)) {
        answer.trace = model.trace(*trace);
    } else if (const auto* const position = std::get_if<id::ContentsQuery>(&query.query)) {
        answer.number = model.contents(*position);
    } else if (const auto* const contacts = std::get_if<id::ContactsQuery>(&query.query)) {
        answer.number =
            static_cast<std::uint32_t>(model.contacts(*contacts, {answer.contacts.data(), query.room}));
    } else {
        answer.trace = model.rotate(std::get<id::RotationQuery>(query.query));
    }
}

std::filesystem::path clip_data(std::string_view name) {
    return corpus().value() / "idtech4-collision" / name;
}

std::vector<TableRow> clip_levels() {
    return read_table(clip_data("index.tsv"));
}

id::Declarations corpus_materials(std::string_view game, id::Dialect dialect) {
    const std::filesystem::path folder = corpus().value() / "idtech4" / game;
    const bool has_any = !game.starts_with("deb:") && exists(folder / "materials");
    return id::Declarations(has_any ? unwrap(id::mount(std::array{folder})) : SearchPath(), dialect);
}

ClipQueries parse_clip_queries(std::string_view text, const id::CollisionMap& map) {
    ClipQueries made;
    id::query::Shapes shapes;
    for (const Line& line : split_lines(text)) {
        const auto parsed = id::query::parse(line, map, shapes);
        if (const auto* const defined = std::get_if<id::query::Definition>(&parsed)) {
            shapes.emplace(defined->id, id::NamedShape{defined->shape, id::CollisionModel(defined->shape)});
            made.shapes.push_back(defined->shape);
        }
        const auto* const question = std::get_if<id::query::Question>(&parsed);
        if (question == nullptr) continue;
        ClipQuery& query =
            made.queries.emplace_back(ClipQuery{.room = question->room, .model = question->model_number});
        std::visit(
            [&](auto one) {
                for (const auto& [number, known] : shapes)
                    query.shape = one.body.shape == &known.shape ? number - 1 : query.shape;
                if (query.shape >= 0) one.body.shape = &made.shapes[query.shape];
                query.query = one;
            },
            question->query);
    }
    return made;
}

ClipQueries random_clip_queries(const id::Cm& cm, const id::CollisionMap& map, std::size_t count,
                                unsigned seed) {
    using id::TraceModel;
    const Bounds odd{{-9, -14.5f, 1}, {15, 8, 21.1f}};
    ClipQueries made;
    made.shapes = {TraceModel::box(id::player_box),
                   TraceModel::box({{-70, -50, -3}, {60, 55, 90}}),
                   TraceModel::box({{1, 2, 3}, {1, 2, 3}}),
                   TraceModel::octahedron(odd),
                   TraceModel::dodecahedron(odd),
                   unwrap(TraceModel::cylinder(id::player_box, 8)),
                   unwrap(TraceModel::cylinder(odd, 10)),
                   unwrap(TraceModel::cone(odd, 15)),
                   TraceModel::bone(30, 9),
                   unwrap(TraceModel::polygon(
                       std::array<Vec3, 4>{{{-12, -8, 0}, {12, -8, 0}, {12, 8, 0}, {-12, 8, 0}}}))};
    for (QueryMaker maker(cm, map, made, seed); made.queries.size() < count;) maker.add();
    return made;
}

std::string text_of(const ClipQuery& query, const ClipAnswer& answer) {
    const bool has_contacts = std::holds_alternative<id::ContactsQuery>(query.query);
    if (has_contacts || std::holds_alternative<id::ContentsQuery>(query.query)) {
        std::string text = std::to_string(answer.number);
        for (const id::Hit& hit : std::span(answer.contacts).first(has_contacts ? answer.number : 0))
            text += text_of_hit(hit);
        return text;
    }
    std::string text = fmt::format("{:a} {:a}", answer.trace.fraction, fmt::join(answer.trace.end, " "));
    for (const Vec3& row : answer.trace.end_axis) text += fmt::format(" {:a}", fmt::join(row, " "));
    return text + text_of_hit(answer.trace.hit);
}

}  // namespace urtext::testing
