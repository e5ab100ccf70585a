// The pieces that a material's statements are made of.
#pragma once

#include <set>

#include "idtech4/declarations/statements.hpp"

namespace urtext::idtech4 {

/// The endings of the names of a cube's faces, or none for a flat image.
using CubeFaces = std::string_view;

/// For a keyword that an image follows, or a function that holds one.
CubeFaces faces_after(std::string_view keyword);

class MaterialSyntax : public Statements {
public:
    MaterialSyntax(Lexer& body, const Declaration& declaration, const Declarations& declarations);

    void skip_arguments(std::string_view form);
    /// Fails, but for Quake 4, whose own list of keywords is not public: there it warns and reads on.
    void reject(const std::string& message);
    /// The row of a word that was just read. If the dialect lacks it, it is rejected with its line.
    const Keywords* require(Scope scope, std::string_view word, std::string_view field);
    /// Notes that the material reads the table. False, with a warning, if the game lacks it.
    bool use_table(const std::string& name);

    /// These three return the index of a term.
    std::int32_t add_term(const Term& term);
    std::int32_t add_lookup(const std::string& table, std::int32_t place);
    std::int32_t read_expression(std::size_t depth = 0);
    float at_rest(std::int32_t term) const { return expressions.terms[term].at_rest; }
    /// Its usage, and whether it may shrink, are those of `like`.
    ImageProgram read_image(CubeFaces faces = {}, const ImageProgram& like = {});

    Expressions expressions;
    std::set<std::string> tables;     ///< The declared tables that expressions have used so far.
    bool has_unknown_values = false;  ///< An expression reads a table that the game lacks.

private:
    std::int32_t add_operation(Term::Kind kind, std::int32_t left, std::int32_t right);
    std::int32_t read_term(std::size_t depth);
    std::int32_t read_extreme(Term::Kind kind, std::size_t depth);
    void read_image_into(ImageProgram& program, CubeFaces faces, std::size_t depth);
    void check_depth(std::size_t depth);

    const Declarations& declarations_;
};

constexpr ImageUsage usage_for(Lighting lighting) {
    using enum ImageUsage;
    return std::array{plain, bump, diffuse, specular}[static_cast<std::size_t>(lighting)];
}

/// The kind of stage that a keyword such as "bumpmap" stands for. Other words give Lighting::ambient.
Lighting lighting_named(std::string_view keyword);

/// Sets it, if the keyword says how an image wraps.
void apply_wrapping(std::string_view keyword, Wrapping& wrapping);

/// What the stages tell about the whole material.
struct StageTraits {
    bool reflects = false;
    bool generates_coordinates = false;
    bool is_perforated = false;
    Wrapping wrapping =
        Wrapping::repeats;  ///< What the material has said so far, for the stages that follow.
};

/// Reads a stage whose opening brace has been read.
MaterialStage read_stage(MaterialSyntax& syntax, StageTraits& traits);

/// How a refusal of the material ends.
std::string drawn_as_default(const Declaration& material);

}  // namespace urtext::idtech4
