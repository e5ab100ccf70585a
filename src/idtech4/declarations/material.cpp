#include "core/c_numbers.hpp"
#include "idtech4/collision/contents_names.hpp"
#include "idtech4/declarations/body.hpp"
#include "idtech4/declarations/material_syntax.hpp"
#include "idtech4/names.hpp"

namespace urtext::idtech4 {
namespace {

constexpr std::size_t most_stages = 256;

struct ContentsKeyword {
    std::string_view keyword;
    std::uint32_t sets;
    bool clears_solid = false;
};

constexpr auto contents_keywords = std::to_array<ContentsKeyword>({
    {"solid", contents::solid},
    {"playerclip", contents::player_clip},
    {"monsterclip", contents::monster_clip},
    {"moveableclip", contents::moveable_clip},
    {"ikclip", contents::ik_clip},
    {"blood", contents::blood},
    {"trigger", contents::trigger},
    {"aassolid", contents::aas_solid},
    {"aasobstacle", contents::aas_obstacle},
    {"flashlight_trigger", contents::flashlight_trigger},
    {"water", contents::water, true},
    {"areaportal", contents::area_portal, true},
    {"qer_nocarve", contents::no_csg, true},
    {"nonsolid", 0, true},
    {"discrete", 0, true},
    {"decal_macro", 0, true},
    {"decal_alphatest_macro", 0, true},
    {"scorch_macro", 0, true},
    {"twosided_decal_macro", 0, true},
    {"particle_macro", 0, true},
    {"forcefield_nobullets", 0, true},
});

// Each run that starts with a bump stage is ordered ambient, bump, diffuse, specular. A first run that starts
// with another stage takes in all the rest.
void sort_stages(std::vector<MaterialStage>& stages) {
    const auto is_bump = [](const MaterialStage& stage) { return stage.lighting == Lighting::bump; };
    std::vector<MaterialStage> sorted;
    for (auto start = stages.begin(); start != stages.end();) {
        const auto end = is_bump(*start) ? std::find_if(start + 1, stages.end(), is_bump) : stages.end();
        for (const Lighting lighting :
             {Lighting::ambient, Lighting::bump, Lighting::diffuse, Lighting::specular})
            std::copy_if(start, end, std::back_inserter(sorted),
                         [&](const MaterialStage& stage) { return stage.lighting == lighting; });
        start = end;
    }
    stages = std::move(sorted);
}

bool is_lit(const MaterialStage& stage) {
    return stage.lighting != Lighting::ambient;
}

Coverage implied_coverage(const std::vector<MaterialStage>& stages) {
    if (stages.empty()) return Coverage::translucent;
    if (std::ranges::any_of(stages, is_lit)) return Coverage::opaque;
    const bool reads_what_is_behind = stages[0].destination_factor != BlendFactor::zero ||
                                      (stages[0].source_factor >= BlendFactor::destination_color &&
                                       stages[0].source_factor <= BlendFactor::one_minus_destination_alpha);
    return reads_what_is_behind ? Coverage::translucent : Coverage::opaque;
}

class MaterialReader {
public:
    explicit MaterialReader(MaterialSyntax& syntax) : lexer_(syntax.lexer), syntax_(syntax) {}

    Material read() {
        lexer_.expect('{', "material");
        while (!lexer_.accept('}')) {
            read_statement();
            if (material_.stages.size() > most_stages)
                malformed(lexer_.place(), "more than {} stages", most_stages);
        }
        add_missing_stages();
        sort_stages(material_.stages);
        material_.coverage = coverage_.value_or(implied_coverage(material_.stages));
        if (material_.coverage != Coverage::translucent) material_.contents |= contents::opaque;
        material_.facts.discrete = material_.facts.discrete || is_subview_;
        material_.surface.back_sides = material_.two_sided && (traits_.generates_coordinates ||
                                                               std::ranges::any_of(material_.stages, is_lit));
        material_.tables.assign(syntax_.tables.begin(), syntax_.tables.end());
        material_.expressions = std::move(syntax_.expressions);
        material_.casts_shadows = forces_shadows_ || !(spares_shadows_ || material_.two_sided ||
                                                       material_.coverage == Coverage::translucent);
        return std::move(material_);
    }

private:
    void read_statement() {
        if (lexer_.accept('{')) {
            material_.stages.push_back(read_stage(syntax_, traits_));
            if (std::exchange(traits_.is_perforated, false)) coverage_ = Coverage::perforated;
            return;
        }
        const std::string keyword = syntax_.read_keyword("material's keyword");
        const Keywords* const row = syntax_.require(Scope::material, keyword, "material's keyword");
        if (row == nullptr) return;
        apply_contents(keyword);
        apply_macro(keyword);
        apply_shadows(keyword);
        apply_wrapping(keyword, traits_.wrapping);
        if (const Lighting lighting = lighting_named(keyword); lighting != Lighting::ambient) {
            material_.stages.push_back({lighting, syntax_.read_image({}, {.usage = usage_for(lighting)})});
            material_.stages.back().wrapping = traits_.wrapping;
        } else if (!read_setting(keyword)) {
            const bool has_image = row->arguments.starts_with('i');
            if (has_image) material_.other_images.push_back(syntax_.read_image(faces_after(keyword)));
            syntax_.skip_arguments(row->arguments.substr(has_image ? 1 : 0));
        }
    }

    void apply_contents(std::string_view keyword) {
        const auto row = std::ranges::find(contents_keywords, keyword, &ContentsKeyword::keyword);
        material_.contents |= row == contents_keywords.end() ? quake4_contents_named(keyword) : row->sets;
        if (row != contents_keywords.end() && row->clears_solid) material_.contents &= ~contents::solid;
    }

