#include "clip/dhewm3.hpp"

#include <algorithm>
#include <bit>

#include "support/process.hpp"

namespace urtext::bench {
namespace {

namespace fs = std::filesystem;
using namespace idtech4;

// It refuses to run as root, whatever that may do in the namespace.
const std::vector<std::string> without_network{"unshare", "--map-user=1000", "--map-group=1000", "--net"};

fs::path program() {
    return testing::packaged("usr/games/dhewm3");
}

EngineShape engine_shape(const TraceModel& shape) {
    constexpr std::int32_t custom = 9;
    EngineShape made{.kind = custom,
                     .vertex_count = static_cast<std::int32_t>(shape.vertices().size()),
                     .edge_count = static_cast<std::int32_t>(shape.edges().size()),
                     .face_count = static_cast<std::int32_t>(shape.faces().size()),
                     .centre = shape.centre(),
                     .bounds = {shape.bounds().mins, shape.bounds().maxs},
                     .is_convex = shape.is_convex()};
    std::ranges::copy(shape.vertices(), made.vertices.begin());
    std::ranges::transform(shape.edges(), made.edges.begin() + 1, [](const TraceModel::Edge& edge) {
        return EngineShape::Edge{edge.vertices, edge.normal};
    });
    std::ranges::transform(shape.faces(), made.faces.begin(), [](const TraceModel::Face& face) {
        return EngineShape::Face{face.plane.normal,
                                 face.plane.distance,
                                 {face.bounds.mins, face.bounds.maxs},
                                 face.edge_count,
                                 face.edges};
    });
    return made;
}

struct Flattener {
    PeerQuery operator()(const TraceQuery& query) const { return {QueryKind::trace, query.start, query.end}; }
    PeerQuery operator()(const ContentsQuery& query) const { return {QueryKind::contents, query.position}; }

    PeerQuery operator()(const RotationQuery& query) const {
        return {QueryKind::rotation, query.start, query.pivot, query.direction, query.degrees};
    }

