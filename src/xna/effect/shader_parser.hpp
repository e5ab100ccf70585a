#pragma once

#include "core/reader.hpp"
#include "core/work_budget.hpp"
#include "urtext/xna/shader.hpp"

namespace urtext::xna {

constexpr std::string_view effect_work = "bytes that an effect's records refer to";

// All of these throw a Failure.

/// `code` lies within `owner`.
Shader read_shader(Reader code, const Blob& owner, WorkBudget& budget);
/// A version token, then comments.
Preshader read_preshader(Reader code, WorkBudget& budget);
/// What follows the tag CTAB.
std::vector<ShaderConstant> read_constant_table(Reader table, WorkBudget& budget);

ParameterClass to_parameter_class(std::uint32_t number, std::uint64_t offset);
ParameterType to_parameter_type(std::uint32_t number, std::uint64_t offset);

/// If `token` starts a comment, calls `visit` with its tag and the rest of it.
bool read_comment(std::uint32_t token, Reader& code, const auto& visit) {
    if ((token & 0xffff) != 0xfffe) return false;
    Reader comment = code.section(std::uint64_t{4} * (token >> 16 & 0x7fff), "comment");
    if (comment.remaining() == 0) return true;
    const std::string_view tag = as_text(comment.take(4, "comment"));
    visit(tag, comment.section(comment.remaining(), "comment"));
    return true;
}

}  // namespace urtext::xna
