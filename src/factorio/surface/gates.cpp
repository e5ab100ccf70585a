#include "factorio/surface/gates.hpp"

#include "urtext/core/text.hpp"

namespace urtext::factorio {
namespace {

std::string argument_text(const WrittenMinimum& minimum, std::size_t index) {
    const std::vector<std::size_t>& bounds = minimum.call->argument_bounds;
    std::string text;
    for (const std::string_view word :
         split_words(std::string_view(minimum.source->text)
                         .substr(bounds[index] + 1, bounds[index + 1] - bounds[index] - 1)))
        text.append(text.empty() ? "" : " ").append(word);
    return text;
}

}  // namespace

std::vector<NodeId> gate_fields(Compiler& compiler, std::vector<CliffinessGate>& gates) {
    Graph& graph = compiler.graph();
    std::vector<NodeId> fields{compiler.field("cliffiness")};
    const auto varies = [&](NodeId id) { return !graph.is_number(id); };
    std::vector<Node> path;
    NodeId at = fields[0];
    while (compiler.written_minimum(at) == nullptr) {
        const Node node = graph[at];
        if (!is_arithmetic(node.op) || std::ranges::count_if(node.operands, varies) != 1) return fields;
        path.push_back(node);
        at = *std::ranges::find_if(node.operands, varies);
    }
    std::ranges::reverse(path);
    const WrittenMinimum& minimum = *compiler.written_minimum(at);
    for (std::size_t i = 0; i < minimum.operands.size(); ++i) {
        NodeId alone = minimum.operands[i];
        for (Node node : path) {
            std::ranges::replace_if(node.operands, varies, alone);
            alone = graph.apply(node.op, node.operands[0], node.operands[1], node.operands[2]);
        }
        fields.push_back(alone);
        gates.push_back({argument_text(minimum, i)});
    }
    return fields;
}

EdgeFate why_uncrossed(const CliffRule& rule, const CornerValues& elevation, std::size_t edge) {
    const float a = elevation[edge_corners[edge].first];
    const float b = elevation[edge_corners[edge].second];
    if (a < 0 || b < 0) return EdgeFate::below_zero;
    return std::max(a, b) <= rule.elevation_0 ? EdgeFate::below_first_level : EdgeFate::between_levels;
}

}  // namespace urtext::factorio
