#include <bit>

#include "core/ascii.hpp"
#include "core/sizes.hpp"
#include "core/vector_math.hpp"
#include "idtech4/arithmetic.hpp"
#include "idtech4/dialect_set.hpp"
#include "idtech4/map/draft.hpp"
#include "idtech4/text/keys.hpp"
#include "idtech4/text/lexer.hpp"

namespace urtext::idtech4 {
namespace {

std::uint32_t text_term(std::string_view text) {
    std::uint32_t term = 0;
    for (std::size_t i = 0; i < text.size(); ++i)
        term ^= static_cast<std::uint32_t>(std::int32_t{static_cast<signed char>(text[i])}) << (i % 4);
    return term;
}

std::uint32_t float_term(std::span<const float> values) {
    std::uint32_t term = 0;
    for (const float value : values) term ^= std::bit_cast<std::uint32_t>(value);
    return term;
}

std::uint32_t patch_term(const MapDraft& map, const Patch& patch) {
    std::uint32_t term = text_term(map.materials[patch.material]);
    if (patch.subdivisions)
        term ^= static_cast<std::uint32_t>((*patch.subdivisions)[0] ^ (*patch.subdivisions)[1]);
    for (const PatchPoint& point : patch.points.of(map.points.items())) term ^= float_term(point.position);
    return term;
}

std::uint32_t geometry_crc(const MapDraft& map) {
    std::uint32_t crc = 0;
    for (const BrushSide& side : map.sides.items())
        crc ^= float_term(side.plane) ^ text_term(map.materials[side.material]);
    for (const Entity& entity : map.entities) {
        for (const Primitive& primitive : entity.primitives) {
            if (primitive.patch) crc ^= patch_term(map, *primitive.patch);
        }
        // Quake 4 XORs the model's name in once for each primitive, so pairs cancel.
        if (rules_of(map.dialect).crc_counts_primitives && entity.primitives.size() % 2 == 1)
            crc ^= text_term(entity.keys.find("model").value_or(""));
    }
    return crc;
}

std::string without_trailing_space(std::string_view text) {
    while (!text.empty() && static_cast<unsigned char>(text.back()) <= ' ') text.remove_suffix(1);
    return std::string(text);
}

class MapParser {
public:
    MapParser(Bytes bytes, std::string_view name, const MapOptions& options)
        : lexer_(bytes, syntax::map_and_anim, options.text), name_(name), chosen_(options.dialect) {}

    Map parse() {
        if (lexer_.accept("Version")) {
            if (!lexer_.next_on_line() || !lexer_.is_number()) lexer_.unexpected("Version", "a number");
            version_ = lexer_.as_float();
        }
        const auto first_version = [&](const DialectRules& rules) {
            return version_ >= rules.first_map_version ? rules.first_map_version : -1;
        };
        map_.dialect = chosen_.value_or(std::ranges::max(all_dialects(), {}, first_version).dialect);
        while (lexer_.next()) {
            if (lexer_.text() != "{") lexer_.unexpected("entity", "\"{\"");
            map_.entities.push_back(entity());
        }
        const std::uint32_t crc = geometry_crc(map_) ^ mesh_terms_;
        apply_world_keys(map_);
        return {version_,
                map_.dialect,
                crc,
                std::move(map_.entities),
                map_.sides.finish(),
                map_.points.finish(),
                map_.materials.finish(),
                std::move(warnings_)};
    }

private:
    /// Notes the first piece of syntax that only the dialects with Valve's maps take, or only the others.
    void note_syntax(std::string_view what, bool is_valves) {
        if (rules_of(map_.dialect).valve_maps == is_valves || !warnings_.empty()) return;
        DialectSet takers;
        for (const DialectRules& rules : all_dialects()) {
            if (rules.valve_maps != is_valves) continue;
            takers = takers | DialectSet::of(rules.dialect);
            if (!chosen_ && is_valves) map_.dialect = rules.dialect;
        }
        if (!chosen_) return;
        Place place = lexer_.place();
        place.file = name_;
        warnings_.push_back({std::move(place), fmt::format("found {}{}", what, refusal_by_all_but(takers)),
                             Code::other_version});
    }

    bool names_lack_folder() const { return version_ < 2 && !rules_of(map_.dialect).valve_maps; }

