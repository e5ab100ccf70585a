#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "factorio/noise/graph.hpp"
#include "factorio/noise/syntax.hpp"

namespace urtext::factorio {

/// A call being compiled. Its arguments are checked as they are asked for, and faults are shown at the call.
class Call {
public:
    Call(Graph& nodes, const Source& source, const Term& term, std::span<const NodeId> arguments)
        : graph(nodes), source_(source), term_(term), arguments_(arguments) {}

    /// Matches the arguments, by name or by position, with the parameters. The first `required` must be
    /// given.
    void bind(std::vector<std::string_view> parameters, std::size_t required);
    /// For a function that takes any number, by position.
    std::span<const NodeId> all_numeric(std::size_t least_count) const;

    bool has(std::string_view parameter) const { return bound(parameter).has_value(); }
    NodeId any(std::string_view parameter) const { return *bound(parameter); }
    /// A number, which may vary by position.
    NodeId numeric(std::string_view parameter) const;
    float constant(std::string_view parameter, float absent = 0) const;
    std::int32_t integer(std::string_view parameter, std::int32_t least, std::int32_t most,
                         std::int32_t absent = 0) const;
    /// A constant number, or a string that stands for its CRC.
    std::uint32_t seed(std::string_view parameter, std::uint32_t absent = 0) const;
    /// For seed0, which alone may be a term of an open graph. It is the sum of these two, one of which is
    /// zero.
    std::uint32_t seed0_number() const { return seed0_term() == Graph::zero ? seed("seed0") : 0; }
    NodeId seed0_term() const { return graph.is_term(any("seed0")) ? any("seed0") : Graph::zero; }
    const std::string& text(std::string_view parameter) const;

    [[noreturn]] void refuse(std::string_view why, ErrorCode code = ErrorCode::malformed) const;

    Graph& graph;
    bool has_narrow_voronoi = false;

private:
    std::optional<NodeId> bound(std::string_view parameter) const;

    const Source& source_;
    const Term& term_;
    std::span<const NodeId> arguments_;
    std::vector<std::string_view> parameters_;
    std::vector<std::optional<NodeId>> bound_;
};

inline bool is_numeric(const Node& node) {
    return node.op != Op::text && node.op != Op::positions;
}

}  // namespace urtext::factorio
