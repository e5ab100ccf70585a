#pragma once

#include <string>
#include <vector>

#include "core/array_builder.hpp"
#include "core/work_budget.hpp"
#include "idtech4/text/lexer.hpp"

namespace urtext::idtech4 {

/// Quake 4's templates for declarations. Faults are thrown as a Failure.
class Guides {
public:
    void add_file(std::string_view text);

    /// Reads `name( arguments )` and gives that guide's body with the arguments put in.
    std::string expand(Lexer& lexer, WorkBudget& budget) const;
    /// `body` with each `inlineGuide name( arguments )` expanded. Empty if it has none.
    std::string expand_inline(std::string_view body, std::uint64_t first_line, WorkBudget& budget) const;

private:
    struct Guide {
        std::vector<std::string> parameters;
        std::string body;
    };

    TextMap<Guide> guides_;
};

}  // namespace urtext::idtech4
