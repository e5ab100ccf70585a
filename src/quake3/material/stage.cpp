#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "image/blend_names.hpp"
#include "quake3/material/words.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::size_t most_frames = 8;
constexpr std::size_t most_modifiers = 4;

class StageParser {
public:
    explicit StageParser(MaterialWords& words) : words_(words) {}

    std::optional<Stage> parse() {
        for (std::string keyword = words_.keyword(); !keyword.starts_with('}'); keyword = words_.keyword())
            parse_keyword(keyword);
        if (stage_.source == Stage::Source::images && stage_.images.empty()) {
            words_.add(Warning{at_line(words_.line()), "a stage has no image, so it is not drawn",
                               Code::flawed_definition});
            return std::nullopt;
        }
        words_.add(color_fault_);
        words_.add(alpha_fault_);
        if (!has_both_factors_) words_.add(blend_fault_);
        return is_for_lighting_ ? std::nullopt : std::optional(finish());
    }

private:
    using Generator = Stage::Generator;

    // The engine makes its own images, whose names start with a star, before it reads a script.
    std::optional<Stage::Source> built_in_image(std::string_view name, bool takes_dollar) const {
        using enum Stage::Source;
        if (name.starts_with("*lightmap")) return lightmap;
        if (name == "*white" || name == "*default" || name == "*identityLight") return white;
        const std::string word = takes_dollar ? lower_case(name) : "";
        if (word == "$deluxemap" && words_.rules.has_lighting_stages) return white;
        return MaterialWords::chosen<Stage::Source>(word, {{"$lightmap", lightmap}, {"$whiteimage", white}});
    }

    void parse_map(const std::string& keyword) {
        using enum Stage::Source;
        const std::string_view name = words_.required_argument();
        if (name.empty()) return;
        stage_.source =
            keyword == "videomap" ? video : built_in_image(name, keyword == "map").value_or(images);
        stage_.clamps = keyword == "clampmap";
        stage_.images.clear();
        if (stage_.source == video) stage_.images.emplace_back(name);
        if (stage_.source == images) stage_.images.push_back(words_.image(name));
    }

    void parse_animation() {
        const std::string_view rate = words_.required_argument();
        if (rate.empty()) return;
        stage_.frames_per_second = static_cast<float>(leading_double(rate));
        stage_.source = Stage::Source::images;
        stage_.images.clear();
        std::size_t count = 0;
        for (; const auto frame = words_.next_on_line(); ++count) {
            if (count < most_frames) stage_.images.push_back(words_.image(*frame));
        }
        if (count > most_frames)
            words_.remark(fmt::format("has {} frames, and only {} are shown", count, most_frames));
    }

    BlendFactor factor_named(std::string_view name, bool is_source) {
        using enum BlendFactor;
        const std::optional<BlendFactor> factor = blend_factor_named(name);
        const bool is_refused = is_source
                                    ? factor == source_color || factor == one_minus_source_color
                                    : factor == destination_color || factor == one_minus_destination_color ||
                                          factor == source_alpha_saturate;
        if (factor && !(is_refused && words_.rules.is_ids)) return *factor;
        words_.remark(fmt::format("does not take {} as its {} factor, so GL_ONE is used", quote(name),
                                  is_source ? "first" : "second"));
        return one;
    }

    void parse_blending() {
        using enum BlendFactor;
        using Factors = std::pair<BlendFactor, BlendFactor>;
        const std::string first = words_.argument();
        std::optional<Factors> factors =
            MaterialWords::chosen<Factors>(first, {{"add", {one, one}},
                                                   {"filter", {destination_color, zero}},
                                                   {"blend", {source_alpha, one_minus_source_alpha}}});
        const Place place = at_line(words_.line());
        const std::string second = factors || first.empty() ? "" : words_.argument();
        if (!second.empty()) factors = {factor_named(first, true), factor_named(second, false)};
        if (factors) std::tie(stage_.source_factor, stage_.destination_factor) = *factors;
        has_both_factors_ = has_both_factors_ || factors;
        if (!factors && !first.empty())
            blend_fault_ = {place,
                            "blendFunc has one factor only, which stops the game when the material is drawn",
                            Code::refused_definition};
    }

