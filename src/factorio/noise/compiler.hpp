// Resolves the names of expressions, for one surface, into a graph.
#pragma once

#include <set>

#include "factorio/noise/functions.hpp"

namespace urtext::factorio {

/// All that a name can mean on a surface, in the order in which it is looked for.
struct Environment {
    Scope::Names routes;  ///< property_expression_names.
    const Scope* named = nullptr;
    std::unordered_map<std::string, double> constants;
    PositionLists positions;                          ///< The starting positions, and their lakes.
    const std::set<std::string>* controls = nullptr;  ///< Their sliders are 1 unless they are constants.
    bool lacks_the_games_names = false;
    bool has_narrow_voronoi = false;

    /// The message about a name that means nothing.
    std::string lack_of(std::string_view what) const;
};

/// The `min(a, b, ...)` that a node was written as.
struct WrittenMinimum {
    std::vector<NodeId> operands;
    const Source* source;
    const Term* call;
};

/// Every fault is a Failure, after which the compiler is of no more use. Definitions must outlive it.
class Compiler {
public:
    explicit Compiler(const Environment& environment, Seeding seeding = Seeding::fixed)
        : environment_(environment), graph_(seeding) {}

    /// Compiles an expression, whose value must be a number, constant or varying.
    NodeId compile(const Definition& expression);
    /// Compiles the named expression, such as "elevation".
    NodeId field(const std::string& name);
    bool defines(const std::string& name) const;

    Graph& graph() { return graph_; }
    const WrittenMinimum* written_minimum(NodeId id) const;

private:
    /// One use of a definition.
    struct Frame {
        const Definition& definition;
        Frame* parent;  ///< Where the definition was written, if it is local.
        std::vector<NodeId> arguments;
        std::unordered_map<const Definition*, NodeId> known;  ///< Local expressions already compiled.
    };

    NodeId expand(const Definition& definition, Frame* parent, std::vector<NodeId> arguments);
    NodeId expand_once(const Definition& definition, Frame* parent);
    NodeId value_of(const Term& term, std::span<const NodeId> operands, Frame& frame);
    NodeId variable(const std::string& name, const Term& term, Frame& frame);
    std::optional<NodeId> global_variable(const std::string& name);
    std::optional<NodeId> built_in_variable(const std::string& name);
    NodeId call(const Term& term, std::span<const NodeId> arguments, Frame& frame);

    const Environment& environment_;
    Graph graph_;
    std::unordered_map<const Definition*, NodeId> known_;
    std::unordered_map<NodeId, WrittenMinimum> minimums_;
    std::vector<const Definition*> under_way_;
    std::uint64_t steps_ = 0;
};

}  // namespace urtext::factorio
