#include <algorithm>
#include <cstring>

#include "core/limits.hpp"
#include "level/validation.hpp"
#include "quake3/map/lumps.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::int32_t least_brush_sides = 6;
constexpr std::int32_t longest_patch_side = 129;
constexpr std::int32_t most_control_points = 1024;

using level::is_index;

// Knows which record is being checked, so that each check is one line and each message names its place.
class Checker {
public:
    explicit Checker(Bsp& bsp) : bsp_(bsp) {}

    bool check_all() {
        each<&Checker::check_brush_side>(Lump::brush_sides, bsp_.brush_sides);
        each<&Checker::check_brush>(Lump::brushes, bsp_.brushes);
        each<&Checker::check_surface>(Lump::surfaces, bsp_.surfaces);
        each<&Checker::check_leaf_brush>(Lump::leaf_brushes, bsp_.leaf_brushes);
        each<&Checker::check_leaf_surface>(Lump::leaf_surfaces, bsp_.leaf_surfaces);
        each<&Checker::check_leaf>(Lump::leafs, bsp_.leafs);
        each<&Checker::check_model>(Lump::models, bsp_.models);
        each<&Checker::check_node>(Lump::nodes, bsp_.nodes);
        each<&Checker::check_fog>(Lump::fogs, bsp_.fogs);
        check_tree();
        return has_cleared_;
    }

private:
    // The lump is copied only if a record of it changes.
    template <auto Check, class Record>
    void each(Lump lump, Array<Record>& records) {
        lump_ = lump;
        references_ = 0;
        std::vector<Record> changed;
        for (record_ = 0; record_ < records.size(); ++record_) {
            Record record = records[record_];
            (this->*Check)(record);
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a NaN must equal itself here.
            if (std::memcmp(&record, &records[record_], sizeof record) == 0) continue;
            if (changed.empty()) changed.assign(records.begin(), records.end());
            changed[record_] = record;
        }
        has_cleared_ = has_cleared_ || !changed.empty();
        if (!changed.empty()) records = std::move(changed);
    }

    template <class... Args>
    std::string about_record(fmt::format_string<Args...> format, Args&&... args) const {
        return fmt::format("{} {}: {}", layout_of(lump_).record_name, record_,
                           fmt::format(format, std::forward<Args>(args)...));
    }

    [[noreturn]] void refuse(const std::string& message, ErrorCode code = ErrorCode::malformed) const {
        fail(code, place_of(bsp_, lump_, record_), "{}", message);
    }

    // One warning for each kind of fault, however many records have it.
    void warn_once(bool& warned, std::string message, Code code = Code::flawed_file) {
        if (!std::exchange(warned, true))
            bsp_.warnings.push_back({place_of(bsp_, lump_, record_), std::move(message), code});
    }

    void check_index(std::string_view field, std::int64_t index, std::size_t count) const {
        if (!is_index(index, count))
            refuse(about_record("{}: found {}, but there are {}", field, index, count));
    }

    void check_shader(std::string_view loader, std::int32_t shader) const {
        if (is_index(shader, bsp_.shaders.size())) return;
        refuse(fmt::format("{}: bad shaderNum: {} ({})", loader, shader,
                           about_record("there are {} shaders", bsp_.shaders.size())));
    }

    void check_range(std::string_view field, Range& range, std::size_t count) const {
        if (level::lies_within(range, count)) return;
        if (range.count != 0) {
            refuse(about_record("{}: found {} starting at {}, but there are {}", field, range.count,
                                range.first, count));
        }
        range.first = 0;
    }

    // Limits how often records refer to the same items. `own` references, as many as are possible without
    // sharing, are always allowed.
    void count_references(std::int64_t count, std::size_t own) {
        references_ += static_cast<std::uint64_t>(count);
        if (references_ <= own + limits::map_references) return;
        refuse(about_record("the {} refer to the same items over and over; the limit is {} repeats",
                            layout_of(lump_).name, limits::map_references),
               ErrorCode::limit);
    }