    void apply_macro(std::string_view keyword) {
        constexpr std::string_view see_through =
            " decal_alphatest_macro scorch_macro twosided_decal_macro particle_macro ";
        if (is_listed(see_through, keyword)) coverage_ = Coverage::translucent;
        if (is_listed(see_through, keyword) || is_listed(" discrete decal_macro ", keyword))
            material_.facts.discrete = true;
        if (keyword == "twosided_decal_macro") material_.two_sided = true;
    }

    void apply_shadows(std::string_view keyword) {
        spares_shadows_ = spares_shadows_ || is_listed(" noshadows backsided decal_macro ", keyword);
        forces_shadows_ = forces_shadows_ || keyword == "forceshadows";
        if (keyword == "noselfshadow") material_.shadows_itself = false;
    }

    bool read_setting(std::string_view keyword) {
        if (keyword == "translucent") {
            coverage_ = Coverage::translucent;
        } else if (keyword == "forceopaque" || keyword == "mirror") {
            coverage_ = Coverage::opaque;
            is_subview_ = is_subview_ || keyword == "mirror";
        } else if (keyword == "ambientlight") {
            material_.light = LightKind::ambient;
        } else if (keyword == "foglight" || keyword == "blendlight") {
            material_.light = keyword == "foglight" ? LightKind::fog : LightKind::blend;
        } else if (keyword == "lightfalloffimage") {
            material_.light_falloff = syntax_.read_image({}, {.may_shrink = false});
        } else if (keyword == "renderbump") {
            material_.facts.render_bump = lexer_.next_on_line();
            lexer_.skip_line();
        } else if (keyword == "guisurf") {
            material_.facts.discrete = true;
            if (lexer_.next_on_line() && !is_listed(" entity entity2 entity3 ", lower_case(lexer_.text())))
                material_.gui = lexer_.text();
        } else if (keyword == "sort") {
            if (!lexer_.next_on_line()) malformed(lexer_.place(), "sort: the line ends before its value");
            is_subview_ =
                equal_without_case(lexer_.text(), "subview") || leading_integer(lexer_.text()) == -3;
        } else {
            return read_surface_setting(keyword);
        }
        return true;
    }

    bool read_surface_setting(std::string_view keyword) {
        if (keyword == "twosided" || keyword == "backsided") {
            material_.two_sided = keyword == "twosided";
        } else if (keyword == "unsmoothedtangents") {
            material_.surface.unsmoothed_tangents = true;
        } else if (keyword == "collision") {
            material_.surface.is_collision = true;
        } else if (keyword == "materialtype") {
            material_.type = lower_case(lexer_.read_word("materialType"));
        } else if (keyword == "materialimage") {
            if (lexer_.next_on_line()) material_.type_image = lexer_.text();
        } else if (keyword == "deform") {
            read_deform();
        } else {
            return false;
        }
        return true;
    }

    void read_deform() {
        const std::string kind = syntax_.read_keyword("deform");
        const Keywords* const row = syntax_.require(Scope::deform, kind, "kind of deform");
        if (row == nullptr) return;
        material_.facts.discrete = material_.surface.deforms = true;
        material_.two_sided = material_.two_sided || is_listed(" sprite tube flare ", kind);
        if (kind == "particle" || kind == "particle2") {
            material_.particle = lexer_.read_word("deform's particle");
        } else {
            syntax_.skip_arguments(row->arguments);
        }
    }

    void add_missing_stages() {
        const auto has = [&](Lighting lighting) {
            return std::ranges::count(material_.stages, lighting, &MaterialStage::lighting) > 0;
        };
        const bool has_color = has(Lighting::diffuse) || has(Lighting::specular);
        if (has_color && !has(Lighting::bump))
            material_.stages.push_back({Lighting::bump, ImageProgram{"_flat"}});
        if (!has_color && has(Lighting::bump) && !traits_.reflects)
            material_.stages.push_back({Lighting::diffuse, ImageProgram{"_white"}});
    }

    Lexer& lexer_;
    MaterialSyntax& syntax_;
    Material material_;
    StageTraits traits_;
    std::optional<Coverage> coverage_;
    bool is_subview_ = false;
    bool spares_shadows_ = false, forces_shadows_ = false;
};

Material showing_image(const std::string& name) {
    MaterialStage stage{.image = ImageProgram{name},
                        .source_factor = BlendFactor::source_alpha,
                        .destination_factor = BlendFactor::one_minus_source_alpha};
    if (!is_built_in_image(name)) stage.image.sources = {name};
    Material material{.stages = {std::move(stage)}};
    for (std::int32_t i = 0; i < 4; ++i) {
        material.stages[0].color_terms[i] = i;
        material.expressions.terms.push_back({Term::Kind::parameter, 1, i});
    }
    return material;
}

}  // namespace

Material Declarations::material(std::string_view name, Warnings& warnings) const {
    const Declaration* declaration = find(DeclarationType::material, name);
    if (!declaration) return showing_image(declaration_name(name));
    Result<Material> material = parse_body(*declaration, [&](Lexer& lexer) {
        MaterialSyntax syntax(lexer, *declaration, *this);
        Material read = MaterialReader(syntax).read();
        for (Warning& warning : syntax.warnings)
            (warning.code == Code::flawed_definition ? read.flaws : warnings).push_back(std::move(warning));
        if (!syntax.has_unknown_values) return read;
        Material shown = showing_image("_default");
        shown.as_written = std::make_shared<const Material>(std::move(read));
        return shown;
    });
    if (material) return std::move(*material);
    warnings.push_back(as_warning(material.error(), Code::broken_definition, declaration->name,
                                  drawn_as_default(*declaration)));
    return showing_image("_default");
}

}  // namespace urtext::idtech4
