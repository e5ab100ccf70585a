#include "idtech4/declarations/material_syntax.hpp"

#include "core/ascii.hpp"
#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "idtech4/names.hpp"
#include "urtext/core/text.hpp"

namespace urtext::idtech4 {
namespace {

void add_sources(ImageProgram& program, const std::string& name, CubeFaces faces) {
    const bool is_built_in = is_built_in_image(name);
    if (!faces.empty() || program.text != name)
        program.steps.push_back({.word = name, .cube_faces = std::string(is_built_in ? "" : faces)});
    if (is_built_in) return;
    if (faces.empty()) return program.sources.push_back(name);
    for (const std::string_view face : split_words(faces))
        program.sources.push_back(name + std::string(face));
}

}  // namespace

CubeFaces faces_after(std::string_view keyword) {
    if (is_listed(" cubemap nativelayout lightambientdiffuse lightambientspecular ", keyword))
        return "_px _nx _py _ny _pz _nz";
    if (is_listed(" cameracubemap cameralayout ", keyword)) return "_forward _back _left _right _up _down";
    if (keyword == "cameracubesky") return "_right _left _front _back _up _down";
    if (keyword == "quakecubemap") return "_ft _bk _lf _rt _up _dn";
    return keyword == "skybox" ? "bk dn ft lf rt up" : "";
}

void apply_wrapping(std::string_view keyword, Wrapping& wrapping) {
    constexpr auto keywords =
        std::to_array<std::string_view>({"noclamp", "clamp", "zeroclamp", "alphazeroclamp"});
    if (const auto found = std::ranges::find(keywords, keyword); found != keywords.end())
        wrapping = static_cast<Wrapping>(found - keywords.begin());
}

Lighting lighting_named(std::string_view keyword) {
    if (is_listed(" bumpmap normalmap ", keyword)) return Lighting::bump;
    if (is_listed(" diffusemap basecolormap ", keyword)) return Lighting::diffuse;
    return is_listed(" specularmap rmaomap reflectionmap pbrmap ", keyword) ? Lighting::specular
                                                                            : Lighting::ambient;
}

std::string drawn_as_default(const Declaration& material) {
    return fmt::format("; the engine draws {} as _default", material.name);
}

MaterialSyntax::MaterialSyntax(Lexer& body, const Declaration& declaration, const Declarations& declarations)
    : Statements(body, declaration, declarations.dialect(), drawn_as_default(declaration)),
      declarations_(declarations) {}

void MaterialSyntax::skip_arguments(std::string_view form) {
    for (const char& argument : form) {
        if (argument == 'e') {
            read_expression();
        } else if (argument == 'p') {
            read_expression();
            for (int i = 0; i < 3 && lexer.next_on_line() && lexer.text() == ","; ++i) read_expression();
        } else {
            skip({&argument, 1});
        }
    }
}

void MaterialSyntax::reject(const std::string& message) {
    if (!rules_of(dialect).extended_materials) malformed(lexer.place(), "{}", message);
    refuse(message);
}

const Keywords* MaterialSyntax::require(Scope scope, std::string_view word, std::string_view field) {
    const Keywords* const row = find(scope, word);
    if (row != nullptr) return row;
    reject(unknown(scope, word, field));
    skip_to_brace(lexer);
    return nullptr;
}

bool MaterialSyntax::use_table(const std::string& name) {
    const bool is_declared = declarations_.find(DeclarationType::table, name) != nullptr;
    if (is_declared) tables.insert(name);
    if (!is_declared)
        refuse(fmt::format("the game lacks the table {}", quote(name)), Code::missing_dependency, name);
    return is_declared;
}

void MaterialSyntax::check_depth(std::size_t depth) {
    if (depth > limits::declaration_depth)
        fail(ErrorCode::limit, lexer.place(), "more than {} levels of brackets", limits::declaration_depth);
}

ImageProgram MaterialSyntax::read_image(CubeFaces faces, const ImageProgram& like) {
    ImageProgram program{.usage = like.usage, .may_shrink = like.may_shrink};
    read_image_into(program, faces, 0);
    return program;
}

void MaterialSyntax::read_image_into(ImageProgram& program, CubeFaces faces, std::size_t depth) {
    check_depth(depth);
    const auto copy_word = [&] {
        if (!program.text.empty()) program.text += ' ';
        program.text += lexer.read_word("image");
    };
    copy_word();
    const std::string name(lexer.text());
    const std::string word = lower_case(name);
    const Keywords* const function = find(Scope::image, word);
    if (function == nullptr) {
        const DialectSet knowing = dialects_knowing(Scope::image, word);
        if (knowing.bits != 0 && lexer.accept('('))
            malformed(lexer.place(), "image program: found {}, expected one that the engine knows{}",
                      quote(name), refusal_by_all_but(knowing));
        return add_sources(program, name, faces);
    }
    if (!faces_after(word).empty()) faces = faces_after(word);
    const bool is_loose =
        rules_of(dialect).loose_image_arguments && is_listed(" heightmap addnormals ", word);
    ImageStep step{word};
    for (std::size_t i = 0; i < function->arguments.size(); ++i) {
        const char* const sign = i == 0 ? "(" : ",";
        if (i == 0 || (!is_loose && function->arguments[i] != 'o')) {
            lexer.expect(sign, "image program");
        } else if (!lexer.accept(sign)) {
            break;
        }
        program.text += sign;
        if (function->arguments[i] == 'i') {
            read_image_into(program, faces, depth + 1);
            ++step.operands;
        } else {
            copy_word();
            step.numbers.push_back(lexer.as_float());
        }
    }
    program.steps.push_back(std::move(step));
    if (!is_loose) lexer.expect(')', "image program");
    while (is_loose && lexer.read_word("image program") != ")") {
    }
    program.text += ')';
}

}  // namespace urtext::idtech4
