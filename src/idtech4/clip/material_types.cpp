#include "idtech4/clip/material_types.hpp"

#include "core/failure.hpp"
#include "idtech4/arithmetic.hpp"
#include "idtech4/declarations/body.hpp"
#include "idtech4/drawing/material_cache.hpp"

namespace urtext::idtech4::clip {
namespace {

// A polygon's three pairs of texture coordinates belong to three corners of its bounds.
Vec2 coordinates_at(const CmPolygon& polygon, const Vec3& point) {
    const auto& [low, high] = polygon.bounds;
    const Vec3 size = high - low;
    const std::size_t longest = std::ranges::max_element(size) - size.begin();
    Vec3 third = low;
    third[longest] = high[longest];
    const auto area = [&](const Vec3& a, const Vec3& b, const Vec3& c) {
        return 0.5f * dot(cross(b - a, c - a), polygon.plane.normal);
    };
    const float whole = area(low, high, third);
    if (whole == 0) return {0.5f, 0.5f};
    const Vec3 shares{area(point, high, third) / whole, area(low, point, third) / whole,
                      area(low, high, point) / whole};
    const auto mixed = [&](std::size_t i) {
        return dot(shares, {polygon.texture[0][i], polygon.texture[1][i], polygon.texture[2][i]});
    };
    return {mixed(0), mixed(1)};
}

std::size_t texel_at(float coordinate, std::int32_t size) {
    const float rest = coordinate - std::trunc(coordinate);
    return std::clamp(truncated((rest < 0 ? rest + 1 : rest) * static_cast<float>(size)), 0, size - 1);
}

}  // namespace

void MaterialTypes::add(const Material& material, const Declarations& declarations, Warnings& warnings) {
    const bool has_image = rules_of(declarations.dialect()).material_types && !material.type_image.empty();
    materials_.push_back(
        {material.type, has_image ? image_named(material.type_image, declarations, warnings) : Image()});
}

const Image& MaterialTypes::image_named(const std::string& name, const Declarations& declarations,
                                        Warnings& warnings) {
    if (images_.empty()) read_tints(declarations, warnings);
    const auto [entry, is_new] = images_.try_emplace(name);
    if (!is_new) return entry->second;
    MaterialCache cache(declarations);
    if (const auto texture = cache.image(ImageProgram{name}).texture)
        entry->second = unwrap(decode_texture(*texture));
    require_readable(cache.warnings());
    std::ranges::copy(cache.warnings(), std::back_inserter(warnings));
    return entry->second;
}

void MaterialTypes::read_tints(const Declarations& declarations, Warnings& warnings) {
    for (const Declaration& one : declarations.all()) {
        if (one.type != DeclarationType::material_type ||
            declarations.find(one.type, one.lookup_name()) != &one)
            continue;
        Tint& tint = tints_.emplace_back(Tint{one.name});
        const Result<void> read = parse_body(one, [&](Lexer& lexer) {
            while (lexer.next()) {
                if (lexer.kind() != TokenKind::name || lexer.text() != "rgb") continue;
                for (std::size_t i = 0; i < tint.color.size(); ++i) {
                    if (i > 0) lexer.expect(",", "rgb");
                    tint.color[i] = lexer.read_integer("rgb") & 255;
                }
            }
        });
        if (!read) warnings.push_back(as_warning(read.error(), Code::broken_definition, one.name));
    }
}

std::string MaterialTypes::at(const CmPolygon& polygon, const Vec3& point) const {
    if (materials_.empty()) return {};
    const auto& [type, image] = materials_[polygon.material];
    if (image.pixels.empty() || tints_.empty()) return type;
    const auto [s, t] = coordinates_at(polygon, point);
    const Rgba& texel = image.pixels[texel_at(t, image.height) * image.width + texel_at(s, image.width)];
    const auto difference = [&](const Tint& tint) {
        std::int32_t sum = 0;
        for (std::size_t i = 0; i < 3; ++i) sum += (tint.color[i] - texel[i]) * (tint.color[i] - texel[i]);
        return sum;
    };
    return std::ranges::min_element(tints_, {}, difference)->type;
}

}  // namespace urtext::idtech4::clip