    void parse_keyword(const std::string& keyword) {
        if (keyword == "map" || keyword == "clampmap" || keyword == "videomap") return parse_map(keyword);
        if (keyword == "animmap") return parse_animation();
        if (keyword == "blendfunc") return parse_blending();
        if (keyword == "rgbgen") return parse_color();
        if (keyword == "alphagen") return parse_alpha();
        if (keyword == "tcgen" || keyword == "texgen") return parse_coordinates();
        if (keyword == "tcmod") return parse_modifier();
        if (keyword == "alphafunc") {
            using enum Stage::AlphaTest;
            stage_.alpha_test =
                words_
                    .choice<Stage::AlphaTest>(lower_case(words_.required_argument()),
                                              {{"gt0", above_0}, {"lt128", below_128}, {"ge128", from_128}})
                    .value_or(none);
        } else if (keyword == "depthfunc") {
            stage_.needs_equal_depth = words_
                                           .choice<bool>(lower_case(words_.required_argument()),
                                                         {{"lequal", false}, {"equal", true}})
                                           .value_or(stage_.needs_equal_depth);
        } else if (keyword == "depthwrite") {
            asks_for_depth_ = true;
        } else if (keyword == "detail") {
            stage_.is_detail = true;
        } else if (!words_.rules.has_lighting_stages || !parse_lighting(keyword)) {
            words_.refuse_keyword(" in a stage");
        }
    }

    // These are read and not drawn. Gives whether the keyword is one of them.
    bool parse_lighting(const std::string& keyword) {
        if (keyword == "stage") {
            is_for_lighting_ = words_
                                   .choice<bool>({{"diffusemap", false},
                                                  {"normalmap", true},
                                                  {"bumpmap", true},
                                                  {"normalparallaxmap", true},
                                                  {"bumpparallaxmap", true},
                                                  {"specularmap", true}})
                                   .value_or(is_for_lighting_);
            return true;
        }
        using FewestAndMost = std::pair<std::size_t, std::size_t>;
        const auto counts = MaterialWords::chosen<FewestAndMost>(keyword, {{"specularreflectance", {1, 1}},
                                                                           {"specularexponent", {1, 1}},
                                                                           {"gloss", {1, 1}},
                                                                           {"roughness", {1, 1}},
                                                                           {"parallaxdepth", {1, 1}},
                                                                           {"normalscale", {1, 3}},
                                                                           {"specularscale", {2, 4}}});
        if (!counts) return false;
        std::array<float, 2> unused{};
        words_.numbers(std::span(unused).first(counts->first));
        for (std::size_t i = counts->first; i < counts->second && !words_.has_ended_line(); ++i)
            words_.next_on_line();
        return true;
    }

    void parse_color() {
        using enum Stage::Generator;
        std::string word = words_.argument();
        if (words_.rules.has_lighting_stages && (word == "vertexlit" || word == "exactvertexlit"))
            word.resize(word.size() - 3);
        const auto generator = words_.choice<Generator>(word, {{"identity", identity},
                                                               {"identitylighting", identity_lighting},
                                                               {"const", constant},
                                                               {"wave", wave},
                                                               {"entity", entity},
                                                               {"oneminusentity", one_minus_entity},
                                                               {"vertex", vertex},
                                                               {"exactvertex", exact_vertex},
                                                               {"oneminusvertex", one_minus_vertex},
                                                               {"lightingdiffuse", lighting_diffuse}});
        if (!generator) return;
        color_ = generator;
        color_fault_ = generator == wave ? read_wave(stage_.color_wave, true) : std::nullopt;
        if (generator == constant) words_.vector(stage_.constant);
        if (generator == vertex && stage_.alpha == identity) stage_.alpha = vertex;
    }