    Entity entity() {
        std::vector<KeyValue> pairs;
        std::vector<Primitive> primitives;
        bool is_world = false;
        origin_ = {};
        while (!lexer_.accept('}')) {
            if (lexer_.accept('{')) {
                if (is_world) origin_ = {};
                primitives.push_back(primitive());
                continue;
            }
            if (!lexer_.next()) lexer_.unexpected("entity", "a key, a primitive or \"}\"");
            KeyValue& pair = pairs.emplace_back();
            pair.key = without_trailing_space(lexer_.text());
            if (lexer_.next_on_line()) pair.value = without_trailing_space(lexer_.text());
            if (equal_without_case(pair.key, "origin")) origin_ = vector_in(pair.value);
            if (equal_without_case(pair.key, "classname") && equal_without_case(pair.value, "worldspawn"))
                is_world = true;
        }
        return {to_keys(std::move(pairs), Repeat::replaces), std::move(primitives)};
    }

    Primitive primitive() {
        const std::string_view keyword = lexer_.read_word("primitive");
        if (starts_without_case(keyword, "brush"))
            return brush(equal_without_case(keyword, "brushDef2") ||
                         equal_without_case(keyword, "brushDef3"));
        if (starts_without_case(keyword, "patch")) return patch(equal_without_case(keyword, "patchDef3"));
        if (starts_without_case(keyword, "mesh")) return mesh();
        lexer_.unread();
        return quake3_brush();
    }

    Primitive brush(bool has_planes) {
        lexer_.expect('{', "brush");
        const std::int32_t first = map_.sides.size();
        std::vector<KeyValue> pairs;
        while (!lexer_.accept('}')) {
            while (lexer_.next() && lexer_.kind() == TokenKind::string) pairs.push_back(pair_of_strings());
            lexer_.unread();
            BrushSide side;
            side.plane = has_planes ? lexer_.read_vector<4>("brush side's plane") : plane_through_points();
            lexer_.expect('(', "texture matrix");
            for (Vec3& row : side.texture_matrix) row = lexer_.read_vector<3>("texture matrix");
            lexer_.expect(')', "texture matrix");
            side.material = side_material(names_lack_folder());
            skip_flags();
            map_.sides.push_back(side);
        }
        lexer_.expect('}', "end of a brush");
        return {.sides = map_.sides.since(first), .keys = to_keys(std::move(pairs), Repeat::replaces)};
    }

    Primitive quake3_brush() {
        const std::int32_t first = map_.sides.size();
        while (!lexer_.accept('}')) {
            const Plane plane = plane_through_points();
            map_.sides.push_back({plane, {{{1.0f / 32, 0, 0}, {0, 1.0f / 32, 0}}}, quake3_material()});
            if (lexer_.accept("[")) {
                skip_valve_axes();
            } else {
                note_syntax("a brush in Quake 3's syntax", false);
                for (const char* field : {"texture shift", "texture shift", "texture rotation"})
                    lexer_.read_integer(field);
            }
            for (int axis = 0; axis < 2; ++axis) lexer_.read_float("texture scale");
            skip_flags();
        }
        return {.sides = map_.sides.since(first)};
    }

    // With Valve's brushes come Quake's names, such as "*water" and "+0button".
    std::int32_t quake3_material() {
        const std::size_t start = lexer_.offset();
        std::string name;
        for (int part = 0; part < 3 && lexer_.next_on_line(); ++part) {
            const bool is_sign = lexer_.text() == "*" || lexer_.text() == "+";
            if (!is_sign && (part > 0 || !lexer_.is_number())) name += lexer_.text();
            if (is_sign || lexer_.is_number()) continue;
            if (part > 0 && lexer_.accept("[")) {
                lexer_.unread();
                return material(name, true);
            }
            break;
        }
        lexer_.return_to(start);
        return side_material(true);
    }

    // After the first bracket. Like Quake 3's shifts, they act only in the compiler.
    void skip_valve_axes() {
        note_syntax("a brush in Valve's format 220", true);
        map_.has_valve_brushes = true;
        for (int axis = 0; axis < 2; ++axis) {
            if (axis > 0) lexer_.expect("[", "texture axis");
            for (int i = 0; i < 4; ++i) lexer_.read_float("texture axis");
            lexer_.expect("]", "texture axis");
        }
        lexer_.read_float("texture rotation");
    }