    PeerQuery operator()(const ContactsQuery& query) const {
        return {QueryKind::contacts, query.start, {}, query.direction, query.depth};
    }
};

PeerQuery peer_query(const testing::ClipQuery& query) {
    PeerQuery made = std::visit(Flattener(), query.query);
    made.room = static_cast<std::int32_t>(query.room);
    if (made.room > most_contacts)
        throw std::runtime_error("a query asks for more contacts than the peer has room for");
    made.shape = query.shape;
    made.axis = query.body().axis;
    made.mask = static_cast<std::int32_t>(query.body().mask);
    made.model = query.model;
    made.origin = query.placement().origin;
    made.model_axis = query.placement().axis;
    return made;
}

template <class T>
bool has_same_bits(const T& a, const T& b) {
    return std::bit_cast<std::array<char, sizeof a>>(a) == std::bit_cast<std::array<char, sizeof b>>(b);
}

bool agrees(const Hit& ours, const EngineHit& theirs) {
    return static_cast<std::int32_t>(ours.kind) == theirs.kind && has_same_bits(ours.point, theirs.point) &&
           has_same_bits(ours.normal, theirs.normal) && has_same_bits(ours.dist, theirs.distance) &&
           ours.contents == static_cast<std::uint32_t>(theirs.contents) &&
           ours.shape_feature == theirs.shape_feature &&
           (ours.names_polygon || ours.model_feature == theirs.model_feature);
}

}  // namespace

std::string Dhewm3::obstacle() {
    try {
        program();
    } catch (const std::exception&) {
        return "Debian's dhewm3 is not unpacked; ./dev bench clip takes it from contrib";
    }
    std::vector<std::string> command = without_network;
    command.emplace_back("true");
    const testing::Outcome outcome = testing::run_program(command);
    return outcome.status == 0 ? "" : "an empty network namespace cannot be made: " + outcome.err;
}

Dhewm3::Dhewm3(const fs::path& materials) {
    // It looks for the game library beside itself.
    fs::copy_file(program(), home_ / "dhewm3");
    fs::copy_file(URTEXT_PEER_MODULE, home_ / "base.so");
    home_.write("base/default.cfg", "\n");
    home_.write("base/materials/zzz.mtr",
                "_default { { blend blend\nmap _default } }\n_tracemodel { collision }\n");
    if (fs::exists(materials)) {
        for (const fs::directory_entry& file : fs::directory_iterator(materials))
            home_.write("base/materials/" + file.path().filename().string(), testing::read_text(file));
    }
    fs::create_directories(home_ / "base/locked");
    std::vector<std::string> command = without_network;
    command.insert(command.end(),
                   {"env", "HOME=" + home_.path().string(), "SDL_VIDEODRIVER=dummy", home_ / "dhewm3"});
    for (const char* const path : {"fs_basepath", "fs_savepath", "fs_devpath", "fs_configpath"})
        command.insert(command.end(), {"+set", path, home_.path()});
    command.insert(command.end(), {"+set", "net_serverDedicated", "1", "+set", "s_noSound", "1", "+set",
                                   "net_ip", "127.0.0.1"});
    process_.emplace(command, home_ / "log");
    send(Job::primitives, std::vector<PeerPrimitive>());
}

Dhewm3::~Dhewm3() {
    std::error_code ignored;
    fs::permissions(home_ / "base/locked", fs::perms::owner_all, ignored);
}

void Dhewm3::take_map(const Map& map, const std::string& nodes) {
    std::string names;
    auto name_count = static_cast<std::int32_t>(map.materials.size());
    for (std::size_t i = 0; i < map.materials.size(); ++i) names.append(map.materials[i]).push_back('\0');
    std::vector<PeerPrimitive> primitives;
    std::vector<PeerSide> sides;
    std::vector<Point> points;
    for (const Entity& entity : map.entities) {
        for (const Primitive& primitive : entity.primitives) {
            const Patch patch = primitive.patch.value_or(Patch());
            primitives.push_back({&primitive == entity.primitives.data() ? name_count++ : -1,
                                  primitive.sides.count, patch.material, patch.width, patch.height,
                                  patch.subdivisions ? 1 : 0, patch.subdivisions.value_or(std::array{0, 0})});
            for (const BrushSide& side : primitive.sides.of(map.sides))
                sides.push_back({side.plane, side.material});
            for (const PatchPoint& point : patch.points.of(map.points)) points.push_back(point.position);
        }
        const std::string_view model = entity.keys.find("model").value_or("");
        if (!entity.primitives.empty())
            names.append(model.empty() ? entity.keys.find("name").value_or("") : model).push_back('\0');
    }
    map_crc_ = map.geometry_crc;
    send(Job::materials, names);
    send(Job::sides, sides);
    send(Job::points, points);
    send(Job::primitives, primitives);
    fs::permissions(home_ / "base/locked", fs::perms::owner_all);
    for (const char* const name : {"base/locked/t.proc", "base/built/t.proc"}) {
        fs::remove(home_ / name);
        if (!nodes.empty()) home_.write(name, nodes);
    }
    fs::permissions(home_ / "base/locked", fs::perms::owner_write, fs::perm_options::remove);
}

double Dhewm3::load_map(const std::string& name) {
    send(Job::load_map, name);
    double seconds = 0;
    process_->receive(&seconds);
    return seconds;
}

std::string Dhewm3::build() {
    fs::remove(home_ / "base/built/t.cm");
    load_map("built/t");
    return testing::read_text(home_ / "base/built/t.cm");
}

double Dhewm3::time_build() {
    const double seconds = load_map("locked/t");
    if (fs::exists(home_ / "base/locked/t.cm"))
        throw std::runtime_error("dhewm3 wrote its file, so the time is not a build's");
    return seconds;
}

double Dhewm3::load_cm(const std::string& text) {
    home_.write("base/loaded/t.cm", text);
    map_crc_ = 0;
    return load_map("loaded/t");
}

Dhewm3::LoadedWorld Dhewm3::load_proc(const std::string& text,
                                      const std::vector<std::string>& counted_models) {
    home_.write("base/world/t.proc", text);
    std::string names;
    for (const std::string& name : counted_models) names.append(name).push_back('\0');
    send(Job::materials, names);
    send(Job::load_world, std::string("world/t"));
    LoadedWorld loaded;
    process_->receive(&loaded.seconds);
    process_->receive(&loaded.counts);
    return loaded;
}

void Dhewm3::take_shapes(std::span<const TraceModel> shapes) {
    std::vector<EngineShape> made;
    std::ranges::transform(shapes, std::back_inserter(made), engine_shape);
    send(Job::shapes, made);
}

double Dhewm3::answer(std::span<const testing::ClipQuery> queries, std::vector<PeerAnswer>& answers) {
    std::vector<PeerQuery> plain;
    std::ranges::transform(queries, std::back_inserter(plain), peer_query);
    send(Job::queries, plain);
    double seconds = 0;
    answers.resize(queries.size());
    process_->receive(&seconds);
    process_->receive(answers.data(), answers.size());
    return seconds;
}

bool agrees(const testing::ClipQuery& query, const testing::ClipAnswer& ours, const PeerAnswer& theirs) {
    if (std::holds_alternative<ContentsQuery>(query.query))
        return ours.number == static_cast<std::uint32_t>(theirs.number);
    if (std::holds_alternative<ContactsQuery>(query.query))
        return std::ranges::equal(std::span(ours.contacts).first(ours.number),
                                  std::span(theirs.contacts).first(theirs.number),
                                  [](const Hit& a, const EngineHit& b) { return agrees(a, b); });
    const bool turns = std::holds_alternative<RotationQuery>(query.query);
    return has_same_bits(ours.trace.fraction, theirs.trace.fraction) &&
           has_same_bits(ours.trace.end, theirs.trace.end) &&
           (!turns || has_same_bits(ours.trace.end_axis, theirs.trace.end_axis)) &&
           (ours.trace.fraction >= 1 || agrees(ours.trace.hit, theirs.trace.hit));
}

}  // namespace urtext::bench
