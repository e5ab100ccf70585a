// The pieces that a material's statements are made of.
#pragma once

#include <set>

#include "idtech4/text/lexer.hpp"
#include "urtext/idtech4/declarations.hpp"

namespace urtext::idtech4 {

/// A keyword that changes nothing that Material keeps, and the form of its arguments.
struct PassedOver {
    std::string_view keywords;  ///< In lower case, each between spaces.
    /// e: an expression; f: a number; v: four in brackets; w: a word; o: a word if the line has one;
    /// l: the rest of the line; a comma stands for itself.
    std::string_view arguments;
};

enum class CubeNames { none, native, camera };

class MaterialSyntax {
public:
    MaterialSyntax(Lexer& body, const Declarations& declarations)
        : lexer(body), declarations_(declarations) {}

    /// Reads a word, and returns it in lower case.
    std::string read_keyword(std::string_view field);
    /// Skips the arguments of `keyword`. False if it is not in the table.
    bool pass_over(std::span<const PassedOver> table, std::string_view keyword);
    void skip_arguments(std::string_view form);
    /// Doom 3 refuses the material. Quake 4 has keywords of which no list is available, so there the line is
    /// skipped.
    void unknown_keyword(std::string_view field);

    /// Returns the expression's value at time 0, as material.hpp describes.
    float read_expression(std::size_t depth = 0);
    /// Its usage, and whether it may shrink, are those of `like`.
    ImageProgram read_image(CubeNames cube = CubeNames::none, const ImageProgram& like = {});

    bool is_extended() const { return rules_of(declarations_.dialect()).extended_materials; }

    Lexer& lexer;
    std::set<std::string> tables;  ///< The tables that expressions have used so far.

private:
    float read_term(std::size_t depth);
    void read_image_into(ImageProgram& program, CubeNames cube, std::size_t depth);
    void check_depth(std::size_t depth);

    const Declarations& declarations_;
};

/// Whether `word` is one of those between the spaces of `list`.
bool is_listed(std::string_view list, std::string_view word);

constexpr ImageUsage usage_for(Lighting lighting) {
    using enum ImageUsage;
    return std::array{plain, bump, diffuse, specular}[static_cast<std::size_t>(lighting)];
}

/// What the stages tell about the whole material.
struct StageTraits {
    bool reflects = false;
    bool is_perforated = false;
};

/// Reads a stage whose opening brace has been read.
MaterialStage read_stage(MaterialSyntax& syntax, StageTraits& traits);

}  // namespace urtext::idtech4
