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

    Stage parse() {
        while (true) {
            const std::string keyword = lower_case(words_.next().value_or(""));
            if (keyword.starts_with('}')) return finish();
            parse_keyword(keyword);
        }
    }

private:
    using Generator = Stage::Generator;

    std::string_view required(std::string_view keyword) {
        const std::optional<std::string_view> word = words_.next_on_line();
        if (!word) malformed(at_line(words_.line()), "{} lacks its argument", keyword);
        return *word;
    }

    void parse_map(const std::string& keyword) {
        using enum Stage::Source;
        const std::string_view name = required(keyword);
        const auto built_in = MaterialWords::chosen<Stage::Source>(
            lower_case(name), {{"$lightmap", lightmap}, {"$whiteimage", white}, {"*white", white}});
        stage_.source = keyword == "videomap" ? video : images;
        stage_.images = {std::string(name)};
        stage_.clamps = keyword == "clampmap";
        if (keyword != "map" || !built_in) return;
        stage_.source = *built_in;
        stage_.images.clear();
    }

    void parse_animation() {
        stage_.frames_per_second = static_cast<float>(leading_double(required("animmap")));
        stage_.images.clear();
        while (const std::optional<std::string_view> frame = words_.next_on_line()) {
            if (stage_.images.size() < most_frames) stage_.images.emplace_back(*frame);
        }
    }

    static BlendFactor factor_named(std::string_view name, bool is_source) {
        using enum BlendFactor;
        const BlendFactor factor = blend_factor_named(name).value_or(one);
        const bool is_refused = is_source
                                    ? factor == source_color || factor == one_minus_source_color
                                    : factor == destination_color || factor == one_minus_destination_color ||
                                          factor == source_alpha_saturate;
        return is_refused ? one : factor;
    }

    void parse_blending() {
        using enum BlendFactor;
        using Factors = std::pair<BlendFactor, BlendFactor>;
        const std::string first = words_.argument();
        std::optional<Factors> factors =
            MaterialWords::chosen<Factors>(first, {{"add", {one, one}},
                                                   {"filter", {destination_color, zero}},
                                                   {"blend", {source_alpha, one_minus_source_alpha}}});
        const std::string second = factors || first.empty() ? "" : words_.argument();
        if (!second.empty()) factors = {factor_named(first, true), factor_named(second, false)};
        if (factors) std::tie(stage_.source_factor, stage_.destination_factor) = *factors;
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
            stage_.alpha_test = MaterialWords::chosen<Stage::AlphaTest>(
                                    lower_case(required(keyword)),
                                    {{"gt0", above_0}, {"lt128", below_128}, {"ge128", from_128}})
                                    .value_or(none);
        } else if (keyword == "depthfunc") {
            stage_.needs_equal_depth = lower_case(required(keyword)) == "equal";
        } else if (keyword == "depthwrite") {
            asks_for_depth_ = true;
        } else if (keyword == "detail") {
            stage_.is_detail = true;
        } else {
            malformed(at_line(words_.line()), "unknown keyword {} in a stage", quote(keyword));
        }
    }

    void parse_color() {
        using enum Stage::Generator;
        const auto generator = words_.choice<Generator>({{"identity", identity},
                                                         {"identitylighting", identity_lighting},
                                                         {"const", constant},
                                                         {"wave", wave},
                                                         {"entity", entity},
                                                         {"oneminusentity", one_minus_entity},
                                                         {"vertex", vertex},
                                                         {"exactvertex", exact_vertex},
                                                         {"oneminusvertex", one_minus_vertex},
                                                         {"lightingdiffuse", lighting_diffuse}});
        if (generator) color_ = generator;
        if (generator == constant) words_.vector(stage_.constant);
        if (generator == wave) stage_.color_wave = words_.wave();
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
        stage_.alpha = generator.value_or(stage_.alpha);
        if (generator == constant) words_.number(stage_.constant[3]);
        if (generator == wave) stage_.alpha_wave = words_.wave();
        if (generator == portal) words_.number(stage_.portal_range);
    }

    void parse_coordinates() {
        using enum Stage::Coordinates;
        const auto source = words_.choice<Stage::Coordinates>({{"texture", texture},
                                                               {"base", texture},
                                                               {"lightmap", lightmap},
                                                               {"environment", environment},
                                                               {"vector", vectors}});
        if (source) coordinates_ = source;
        if (source != vectors) return;
        for (Vec3& vector : stage_.vectors) words_.vector(vector);
    }

    // A tcMod takes its whole line, and one that lacks an argument does nothing.
    void parse_modifier() {
        using enum TextureModifier::Kind;
        using Form = std::pair<TextureModifier::Kind, std::size_t>;
        if (++modifier_count_ > most_modifiers)
            malformed(at_line(words_.line()), "a stage has more than {} tcMod", most_modifiers);
        std::string line;
        std::size_t count = 0;
        for (; const auto word = words_.next_on_line(); ++count) line.append(*word) += ' ';
        MaterialWords arguments(line);
        const auto form = arguments.choice<Form>({{"turb", {turbulence, 4}},
                                                  {"stretch", {stretch, 5}},
                                                  {"scale", {scale, 2}},
                                                  {"scroll", {scroll, 2}},
                                                  {"transform", {transform, 6}},
                                                  {"rotate", {rotate, 1}},
                                                  {"entitytranslate", {entity_translate, 0}}});
        if (!form || count <= form->second) return;
        TextureModifier& modifier = stage_.modifiers.emplace_back(TextureModifier{form->first});
        if (modifier.kind == turbulence || modifier.kind == stretch) {
            modifier.wave = modifier.kind == stretch ? arguments.wave() : arguments.wave_without_shape();
        } else {
            arguments.numbers(std::span(modifier.numbers).first(form->second));
        }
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
};

}  // namespace

Stage read_stage(MaterialWords& words) {
    return StageParser(words).parse();
}

}  // namespace urtext::quake3
