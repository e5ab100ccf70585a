#include <map>

#include "core/ascii.hpp"
#include "idtech4/declarations/material_syntax.hpp"
#include "image/blend_names.hpp"

namespace urtext::idtech4 {
namespace {

constexpr auto stage_keywords = std::to_array<PassedOver>({
    {" screen screen2 glasswarp ignorealphatest colored ignoredepth ", ""},
    {" maskred maskgreen maskblue maskalpha maskcolor maskdepth ", ""},
    {" rotate ", "e"},
    {" scroll translate scale centerscale shear ", "e,e"},

    {" name privatepolygonoffset ", "l"},
});

struct NamedBlend {
    std::string_view name;
    Lighting lighting;
    BlendFactor source = BlendFactor::one;
    BlendFactor destination = BlendFactor::zero;
};

constexpr auto named_blends = std::to_array<NamedBlend>({
    {"bumpmap", Lighting::bump},
    {"diffusemap", Lighting::diffuse},
    {"specularmap", Lighting::specular},
    {"blend", Lighting::ambient, BlendFactor::source_alpha, BlendFactor::one_minus_source_alpha},
    {"add", Lighting::ambient, BlendFactor::one, BlendFactor::one},
    {"filter", Lighting::ambient, BlendFactor::destination_color, BlendFactor::zero},
    {"modulate", Lighting::ambient, BlendFactor::destination_color, BlendFactor::zero},
    {"none", Lighting::ambient, BlendFactor::zero, BlendFactor::one},
});

CubeNames cube_names_of(std::string_view keyword) {
    if (keyword == "cubemap") return CubeNames::native;
    return keyword == "cameracubemap" ? CubeNames::camera : CubeNames::none;
}

/// Notes what a keyword says of the image's quality. False if it is not about sampling.
bool read_sampling(std::string_view keyword, ImageProgram& image) {
    if (is_listed(" uncompressed highquality forcehighquality ", keyword)) {
        image.usage = ImageUsage::high_quality;
    } else if (keyword == "nopicmip") {
        image.may_shrink = false;
    } else {
        return is_listed(" nearest linear clamp noclamp zeroclamp alphazeroclamp ", keyword);
    }
    return true;
}

class StageReader {
public:
    StageReader(MaterialSyntax& syntax, StageTraits& traits)
        : syntax_(syntax), lexer_(syntax.lexer), traits_(traits) {}

    MaterialStage read() {
        while (!lexer_.accept('}')) {
            const std::string keyword = syntax_.read_keyword("stage's keyword");
            if (!read_picture(keyword) && !read_setting(keyword) && !read_color(keyword) &&
                !read_sampling(keyword, stage_.image) && !syntax_.pass_over(stage_keywords, keyword))
                syntax_.unknown_keyword("stage's keyword");
        }
        if (stage_.image.text.empty() && !is_drawn_otherwise_) stage_.image.text = "_default";
        if (stage_.image.usage == ImageUsage::plain) stage_.image.usage = usage_for(stage_.lighting);
        return std::move(stage_);
    }

private:
    bool read_picture(std::string_view keyword) {
        if (is_listed(" map cubemap cameracubemap ", keyword)) {
            stage_.image = syntax_.read_image(cube_names_of(keyword), stage_.image);
            return true;
        }
        if (keyword == "videomap") {
            lexer_.accept_without_case("loop");
            stage_.video = lexer_.read_word("videoMap");
        } else if (is_listed(" program vertexprogram fragmentprogram glslprogram ", keyword)) {
            if (lexer_.next_on_line()) stage_.programs.emplace_back(lexer_.text());
        } else if (is_listed(" remoterendermap mirrorrendermap xrayrendermap ", keyword)) {
            syntax_.skip_arguments("ff");
        } else if (is_listed(" soundmap megatexture ", keyword)) {
            syntax_.skip_arguments("w");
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
            stage_.is_active = syntax_.read_expression() != 0;
        } else if (keyword == "alphatest") {
            stage_.alpha_threshold = syntax_.read_expression();
            stage_.has_alpha_test = traits_.is_perforated = true;
        } else if (keyword == "texgen") {
            const std::string kind = syntax_.read_keyword("texGen");
            if (!is_listed(" normal reflect skybox wobblesky ", kind))
                lexer_.unexpected("texGen", "normal, reflect, skybox or wobbleSky");
            syntax_.skip_arguments(kind == "wobblesky" ? "eee" : "");
            traits_.reflects = traits_.reflects || kind == "reflect";
        } else if (keyword == "vertexparm") {
            syntax_.skip_arguments("fe");
            for (int i = 0; i < 3 && lexer_.next_on_line() && lexer_.text() == ","; ++i)
                syntax_.skip_arguments("e");
        } else if (keyword == "fragmentmap" || (keyword == "shadertexture" && syntax_.is_extended())) {
            read_program_image();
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
            std::ranges::fill(found->second.of(stage_.color), syntax_.read_expression());
        } else if (keyword == "color") {
            for (std::size_t i = 0; i < stage_.color.size(); ++i) {
                syntax_.skip_arguments(i == 0 ? "" : ",");
                stage_.color[i] = syntax_.read_expression();
            }
        } else if (keyword == "vertexcolor" || keyword == "inversevertexcolor") {
            stage_.vertex_color =
                keyword == "vertexcolor" ? VertexColor::multiplies : VertexColor::inverse_multiplies;
        } else {
            return false;
        }
        return true;
    }

    void read_blend() {
        const std::string word = syntax_.read_keyword("blend");
        const auto* named = std::ranges::find(named_blends, word, &NamedBlend::name);
        if (named != named_blends.end() && named->lighting != Lighting::ambient) {
            stage_.lighting = named->lighting;
        } else if (named != named_blends.end()) {
            stage_.source_factor = named->source;
            stage_.destination_factor = named->destination;
        } else {
            stage_.source_factor = factor(word, " gl_src_color gl_one_minus_src_color ");
            lexer_.expect(",", "blend");
            stage_.destination_factor = factor(syntax_.read_keyword("blend"),
                                               " gl_dst_color gl_one_minus_dst_color gl_src_alpha_saturate ");
        }
    }

    BlendFactor factor(std::string_view word, std::string_view refused_by_doom3) {
        const std::optional<BlendFactor> found = blend_factor_named(word);
        if (!found || (!syntax_.is_extended() && is_listed(refused_by_doom3, word)))
            lexer_.unexpected("blend", "a mode, or a factor that may stand here");
        return *found;
    }

    void read_program_image() {
        ImageProgram sampling;
        if (lexer_.read_word("program's unit") == "1") sampling.usage = ImageUsage::bump;
        CubeNames cube = CubeNames::none;
        while (true) {
            const std::string word = syntax_.read_keyword("program's image");
            if (cube_names_of(word) != CubeNames::none) {
                cube = cube_names_of(word);
            } else if (!read_sampling(word, sampling)) {
                break;
            }
        }
        lexer_.unread();
        stage_.program_images.push_back(syntax_.read_image(cube, sampling));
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
