// Records whose checksums fit, but whose content no parser would give.
#include "level/cache/level_cache.hpp"
#include "level/pack_editor.hpp"
#include "quake3/collision/data.hpp"
#include "support/quake3_models.hpp"
#include "support/records.hpp"
#include "urtext/image/texture.hpp"

namespace urtext::testing {
namespace {

template <class T>
void alter(Array<T>& items, std::size_t index, const auto& change) {
    std::vector<T> copy(items.begin(), items.end());
    change(copy.at(index));
    items = std::move(copy);
}

class Forger {
public:
    Forger(const std::string& engine, const std::string& level, const GameFiles& files = {})
        : game_(engine, true) {
        game_.files.insert(files.begin(), files.end());
        game_.store();
        game_.level = level;
        digest_ = game_.visit().digest;
        pack_.emplace(game_);
    }

    template <class T>
    void expect_refused(std::string_view kind, std::string_view name,
                        const std::vector<void (*)(T&)>& changes) {
        const level::ManifestEntry& entry = pack_->entry(kind, name);
        EXPECT_EQ(corrupt_after<T>(entry, [](T&) {}), 0U);
        for (std::size_t i = 0; i < changes.size(); ++i)
            EXPECT_EQ(corrupt_after<T>(entry, changes[i]), 1U) << name << ", change " << i;
    }

private:
    template <class T>
    std::uint64_t corrupt_after(const level::ManifestEntry& entry, void (*change)(T&)) {
        T asset;
        level::RecordReader(aligned_copy(pack_->payload(entry))).get(asset);
        change(asset);
        pack_->forge(entry, record_of(asset));
        const SampleGame::Outcome outcome = game_.visit();
        EXPECT_EQ(outcome.digest, digest_);
        return outcome.corrupt;
    }