    void parse_alpha() {
        using enum Stage::Generator;
        const auto generator = words_.choice<Generator>({{"identity", identity},
                                                         {"const", constant},
                                                         {"wave", wave},
                                                         {"entity", entity},
                                                         {"oneminusentity", one_minus_entity},
                                                         {"vertex", vertex},
                                                         {"oneminusvertex", one_minus_vertex},
                                                         {"lightingspecular", lighting_specular},
                                                         {"portal", portal}});
        if (!generator) return;
        stage_.alpha = *generator;
        alpha_fault_ = generator == wave ? read_wave(stage_.alpha_wave, false) : std::nullopt;
        if (generator == constant) words_.number(stage_.constant[3]);
        if (generator == portal) words_.number(stage_.portal_range);
    }

    std::optional<Warning> read_wave(Wave& target, bool takes_noise) {
        const std::optional<Wave> wave = words_.wave();
        target = wave.value_or(Wave());
        return words_.fault_of(wave, takes_noise);
    }

    void parse_coordinates() {
        using enum Stage::Coordinates;
        const auto source = words_.choice<Stage::Coordinates>({{"texture", texture},
                                                               {"base", texture},
                                                               {"lightmap", lightmap},
                                                               {"environment", environment},
                                                               {"vector", vectors}});
        if (source) coordinates_ = source;
        if (source == environment && words_.rules.has_first_person_environment) {
            Tokens ahead = words_;
            if (equal_without_case(ahead.next_on_line().value_or(""), "firstperson")) words_.next();
        }
        if (source != vectors) return;
        for (Vec3& vector : stage_.vectors) words_.vector(vector);
    }

    // A tcMod takes its whole line, and one that lacks an argument does nothing.
    void parse_modifier() {
        using enum TextureModifier::Kind;
        using Form = std::pair<TextureModifier::Kind, std::size_t>;
        if (++modifier_count_ > most_modifiers)
            return words_.refuse(
                fmt::format("a stage has more than {} tcMod, which stops the game", most_modifiers),
                Code::refused_definition);
        const auto form = words_.choice<Form>({{"turb", {turbulence, 0}},
                                               {"stretch", {stretch, 0}},
                                               {"scale", {scale, 2}},
                                               {"scroll", {scroll, 2}},
                                               {"transform", {transform, 6}},
                                               {"rotate", {rotate, 1}},
                                               {"entitytranslate", {entity_translate, 0}}});
        TextureModifier modifier{form ? form->first : scale};
        if (form) words_.numbers(std::span(modifier.numbers).first(form->second));
        if (modifier.kind == turbulence) modifier.wave = words_.wave_without_shape();
        const auto fault = modifier.kind == stretch ? read_wave(modifier.wave, false) : std::nullopt;
        if (words_.has_ended_line()) return;
        words_.add(fault);
        if (form) stage_.modifiers.push_back(modifier);
        words_.skip_line();
    }

    Stage finish() {
        const bool keeps_light =
            stage_.source_factor == BlendFactor::one || stage_.source_factor == BlendFactor::source_alpha;
        stage_.color = color_.value_or(keeps_light ? Generator::identity_lighting : Generator::identity);
        stage_.coordinates =
            coordinates_.value_or(stage_.source == Stage::Source::lightmap ? Stage::Coordinates::lightmap
                                                                           : Stage::Coordinates::texture);
        stage_.writes_depth = asks_for_depth_ || !stage_.blends();
        return std::move(stage_);
    }

    MaterialWords& words_;
    Stage stage_;
    std::optional<Generator> color_;
    std::optional<Stage::Coordinates> coordinates_;
    std::size_t modifier_count_ = 0;
    bool asks_for_depth_ = false;
    bool is_for_lighting_ = false;
    bool has_both_factors_ = false;
    std::optional<Warning> blend_fault_;
    std::optional<Warning> color_fault_,
        alpha_fault_;  ///< Of the last rgbGen and alphaGen, which alone count.
};

}  // namespace

std::optional<Stage> read_stage(MaterialWords& words) {
    return StageParser(words).parse();
}

}  // namespace urtext::quake3