    Primitive mesh() {
        note_syntax("a meshDef", true);
        lexer_.expect('{', "mesh");
        const std::array<float, 5> counts = lexer_.read_vector<5>("mesh's size");
        lexer_.expect('(', "mesh's vertices");
        for (std::int32_t i = 0; i < truncated(counts[0]); ++i) {
            const std::array<float, 8> vertex = lexer_.read_vector<8>("mesh's vertex");
            mesh_terms_ ^= float_term(Vec3{vertex[0], vertex[1], vertex[2]} * static_cast<float>(i + 1));
        }
        lexer_.expect(')', "mesh's vertices");
        lexer_.expect('(', "mesh's polygons");
        for (std::int32_t i = 0; i < truncated(counts[1]); ++i) {
            const std::string_view name = lexer_.read_string("polygon's material");
            material(name, false);
            mesh_terms_ ^= text_term(fmt::format("{}{}", name, i));
            const std::int32_t corners = lexer_.read_count(1, "polygon's corners");
            lexer_.expect("=", "polygon");
            for (std::int32_t corner = 0; corner < corners; ++corner)
                lexer_.read_index(truncated(counts[0]), "polygon's vertex");
        }
        for (const char bracket : {')', '}', '}'}) lexer_.expect(bracket, "end of a mesh");
        return {.is_mesh = true};
    }

    Primitive patch(bool is_subdivided) {
        lexer_.expect('{', "patch");
        Patch patch;
        patch.material = material(lexer_.read_word("patch's material"), names_lack_folder());
        std::array<float, 7> header{};
        lexer_.expect('(', "patch's size");
        lexer_.read_floats(std::span(header).first(is_subdivided ? 7 : 5), "patch's size");
        lexer_.expect(')', "patch's size");
        patch.width = truncated(header[0]);
        patch.height = truncated(header[1]);
        if (is_subdivided) patch.subdivisions = {truncated(header[2]), truncated(header[3])};
        const std::int64_t count = std::int64_t{patch.width} * patch.height;
        if (patch.width < 0 || patch.height < 0 || count > static_cast<std::int64_t>(lexer_.remaining() / 7))
            malformed(lexer_.place(), "patch's size: found {} by {}, with {} bytes left", header[0],
                      header[1], lexer_.remaining());

        const std::int32_t first = map_.points.size();
        const std::span<PatchPoint> points = map_.points.extend(to_size(count));
        patch.points = map_.points.since(first);
        lexer_.expect('(', "patch's points");
        for (std::int32_t column = 0; column < patch.width; ++column) {
            lexer_.expect('(', "patch's column");
            for (std::int32_t row = 0; row < patch.height; ++row) {
                const auto [x, y, z, s, t] = lexer_.read_vector<5>("patch's point");
                points[row * patch.width + column] = {Vec3{x, y, z} - origin_, {s, t}};
            }
            lexer_.expect(')', "patch's column");
        }
        lexer_.expect(')', "patch's points");

        std::vector<KeyValue> pairs;
        while (lexer_.read_word("end of a patch") != "}") {
            if (lexer_.kind() == TokenKind::string) pairs.push_back(pair_of_strings());
        }
        lexer_.expect('}', "end of a patch");
        return {.patch = patch, .keys = to_keys(std::move(pairs), Repeat::replaces)};
    }

    KeyValue pair_of_strings() {
        std::string key(lexer_.text());
        return {std::move(key), std::string(lexer_.read_string("value of a primitive's key"))};
    }

    Plane plane_through_points() {
        std::array<Vec3, 3> points{};
        for (Vec3& point : points) point = lexer_.read_vector<3>("brush side's point") - origin_;
        const Vec3 normal = snapped_to_axis(normalised(cross(points[0] - points[1], points[2] - points[1])));
        return {normal[0], normal[1], normal[2], -dot(normal, points[1])};
    }

    std::int32_t side_material(bool lacks_folder) {
        if (!lexer_.next_on_line())
            malformed(lexer_.place(), "brush side: the line ends before its material");
        return material(lexer_.text(), lacks_folder);
    }

    std::int32_t material(std::string_view name, bool lacks_folder) {
        if (!lacks_folder) return map_.materials.intern(name);
        full_name_.assign("textures/").append(name);
        return map_.materials.intern(full_name_);
    }

    // Quake 2's three flags: whatever is left of the line. Quake 4 has none, and compiled tokens have no
    // lines, so there only numbers are taken.
    void skip_flags() {
        for (int i = 0; i < 3 && lexer_.next_on_line(); ++i) {
            if ((lexer_.is_compiled() || version_ >= 3) && !lexer_.is_number()) return lexer_.unread();
        }
    }

    Lexer lexer_;
    std::string_view name_;
    std::optional<Dialect> chosen_;
    MapDraft map_;
    Warnings warnings_;
    std::uint32_t mesh_terms_ = 0;  // Of the CRC.
    float version_ = 1;
    Vec3 origin_{};  // The one seen so far in this entity.
    std::string full_name_;
};

}  // namespace

Result<Map> parse_map(Bytes bytes, std::string_view name, const MapOptions& options) {
    return guarded(name, [&] { return MapParser(bytes, name, options).parse(); });
}

}  // namespace urtext::idtech4