    void check_brush_side(Bsp::BrushSide& side) {
        check_shader("CMod_LoadBrushSides", side.shader);
        check_index("plane", side.plane, bsp_.planes.size());
    }

    void check_brush(Bsp::Brush& brush) {
        check_shader("CMod_LoadBrushes", brush.shader);
        if (brush.sides.count == 0) return;
        check_range("sides", brush.sides, bsp_.brush_sides.size());
        if (brush.sides.count < least_brush_sides) {
            refuse(
                about_record("sides: found {}, expected at least the six of its bounds", brush.sides.count));
        }
        count_references(brush.sides.count, bsp_.brush_sides.size());
    }

    void check_patch(Bsp::Surface& surface) {
        const std::int64_t width = surface.patch_width;
        const std::int64_t height = surface.patch_height;
        const auto refuse_size = [&](std::string_view engine_words, std::string_view expected,
                                     Code detail = Code::none) {
            fail(ErrorCode::malformed, detail, place_of(bsp_, lump_, record_), "{} ({})", engine_words,
                 about_record("found {} by {} control points, expected {}", width, height, expected));
        };
        if (width * height > most_control_points)
            refuse_size("ParseMesh: MAX_PATCH_VERTS", "at most 1024", Code::map_too_large);
        if (width < 3 || height < 3) refuse_size("CM_GeneratePatchFacets: bad parameters", "at least 3 by 3");
        if (width % 2 == 0 || height % 2 == 0) {
            refuse_size("CM_GeneratePatchFacets: even sizes are invalid for quadratic meshes", "odd sides");
        }
        if (width > longest_patch_side || height > longest_patch_side) {
            refuse_size("CM_GeneratePatchFacets: source is > MAX_GRID_SIZE", "at most 129 on a side",
                        Code::map_too_large);
        }
        surface.vertices.count = static_cast<std::int32_t>(width * height);
        check_range("vertices", surface.vertices, bsp_.vertices.size());
        count_references(surface.vertices.count, bsp_.vertices.size() + bsp_.indices.size());
    }

    void check_triangles(Bsp::Surface& surface) {
        check_range("vertices", surface.vertices, bsp_.vertices.size());
        check_range("indexes", surface.indices, bsp_.indices.size());
        // Compilers share runs of indexes between surfaces, so the allowance is generous.
        count_references(surface.indices.count, bsp_.indices.size() + 16 * bsp_.vertices.size());
        for (const std::int32_t index : surface.indices.of(bsp_.indices)) {
            check_index("vertex of a triangle", index, surface.vertices.count);
        }
    }

    void check_surface(Bsp::Surface& surface) {
        using enum Bsp::SurfaceType;
        check_index("shader", surface.shader, bsp_.shaders.size());
        if (surface.fog != -1 && !is_index(surface.fog, bsp_.fogs.size())) {
            // The compiler leaves a flare's fog number unset.
            if (surface.type != flare) {
                warn_once(warned_of_fog_, about_record("fog: found {}, but there are {}; taken as none",
                                                       surface.fog, bsp_.fogs.size()));
            }
            surface.fog = -1;
        }
        if (surface.type == planar || surface.type == triangles) return check_triangles(surface);
        surface.indices = {};
        if (surface.type == patch) return check_patch(surface);
        surface.vertices = {};
        if (surface.type != flare) {
            warn_once(warned_of_type_,
                      about_record("type: found {}, expected 1 to 4; a server loads this map, but a "
                                   "client stops with \"Bad surfaceType\"",
                                   static_cast<std::int32_t>(surface.type)),
                      Code::broken_file);
        }
    }

    void check_leaf_brush(std::int32_t& brush) { check_index("brush", brush, bsp_.brushes.size()); }

    void check_leaf_surface(std::int32_t& surface) { check_index("surface", surface, bsp_.surfaces.size()); }

