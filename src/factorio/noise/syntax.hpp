// Noise expressions as they were written, before any name is looked up.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "factorio/noise/operation.hpp"
#include "urtext/core/error.hpp"

namespace urtext::factorio {

/// An expression's text, and where it comes from.
struct Source {
    std::string text;
    std::string owner;  ///< The name that it defines, if any.
    std::string file;
    std::optional<std::uint64_t> line;  ///< Of the text's start, if `file` has lines to speak of.

    /// Throws a Failure that shows the place.
    [[noreturn]] void fail_at(std::size_t offset, ErrorCode code, std::string_view message) const;
};

struct Term {
    enum class Kind { number, text, name, operation, call };

    Kind kind = Kind::number;
    std::size_t offset = 0;
    double number = 0;
    std::string word;  ///< The text, or the name of the variable or function.
    Op op = Op::copy;
    std::size_t operand_count = 0;
    std::vector<std::string> argument_names;   ///< Empty if the arguments go by position.
    std::vector<std::size_t> argument_bounds;  ///< Of a call: the offset of each bracket and comma.
};

/// The terms in postfix order, so that no walk over them recurses. Throws a Failure.
std::vector<Term> parse_terms(const Source& source);

bool is_name(std::string_view word);

/// The NAME of "control:NAME:frequency", ":size" or ":richness".
inline std::optional<std::string_view> control_of_slider(std::string_view name) {
    constexpr std::string_view prefix = "control:";
    if (!name.starts_with(prefix)) return std::nullopt;
    name.remove_prefix(prefix.size());
    if (!name.ends_with(":frequency") && !name.ends_with(":size") && !name.ends_with(":richness"))
        return std::nullopt;
    return name.substr(0, name.rfind(':'));
}

struct Definition;

/// Expressions and functions do not share their names.
struct Scope {
    using Names = std::unordered_map<std::string, std::shared_ptr<const Definition>>;
    Names expressions, functions;
};

struct Definition {
    /// A syntax error is kept for when the definition is used: most of a game's definitions never are.
    explicit Definition(Source written);

    Source source;
    std::vector<Term> terms;
    std::optional<Error> error;
    std::vector<std::string> parameters;
    Scope locals;
};

}  // namespace urtext::factorio