    SampleGame game_;
    std::string digest_;
    std::optional<PackEditor> pack_;
};

TEST(Forgery, OfIdTech4sIndicesIsRefused) {
    using namespace idtech4;
    Forger forger("idtech4", "one");
    forger.expect_refused<Proc>(
        "world", ".proc",
        {[](Proc& p) { alter(p.geometry.indices, 2, [](auto& index) { index = 3; }); },
         [](Proc& p) { alter(p.geometry.surfaces, 0, [](Surface& s) { s.material = 1; }); },
         [](Proc& p) { alter(p.geometry.vertices, 1, [](Vertex& v) { v.normal[2] = NAN; }); },
         [](Proc& p) { alter(p.shadow_indices, 0, [](auto& index) { index = 3; }); },
         [](Proc& p) { alter(p.names.spans, 0, [](Range& span) { span.first = -1; }); },
         [](Proc& p) { alter(p.areas.nodes, 2, [](AreaNode& node) { node.children[0] = 1; }); },
         [](Proc& p) { alter(p.areas.portals, 0, [](Portal& portal) { portal.areas[1] = 3; }); }});
    forger.expect_refused<Cm>("collision", ".cm",
                              {[](Cm& c) { alter(c.polygon_edges, 0, [](auto& edge) { edge = -4; }); },
                               [](Cm& c) { alter(c.edges, 1, [](CmEdge& edge) { edge.vertices[1] = 3; }); },
                               [](Cm& c) { alter(c.nodes, 1, [](CmNode& node) { node.back = 0; }); },
                               [](Cm& c) { alter(c.node_members, 0, [](auto& member) { member = 3; }); }});
    forger.expect_refused<Map>(
        "map", ".map",
        {[](Map& m) { ++m.entities[0].primitives[0].sides.first, m.sides = {}; },
         [](Map& m) { alter(m.sides, 0, [](BrushSide& side) { side.material = 9; }); }});
    forger.expect_refused<StaticModel>("model", ".ase", {[](StaticModel& m) {
                                           alter(m.geometry.indices, 0, [](auto& index) { index = 99; });
                                       }});
    forger.expect_refused<FinishedModels>(
        "finished", ".proc",
        {[](FinishedModels& f) { alter(f.silhouette_indices, 0, [](auto& index) { index = 3; }); },
         [](FinishedModels& f) {
             alter(f.silhouette_edges, 0, [](SilhouetteEdge& edge) { edge.triangles[1] = 2; });
         },
         [](FinishedModels& f) { alter(f.surfaces, 0, [](FinishedSurface& s) { ++s.planes.count; }); },
         [](FinishedModels& f) { alter(f.models, 0, [](Range& surfaces) { surfaces.count = 9; }); },
         [](FinishedModels& f) { f.tangents = {}; }});
    forger.expect_refused<Md5Mesh>(
        "model", ".md5mesh",
        {[](Md5Mesh& m) { alter(m.weights, 0, [](Md5Weight& weight) { weight.joint = 2; }); },
         [](Md5Mesh& m) { alter(m.vertices, 2, [](Md5Vertex& vertex) { ++vertex.weights.count; }); }});
    forger.expect_refused<Md5r>(
        "model", ".md5r",
        {[](Md5r& m) { alter(m.indices, 3, [](auto& index) { index = 0; }); },
         [](Md5r& m) { alter(m.vertex_buffers, 0, [](VertexBuffer& buffer) { buffer.count = 99; }); },
         [](Md5r& m) { alter(m.batch_joints, 0, [](auto& joint) { joint = 2; }); }});
    forger.expect_refused<Md5Anim>(
        "animation", ".md5anim",
        {[](Md5Anim& a) { alter(a.channels, 1, [](Md5Channel& channel) { channel.bits = 3; }); },
         [](Md5Anim& a) { alter(a.skeleton.parents, 1, [](auto& parent) { parent = -1; }); },
         [](Md5Anim& a) { a.frame_rate = 0; }, [](Md5Anim& a) { ++a.length_ms; },
         [](Md5Anim& a) { a.bounds = {}; }});
    forger.expect_refused<Texture>("image", "wood.tga",
                                   {[](Texture& t) { ++t.height; }, [](Texture& t) { t.levels.clear(); }});
}

TEST(Forgery, OfQuake3sIndicesIsRefused) {
    using quake3::Bsp;
    using quake3::collision::Data;
    Forger forger("quake3", "arena");
    forger.expect_refused<Bsp>(
        "world", ".bsp",
        {[](Bsp& b) { alter(b.indices, 0, [](auto& index) { index = 3; }); },
         [](Bsp& b) { alter(b.nodes, 0, [](Bsp::Node& node) { node.children[0] = 0; }); },
         [](Bsp& b) { alter(b.surfaces, 0, [](Bsp::Surface& surface) { surface.fog = 1; }); },
         [](Bsp& b) { b.cluster_count = 3; }, [](Bsp& b) { b.area_count = 1; },
         [](Bsp& b) { b.nodes = {}; }});
    forger.expect_refused<Data>(
        "collision", ".bsp",
        {[](Data& d) { alter(d.geometry.leaf_items, 0, [](auto& brush) { brush = 1; }); },
         [](Data& d) { alter(d.geometry.nodes, 0, [](auto& node) { node.children[1] = 0; }); },
         [](Data& d) {
             alter(d.geometry.patches[0].shape.borders, 0, [](auto& border) { border.plane = -1; });
         },
         [](Data& d) { alter(d.tuned->boxes, 0, [](auto& block) { block.items[0] = 999; }); },
         [](Data& d) { alter(d.tuned->nodes, 0, [](auto& node) { node.children[0] = {0, -1}; }); },
         [](Data& d) { alter(d.tuned->brush_planes, 0, [](auto& block) { block.dists[7] = 0; }); },
         [](Data& d) { alter(d.tuned->facet_planes, 0, [](auto& block) { block.normals[0][0] = NAN; }); },
         [](Data& d) { d.visibility.row_bytes = 2; }});
}

TEST(Forgery, OfAnMd3sIndicesIsRefused) {
    using quake3::Md3;
    Forger("quake3", "armory", armory_game())
        .expect_refused<Md3>(
            "md3", "gun.md3",
            {[](Md3& m) { alter(m.indices, 0, [](auto& index) { index = 4; }); },
             [](Md3& m) { alter(m.surfaces, 0, [](Md3::Surface& surface) { surface.first_vertex = 1; }); },
             [](Md3& m) { alter(m.surfaces, 0, [](Md3::Surface& surface) { surface.materials.first = 1; }); },
             [](Md3& m) { alter(m.surfaces, 0, [](Md3::Surface& surface) { surface.indices.count = 5; }); },
             [](Md3& m) { m.frames = {}; }, [](Md3& m) { m.tags = {}; }, [](Md3& m) { m.st = {}; },
             [](Md3& m) { m.surface_names = {}; }});
}

void exercise(const quake3::Level& level) {
    use_all_of(level.collision);
    for (const auto& [name, image] : level.images) value_of(decode_texture(image));
}

void exercise(const idtech4::Level& level) {
    use_all_of(*level.world);
    for (const auto& [name, model] : level.static_models) use_all_of(*model);
    for (const auto& [name, model] : level.packed_models) use_all_of(*model);
    for (const auto& [name, mesh] : level.meshes) use_all_of(*mesh);
    for (const auto& [name, anim] : level.animations) use_all_of(*anim);
}

void exercise(const xna::Level& /*level*/) {}

TEST(Forgery, AtRandomIsRefusedOrHarmless) {
    std::mt19937 random(7);
    for (const char* engine : {"quake3", "idtech4"}) {
        SampleGame game(engine, true);
        game.visit();
        game.options = {.cache = {.folder = game.options.cache.folder, .write = false}, .jobs = 1};
        const Game mounted = game.mount();
        const PackEditor pack(game);
        std::array<int, 2> verdicts{};
        for (const level::ManifestEntry& entry : pack.entries()) {
            for (int turn = entry.priority == level::Priority::normal ? 130 : 0; turn < 150; ++turn) {
                std::string payload = pack.payload(entry);
                // The light map and the table of border starts would take nearly all the damage.
                for (int i = 0; i < 2; ++i)
                    damage(std::span(payload).first(
                               std::min<std::size_t>(payload.size(), entry.kind == "world" ? 2500 : 6000)),
                           random);
                pack.forge(entry, payload);
                const Result<LoadedLevel> loaded = load_level(mounted, game.level, game.options);
                if (!loaded) continue;
                std::visit([](const auto& level) { exercise(level); }, loaded->content);
                ++verdicts.at(loaded->generation.counters().corrupt);
            }
        }
        EXPECT_TRUE(verdicts[0] > 50 && verdicts[1] > 50) << verdicts[0] << ' ' << verdicts[1];
    }
}

}  // namespace
}  // namespace urtext::testing