    void check_leaf(Bsp::Leaf& leaf) {
        check_range("leaf surfaces", leaf.leaf_surfaces, bsp_.leaf_surfaces.size());
        check_range("leaf brushes", leaf.leaf_brushes, bsp_.leaf_brushes.size());
        count_references(std::int64_t{leaf.leaf_surfaces.count} + leaf.leaf_brushes.count,
                         bsp_.leaf_surfaces.size() + bsp_.leaf_brushes.size());

        if (leaf.area >= static_cast<std::int64_t>(limits::map_areas)) {
            refuse(about_record("area: found {}, the limit is {} areas", leaf.area, limits::map_areas),
                   ErrorCode::limit);
        }
        bsp_.area_count = std::max(bsp_.area_count, leaf.area + 1);
        if (leaf.cluster == INT32_MAX)
            refuse(about_record("cluster: found {}, which overflows the count", leaf.cluster));
        if (extent_of(bsp_, Lump::visibility).count == 0) {
            bsp_.cluster_count = std::max(bsp_.cluster_count, leaf.cluster + 1);
        } else if (leaf.cluster >= bsp_.cluster_count) {
            warn_once(warned_of_cluster_, about_record("cluster: found {}, but the visibility lump has {}",
                                                       leaf.cluster, bsp_.cluster_count));
        }
    }

    void check_model(Bsp::Model& model) {
        check_range("surfaces", model.surfaces, bsp_.surfaces.size());
        check_range("brushes", model.brushes, bsp_.brushes.size());
        count_references(std::int64_t{model.surfaces.count} + model.brushes.count,
                         bsp_.surfaces.size() + bsp_.brushes.size());
    }

    void check_node(Bsp::Node& node) {
        check_index("plane", node.plane, bsp_.planes.size());
        for (const std::int32_t child : node.children) {
            if (child >= 0) {
                check_index("child node", child, bsp_.nodes.size());
            } else {
                check_index("child leaf", -1 - child, bsp_.leafs.size());
            }
        }
    }

    void check_fog(Bsp::Fog& fog) {
        if (fog.brush == -1) {
            fog.visible_side = -1;
            return;
        }
        check_index("brush", fog.brush, bsp_.brushes.size());
        const std::int32_t sides = bsp_.brushes[fog.brush].sides.count;
        if (fog.visible_side == -1 || is_index(fog.visible_side, sides)) return;
        warn_once(warned_of_fog_side_,
                  about_record("visible side: found {}, but its brush has {}; taken as none",
                               fog.visible_side, sides));
        fog.visible_side = -1;
    }

    void check_tree() {
        lump_ = Lump::nodes;
        references_ = 0;
        std::vector<bool> on_path(bsp_.nodes.size());
        descend(0, 1, on_path);
    }

    // Walks as a query would, so that a shared subtree counts each time it is met.
    void descend(std::int32_t node, std::size_t depth, std::vector<bool>& on_path) {
        record_ = node;
        if (depth > limits::tree_depth) {
            refuse(about_record("the tree is deeper than the limit of {}", limits::tree_depth),
                   ErrorCode::limit);
        }
        count_references(1, bsp_.nodes.size());
        on_path[node] = true;
        for (const std::int32_t child : bsp_.nodes[node].children) {
            if (child < 0) continue;
            record_ = node;
            if (on_path[child])
                refuse(about_record("child node: found {}, which makes a cycle in the tree", child));
            descend(child, depth + 1, on_path);
        }
        on_path[node] = false;
    }

    Bsp& bsp_;
    Lump lump_{};
    std::size_t record_ = 0;
    std::uint64_t references_ = 0;
    bool has_cleared_ = false;
    bool warned_of_fog_ = false;
    bool warned_of_fog_side_ = false;
    bool warned_of_type_ = false;
    bool warned_of_cluster_ = false;
};

}  // namespace

bool check_references(Bsp& bsp) {
    return Checker(bsp).check_all();
}

}  // namespace urtext::quake3
