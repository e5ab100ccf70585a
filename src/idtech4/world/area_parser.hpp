#pragma once

#include <vector>

#include "idtech4/text/lexer.hpp"
#include "urtext/idtech4/areas.hpp"

namespace urtext::idtech4 {

/// The two sections that .proc and .MD5RProc share. They may come in either order, or not at all.
class AreaParser {
public:
    explicit AreaParser(Lexer& lexer) : lexer_(lexer) {}

    /// Parses the section that `keyword`, just read, starts. False if it is neither of the two.
    bool parse_section(std::string_view keyword);
    Areas finish();

private:
    void parse_portals();
    void parse_nodes();
    void list_exits();

    Lexer& lexer_;
    Areas areas_;
    std::int32_t area_count_ = 0;
    std::vector<std::size_t> node_offsets_;
};

/// A node that can be reached from itself, if the root leads to one. All children must be in range.
std::optional<std::int32_t> node_in_cycle(const Array<AreaNode>& nodes);

}  // namespace urtext::idtech4
