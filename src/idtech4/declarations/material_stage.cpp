#include <map>

#include "core/ascii.hpp"
#include "core/typed_text.hpp"
#include "idtech4/declarations/material_syntax.hpp"
#include "image/blend_names.hpp"

namespace urtext::idtech4 {
namespace {

struct NamedBlend {
    std::string_view name;
    BlendFactor source;
    BlendFactor destination;
};

constexpr auto named_blends = std::to_array<NamedBlend>({
    {"blend", BlendFactor::source_alpha, BlendFactor::one_minus_source_alpha},
    {"add", BlendFactor::one, BlendFactor::one},
    {"shader", BlendFactor::one, BlendFactor::one},
    {"filter", BlendFactor::destination_color, BlendFactor::zero},
    {"modulate", BlendFactor::destination_color, BlendFactor::zero},
    {"none", BlendFactor::zero, BlendFactor::one},
});

/// Notes what a keyword says of the image's quality.
void apply_sampling(std::string_view keyword, ImageProgram& image) {
    if (is_listed(" uncompressed highquality forcehighquality ", keyword))
        image.usage = ImageUsage::high_quality;
    if (keyword == "nopicmip") image.may_shrink = false;
}

class StageReader {
public:
    StageReader(MaterialSyntax& syntax, StageTraits& traits)
        : syntax_(syntax), lexer_(syntax.lexer), traits_(traits), stage_{.wrapping = traits.wrapping} {}

    MaterialStage read() {
        while (!lexer_.accept('}')) {
            const std::string keyword = syntax_.read_keyword("stage's keyword");
            const Keywords* const row = syntax_.require(Scope::stage, keyword, "stage's keyword");
            if (row == nullptr) continue;
            apply_sampling(keyword, stage_.image);
            apply_wrapping(keyword, stage_.wrapping);
            if (is_listed(" texgen mirrorrendermap xrayrendermap screen screen2 glasswarp ", keyword))
                traits_.generates_coordinates = true;
            if (!read_picture(keyword, row->arguments) && !read_setting(keyword) && !read_color(keyword) &&
                !read_move(keyword))
                syntax_.skip_arguments(row->arguments);
        }
        if (stage_.image.text.empty() && !is_drawn_otherwise_) {
            syntax_.flaw("a stage has no image, so it shows _default");
            stage_.image.text = "_default";
        }
        if (stage_.image.usage == ImageUsage::plain) stage_.image.usage = usage_for(stage_.lighting);
        return std::move(stage_);
    }

private:
    bool read_picture(std::string_view keyword, std::string_view arguments) {
        if (arguments == "i") {
            stage_.image = syntax_.read_image(faces_after(keyword), stage_.image);
            return true;
        }
        if (keyword == "videomap") {
            while (lexer_.accept_without_case("loop") || lexer_.accept_without_case("withAudio")) {
            }
            stage_.video = lexer_.read_word("videoMap");
        } else if (keyword.ends_with("program")) {
            if (lexer_.next_on_line()) stage_.programs.emplace_back(lexer_.text());
        } else if (keyword.ends_with("rendermap") || is_listed(" soundmap megatexture ", keyword)) {
            syntax_.skip_arguments(arguments);
        } else {
            return false;
        }
        is_drawn_otherwise_ = true;
        return true;
    }

    bool read_setting(std::string_view keyword) {
        if (keyword == "blend") {
            read_blend();
        } else if (keyword == "if") {
            stage_.condition_term = syntax_.read_expression();
            stage_.is_active = syntax_.at_rest(stage_.condition_term) != 0;
        } else if (keyword == "alphatest") {
            stage_.threshold_term = syntax_.read_expression();
            stage_.alpha_threshold = syntax_.at_rest(stage_.threshold_term);
            stage_.has_alpha_test = traits_.is_perforated = true;
        } else if (keyword == "texgen") {
            const std::string kind = syntax_.read_keyword("texGen");
            if (const Keywords* const row = syntax_.require(Scope::texgen, kind, "texGen"))
                syntax_.skip_arguments(row->arguments);
            traits_.reflects = traits_.reflects || kind == "reflect";
            stage_.coordinates =
                is_listed(" skybox wobblesky ", kind) ? Coordinates::sky : Coordinates::other;
        } else if (keyword == "vertexparm" || keyword == "fragmentparm") {
            read_slot(keyword, rules_of(syntax_.dialect).program_parameters);
            syntax_.skip_arguments("p");
        } else if (keyword == "fragmentmap") {
            constexpr std::uint32_t units = 8;
            read_program_image(read_slot(keyword, units) == 1 ? ImageUsage::bump : ImageUsage::plain);
        } else if (keyword == "shadertexture") {
            syntax_.skip("W");
            read_program_image(ImageUsage::plain);
        } else {
            return false;
        }
        return true;
    }

