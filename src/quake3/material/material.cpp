#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "quake3/material/words.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::size_t most_stages = 8;
constexpr std::size_t most_deformations = 3;

namespace sorts {
constexpr float portal = 1;
constexpr float sky = 2;
constexpr float opaque = 3;
constexpr float decal = 4;
constexpr float see_through = 5;
constexpr float fog = 7;
constexpr float blended = 9;
}  // namespace sorts

class MaterialParser {
public:
    MaterialParser(std::string_view name, std::string_view body)
        : words_(body), material_{std::string(name), Material::Origin::script} {}

    Material parse() {
        if (words_.next() != "{") malformed(at_line(words_.line()), "the opening brace is missing");
        while (true) {
            const std::string keyword = lower_case(words_.next().value_or(""));
            if (keyword.starts_with('}')) return finish();
            if (keyword.starts_with('{')) {
                if (material_.stages.size() == most_stages)
                    malformed(at_line(words_.line()), "there are more than {} stages", most_stages);
                material_.stages.push_back(read_stage(words_));
            } else {
                parse_keyword(keyword);
            }
        }
    }

private:
    void parse_keyword(const std::string& keyword) {
        if (keyword == "cull") return parse_sides();
        if (keyword == "sort") return parse_sort();
        if (keyword == "skyparms") return parse_sky();
        if (keyword == "fogparms") return parse_fog();
        if (keyword == "deformvertexes") return parse_deformation();
        if (keyword == "nomipmaps") {
            material_.has_mipmaps = false;
        } else if (keyword == "polygonoffset") {
            material_.has_polygon_offset = true;
        } else if (keyword == "portal") {
            sort_ = sorts::portal;
        } else if (keyword == "surfaceparm") {
            material_.surface_parameters.push_back(words_.argument());
        } else if (keyword == "clamptime") {
            words_.number(material_.clamp_seconds);
        } else if (keyword == "light") {
            words_.next_on_line();
        } else if (keyword.starts_with("qer") || keyword.starts_with("q3map") || keyword == "tesssize") {
            words_.skip_line();
        } else if (keyword != "nopicmip" && keyword != "entitymergable") {
            malformed(at_line(words_.line()), "unknown keyword {}", quote(keyword));
        }
    }

    void parse_sides() {
        using enum Material::Sides;
        material_.drawn_sides = words_
                                    .choice<Material::Sides>({{"none", both},
                                                              {"twosided", both},
                                                              {"disable", both},
                                                              {"back", back},
                                                              {"backside", back},
                                                              {"backsided", back}})
                                    .value_or(material_.drawn_sides);
    }

    void parse_sort() {
        const std::string word = words_.argument();
        sort_ = MaterialWords::chosen<float>(word, {{"portal", sorts::portal},
                                                    {"sky", sorts::sky},
                                                    {"opaque", sorts::opaque},
                                                    {"decal", sorts::decal},
                                                    {"seethrough", sorts::see_through},
                                                    {"banner", 6},
                                                    {"underwater", 8},
                                                    {"additive", 10},
                                                    {"nearest", 16}})
                    .value_or(static_cast<float>(leading_double(word)));
    }

    bool read_box(std::array<std::string, 6>& faces) {
        constexpr std::array suffixes{"rt", "bk", "lf", "ft", "up", "dn"};
        const std::optional<std::string_view> name = words_.next_on_line();
        for (std::size_t i = 0; i < faces.size() && name && name != "-"; ++i)
            faces[i] = fmt::format("{}_{}.tga", *name, suffixes[i]);
        return name.has_value();
    }

    void parse_sky() {
        Material::Sky sky;
        float height = 0;
        if (!read_box(sky.outer_box) || !words_.number(height) || !read_box(sky.inner_box)) return;
        if (height != 0) sky.cloud_height = height;
        material_.sky = std::move(sky);
    }

    void parse_fog() {
        Material::Fog& fog = material_.fog.emplace(Material::Fog{});
        if (!words_.vector(fog.color))
            malformed(at_line(words_.line()), "fogparms lacks its colour in brackets");
        if (words_.number(fog.opaque_depth)) words_.skip_line();
    }

    void parse_deformation() {
        using enum Deformation::Kind;
        using Form = std::pair<Deformation::Kind, std::size_t>;
        const std::string word = words_.argument();
        const auto form = MaterialWords::chosen<Form>(word.starts_with("text") ? "text" : word,
                                                      {{"wave", {wave, 1}},
                                                       {"normal", {normals, 2}},
                                                       {"bulge", {bulge, 3}},
                                                       {"move", {move, 3}},
                                                       {"projectionshadow", {projection_shadow, 0}},
                                                       {"autosprite", {autosprite, 0}},
                                                       {"autosprite2", {autosprite2, 0}},
                                                       {"text", {text, 0}}});
        if (!form || material_.deformations.size() == most_deformations) return;
        Deformation deformation{form->first};
        if (!words_.numbers(std::span(deformation.numbers).first(form->second))) return;
        if (deformation.kind == wave || deformation.kind == move) deformation.wave = words_.wave();
        material_.deformations.push_back(deformation);
    }

    float worked_out_sort() const {
        if (material_.stages.empty() && !material_.sky) return sorts::fog;
        if (material_.sky) return sorts::sky;
        if (sort_ != 0) return sort_;
        if (material_.has_polygon_offset) return sorts::decal;
        if (!material_.stages[0].blends()) return sorts::opaque;
        return material_.stages[0].writes_depth ? sorts::see_through : sorts::blended;
    }

    Material finish() {
        if (material_.stages.empty() && !material_.sky &&
            std::ranges::count(material_.surface_parameters, "fog") == 0)
            malformed(at_line(words_.line()), "there is no stage, and it is neither sky nor fog");
        std::erase_if(material_.stages, [](const Stage& stage) {
            return stage.source == Stage::Source::images && stage.images.empty();
        });
        material_.sort = worked_out_sort();
        return std::move(material_);
    }

    MaterialWords words_;
    Material material_;
    float sort_ = 0;
};

}  // namespace

Result<Material> parse_material(std::string_view name, std::string_view body) {
    return guarded({}, [&] { return MaterialParser(name, body).parse(); });
}

}  // namespace urtext::quake3
