#include "idtech4/declarations/material_syntax.hpp"

#include "core/ascii.hpp"
#include "core/limits.hpp"
#include "idtech4/names.hpp"

namespace urtext::idtech4 {
namespace {

struct ImageFunction {
    std::string_view names;
    int images;
    int numbers;
};

constexpr auto image_functions = std::to_array<ImageFunction>({
    {" smoothnormals invertalpha invertcolor makeintensity makealpha ", 1, 0},
    {" addnormals add ", 2, 0},
    {" heightmap downsize ", 1, 1},
    {" scale ", 1, 4},
});

void add_sources(ImageProgram& program, const std::string& name, CubeNames cube) {
    constexpr std::array native{"_px", "_nx", "_py", "_ny", "_pz", "_nz"};
    constexpr std::array camera{"_forward", "_back", "_left", "_right", "_up", "_down"};
    if (is_built_in_image(name)) return;
    if (cube == CubeNames::none) return program.sources.push_back(name);
    for (const char* face : cube == CubeNames::native ? native : camera)
        program.sources.push_back(name + face);
}

}  // namespace

bool is_listed(std::string_view list, std::string_view word) {
    for (std::size_t at = list.find(word, 1); !word.empty() && at != std::string_view::npos;
         at = list.find(word, at + 1)) {
        if (list[at - 1] == ' ' && list.find(' ', at) == at + word.size()) return true;
    }
    return false;
}

std::string MaterialSyntax::read_keyword(std::string_view field) {
    return lower_case(lexer.read_word(field));
}

bool MaterialSyntax::pass_over(std::span<const PassedOver> table, std::string_view keyword) {
    const auto row = std::ranges::find_if(
        table, [&](const PassedOver& known) { return is_listed(known.keywords, keyword); });
    if (row != table.end()) skip_arguments(row->arguments);
    return row != table.end();
}

void MaterialSyntax::skip_arguments(std::string_view form) {
    for (const char argument : form) {
        if (argument == 'e') read_expression();
        if (argument == 'f') lexer.read_float("argument");
        if (argument == 'v') lexer.read_vector<4>("argument");
        if (argument == 'w') lexer.read_word("argument");
        if (argument == 'o') lexer.next_on_line();
        if (argument == 'l') lexer.skip_line();
        if (argument == ',') lexer.expect(",", "arguments");
    }
}

void MaterialSyntax::unknown_keyword(std::string_view field) {
    if (!is_extended()) lexer.unexpected(field, "one that the engine knows");
    while (lexer.next_on_line()) {
        if (lexer.text() == "{" || lexer.text() == "}") return lexer.unread();
    }
}

void MaterialSyntax::check_depth(std::size_t depth) {
    if (depth > limits::declaration_depth)
        fail(ErrorCode::limit, lexer.place(), "more than {} levels of brackets", limits::declaration_depth);
}

ImageProgram MaterialSyntax::read_image(CubeNames cube, const ImageProgram& like) {
    ImageProgram program{.usage = like.usage, .may_shrink = like.may_shrink};
    read_image_into(program, cube, 0);
    return program;
}

void MaterialSyntax::read_image_into(ImageProgram& program, CubeNames cube, std::size_t depth) {
    check_depth(depth);
    const auto copy_word = [&] {
        if (!program.text.empty()) program.text += ' ';
        program.text += lexer.read_word("image");
    };
    const auto copy_sign = [&](const char* sign) {
        lexer.expect(sign, "image program");
        program.text += sign;
    };
    copy_word();
    const std::string name(lexer.text());
    const auto* function = std::ranges::find_if(
        image_functions, [&](const auto& known) { return is_listed(known.names, lower_case(name)); });
    if (function == image_functions.end()) return add_sources(program, name, cube);
    for (int i = 0; i < function->images + function->numbers; ++i) {
        copy_sign(i == 0 ? "(" : ",");
        i < function->images ? read_image_into(program, cube, depth + 1) : copy_word();
    }
    copy_sign(")");
}

}  // namespace urtext::idtech4