    bool read_color(std::string_view keyword) {
        static const std::map<std::string_view, Range> channels{{"red", {0, 1}},  {"green", {1, 1}},
                                                                {"blue", {2, 1}}, {"alpha", {3, 1}},
                                                                {"rgb", {0, 3}},  {"rgba", {0, 4}}};
        if (const auto found = channels.find(keyword); found != channels.end()) {
            std::ranges::fill(found->second.of(stage_.color_terms), syntax_.read_expression());
        } else if (keyword == "color") {
            for (std::size_t i = 0; i < stage_.color.size(); ++i) {
                syntax_.skip_arguments(i == 0 ? "" : ",");
                stage_.color_terms[i] = syntax_.read_expression();
            }
        } else if (keyword == "colored") {
            for (std::int32_t i = 0; i < 4; ++i)
                stage_.color_terms[i] = syntax_.add_term({Term::Kind::parameter, 1, i});
        } else if (keyword == "maskcolor") {
            stage_.writes_color = false;
        } else if (keyword == "vertexcolor" || keyword == "inversevertexcolor") {
            stage_.vertex_color =
                keyword == "vertexcolor" ? VertexColor::multiplies : VertexColor::inverse_multiplies;
        } else {
            return false;
        }
        for (std::size_t i = 0; i < stage_.color.size(); ++i) {
            if (stage_.color_terms[i] >= 0) stage_.color[i] = syntax_.at_rest(stage_.color_terms[i]);
        }
        return true;
    }

    bool read_move(std::string_view keyword) {
        using enum TextureMove::Kind;
        static const std::map<std::string_view, TextureMove::Kind> kinds{
            {"scroll", scroll}, {"translate", scroll}, {"scale", scale}, {"centerscale", centre_scale},
            {"shear", shear},   {"rotate", rotate}};
        const auto found = kinds.find(keyword);
        if (found == kinds.end()) return false;
        const std::int32_t first = syntax_.read_expression();
        if (found->second == rotate) {
            for (const char* table : {"sintable", "costable"}) syntax_.use_table(table);
            stage_.moves.push_back(
                {rotate, {syntax_.add_lookup("sintable", first), syntax_.add_lookup("costable", first)}});
        } else {
            syntax_.skip_arguments(",");
            stage_.moves.push_back({found->second, {first, syntax_.read_expression()}});
        }
        return true;
    }

    void read_blend() {
        const std::string word = syntax_.read_keyword("blend");
        const auto named = std::ranges::find(named_blends, word, &NamedBlend::name);
        if (!syntax_.find(Scope::blend, word)) {
            const bool is_own_color = is_listed(" gl_src_color gl_one_minus_src_color ", word);
            stage_.source_factor = factor(word, is_own_color ? in::quake4 : in::all);
            lexer_.expect(",", "blend");
            const std::string other = syntax_.read_keyword("blend");
            const bool is_refused =
                is_listed(" gl_dst_color gl_one_minus_dst_color gl_src_alpha_saturate ", other);
            stage_.destination_factor = factor(other, is_refused ? DialectSet() : in::all);
        } else if (named == named_blends.end()) {
            stage_.lighting = lighting_named(word);
        } else {
            stage_.source_factor = named->source;
            stage_.destination_factor = named->destination;
        }
    }

    BlendFactor factor(std::string_view word, DialectSet takers) {
        const std::optional<BlendFactor> found = blend_factor_named(word);
        if (!found) takers = dialects_knowing(Scope::blend, word);
        if (found && takers.has(syntax_.dialect)) return *found;
        const std::string refusal =
            fmt::format("blend: found {}, expected a mode, or a factor that may stand here{}",
                        quote(lexer_.text()), refusal_by_all_but(takers));
        if (!found) malformed(lexer_.place(), "{}", refusal);
        syntax_.reject(refusal);
        return *found;
    }

    std::uint32_t read_slot(std::string_view keyword, std::uint32_t count) {
        if (!lexer_.next_on_line() || !lexer_.is_number() || lexer_.as_unsigned() >= count)
            syntax_.reject(fmt::format("{}: found {}, expected a number below {}", keyword,
                                       quote(lexer_.text()), count));
        return lexer_.as_unsigned();
    }

    void read_program_image(ImageUsage usage) {
        constexpr std::string_view supplied_by_engine =
            " lightfalloffimage lightimage ambientnormalmap normalcubemap speculartableimage ";
        ImageProgram sampling{.usage = usage};
        CubeFaces faces;
        while (true) {
            const std::string word = syntax_.read_keyword("program's image");
            if (!syntax_.find(Scope::sampling, word)) break;
            if (is_listed(supplied_by_engine, word)) return;
            if (!faces_after(word).empty()) faces = faces_after(word);
            apply_sampling(word, sampling);
        }
        lexer_.unread();
        stage_.program_images.push_back(syntax_.read_image(faces, sampling));
    }

    MaterialSyntax& syntax_;
    Lexer& lexer_;
    StageTraits& traits_;
    MaterialStage stage_;
    bool is_drawn_otherwise_ = false;
};

}  // namespace

MaterialStage read_stage(MaterialSyntax& syntax, StageTraits& traits) {
    return StageReader(syntax, traits).read();
}

}  // namespace urtext::idtech4
