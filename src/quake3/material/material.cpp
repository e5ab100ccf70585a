#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "quake3/material/words.hpp"
#include "urtext/core/text.hpp"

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
    MaterialParser(std::string_view name, std::string_view body, const DialectRules& rules,
                   MaterialReading& reading)
        : words_(body, rules, reading),
          reading_(reading),
          material_{std::string(name), Material::Origin::script} {}

    Material parse() {
        if (words_.next() != "{") malformed(at_line(words_.line()), "the opening brace is missing");
        for (std::string keyword = words_.keyword(); !keyword.starts_with('}'); keyword = words_.keyword())
            parse_keyword(keyword);
        return finish();
    }

private:
    void parse_keyword(const std::string& keyword) {
        if (keyword.starts_with('{')) return parse_stage();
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
            material_.surface_parameters.push_back(lower_case(words_.next_on_line().value_or("")));
        } else if (keyword == "clamptime") {
            material_.clamp_seconds = static_cast<float>(leading_double(words_.next_on_line().value_or("")));
        } else if (!pass_over(keyword)) {
            words_.refuse_keyword("");
        }
    }

    /// Gives whether it is a keyword that changes nothing here.
    bool pass_over(const std::string& keyword) {
        const bool is_opengl2s =
            words_.rules.has_lighting_stages && (keyword == "q3gl2_sun" || keyword == "q3gl2_tonemap");
        if (keyword == "light") {
            words_.skip_words(1);
        } else if (is_opengl2s || keyword.starts_with("qer") || keyword.starts_with("q3map") ||
                   keyword == "tesssize") {
            // The engine reads a sun's numbers, and a short line makes it lose the next one.
            if (words_.rules.is_ids && (keyword == "q3map_sun" || keyword == "q3map_sunext"))
                words_.skip_words(6);
            words_.skip_line();
        } else {
            return keyword == "nopicmip" || keyword == "entitymergable" ||
                   std::ranges::count(split_words(words_.rules.material_keywords), keyword) > 0;
        }
        return true;
    }

    void parse_stage() {
        if (++stage_count_ > most_stages && words_.rules.is_ids)
            malformed(at_line(words_.line()), "there are more than {} stages", most_stages);
        std::optional<Stage> stage = read_stage(words_);
        if (stage && material_.stages.size() < most_stages) material_.stages.push_back(std::move(*stage));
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
        if (!name) words_.remark("lacks an argument, so this is no sky");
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
        if (!words_.vector(fog.color)) return words_.refuse("fogparms lacks its colour in brackets");
        if (words_.number(fog.opaque_depth)) words_.skip_line();
    }

    void parse_deformation() {
        using enum Deformation::Kind;
        using Form = std::pair<Deformation::Kind, std::size_t>;
        const std::string word = words_.argument();
        if (word.empty()) return;
        if (++deformation_count_ > most_deformations) {
            words_.remark(fmt::format("is ignored, since a material has at most {}", most_deformations));
            if (!words_.rules.is_ids) words_.skip_line();
            return;
        }
        const auto form = words_.choice<Form>(word.starts_with("text") ? "text" : word,
                                              {{"wave", {wave, 1}},
                                               {"normal", {normals, 2}},
                                               {"bulge", {bulge, 3}},
                                               {"move", {move, 3}},
                                               {"projectionshadow", {projection_shadow, 0}},
                                               {"autosprite", {autosprite, 0}},
                                               {"autosprite2", {autosprite2, 0}},
                                               {"text", {text, 0}}});
        if (!form) return;
        Deformation deformation{form->first};
        if (!words_.numbers(std::span(deformation.numbers).first(form->second))) return;
        if (deformation.kind == wave && deformation.numbers[0] == 0)
            words_.remark("has a wave of length 0, so 0.01 is used");
        if (deformation.kind == wave || deformation.kind == move) {
            const std::optional<Wave> read = words_.wave();
            words_.add(words_.fault_of(read));
            deformation.wave = read.value_or(Wave());
        }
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
        reading_.is_for_tools = words_.rules.is_ids && stage_count_ == 0 && !material_.sky &&
                                std::ranges::count(material_.surface_parameters, "fog") == 0;
        if (reading_.is_for_tools)
            malformed(at_line(words_.line()), "there is no stage, and it is neither sky nor fog");
        material_.sort = worked_out_sort();
        return std::move(material_);
    }

    MaterialWords words_;
    MaterialReading& reading_;
    Material material_;
    float sort_ = 0;
    std::size_t stage_count_ = 0, deformation_count_ = 0;
};

}  // namespace

MaterialReading read_material(std::string_view name, std::string_view body, const DialectRules& rules) {
    MaterialReading reading;
    reading.material = guarded({}, [&] { return MaterialParser(name, body, rules, reading).parse(); });
    // A material that fails is never drawn.
    if (!reading.material)
        std::erase_if(reading.remarks,
                      [](const Warning& one) { return one.code == Code::refused_definition; });
    return reading;
}

Result<Material> parse_material(std::string_view name, std::string_view body, Dialect dialect) {
    return read_material(name, body, rules_of(dialect)).material;
}

}  // namespace urtext::quake3
