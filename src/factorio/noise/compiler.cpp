#include "factorio/noise/compiler.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "factorio/noise/seed_inputs.hpp"

namespace urtext::factorio {
namespace {

const Definition* find_in(const Scope::Names& names, const std::string& name) {
    const auto found = names.find(name);
    return found == names.end() ? nullptr : found->second.get();
}

}  // namespace

std::string Environment::lack_of(std::string_view what) const {
    return std::string(what) +
           (lacks_the_games_names
                ? "; the built-in definitions lack many of the game's names, which --game brings"
                : "");
}

NodeId Compiler::compile(const Definition& expression) {
    const NodeId result = expand(expression, nullptr, {});
    if (!is_numeric(graph_[result]))
        expression.source.fail_at(0, ErrorCode::malformed, "the value is not a number");
    return result;
}

NodeId Compiler::field(const std::string& name) {
    const std::optional<NodeId> result = global_variable(name);
    if (!result) fail(ErrorCode::not_found, {}, "{}", environment_.lack_of(quote(name) + " is not defined"));
    if (!is_numeric(graph_[*result])) malformed({}, "{} is not a number", quote(name));
    return *result;
}

bool Compiler::defines(const std::string& name) const {
    return environment_.routes.contains(name) || environment_.named->expressions.contains(name);
}

const WrittenMinimum* Compiler::written_minimum(NodeId id) const {
    const auto found = minimums_.find(id);
    return found == minimums_.end() ? nullptr : &found->second;
}

NodeId Compiler::expand(const Definition& definition, Frame* parent, std::vector<NodeId> arguments) {
    if (definition.error) throw Failure(*definition.error);
    const Source& source = definition.source;
    if (auto entered = std::ranges::find(under_way_, &definition); entered != under_way_.end()) {
        std::string cycle;
        for (; entered != under_way_.end(); ++entered) cycle += (*entered)->source.owner + " -> ";
        malformed(Place{source.file, {}, source.line}, "a definition depends on itself: {}{}", cycle,
                  source.owner);
    }
    if (under_way_.size() >= limits::expression_depth)
        source.fail_at(
            0, ErrorCode::limit,
            fmt::format("definitions use one another more than {} deep", limits::expression_depth));
    steps_ += definition.terms.size();
    if (steps_ > limits::expression_steps)
        source.fail_at(0, ErrorCode::limit,
                       fmt::format("the functions expand to more than {} terms", limits::expression_steps));

    under_way_.push_back(&definition);
    Frame frame{definition, parent, std::move(arguments)};
    std::vector<NodeId> stack;
    stack.reserve(16);
    for (const Term& term : definition.terms) {
        const NodeId value = value_of(term, std::span(stack).last(term.operand_count), frame);
        stack.resize(stack.size() - term.operand_count);
        stack.push_back(value);
    }
    under_way_.pop_back();
    return stack.back();
}

NodeId Compiler::expand_once(const Definition& definition, Frame* parent) {
    auto& known = parent ? parent->known : known_;
    if (const auto found = known.find(&definition); found != known.end()) return found->second;
    const NodeId result = expand(definition, parent, {});
    known.emplace(&definition, result);
    return result;
}

NodeId Compiler::value_of(const Term& term, std::span<const NodeId> operands, Frame& frame) {
    switch (term.kind) {
        case Term::Kind::number: return graph_.number(term.number);
        case Term::Kind::text: return graph_.text(term.word);
        case Term::Kind::name: return variable(term.word, term, frame);
        case Term::Kind::call: return call(term, operands, frame);
        case Term::Kind::operation: break;
    }
    if (!is_numeric(graph_[operands.front()]) || !is_numeric(graph_[operands.back()]))
        frame.definition.source.fail_at(term.offset, ErrorCode::malformed, "an operator takes only numbers");
    return graph_.apply(term.op, operands[0], operands.size() > 1 ? operands[1] : Graph::zero);
}

NodeId Compiler::variable(const std::string& name, const Term& term, Frame& frame) {
    for (Frame* scope = &frame; scope != nullptr; scope = scope->parent) {
        const std::vector<std::string>& parameters = scope->definition.parameters;
        if (const auto found = std::ranges::find(parameters, name); found != parameters.end())
            return scope->arguments[found - parameters.begin()];
        if (const Definition* local = find_in(scope->definition.locals.expressions, name))
            return expand_once(*local, scope);
    }
    if (const std::optional<NodeId> global = global_variable(name)) return *global;
    frame.definition.source.fail_at(term.offset, ErrorCode::not_found,
                                    environment_.lack_of(quote(name) + " is not defined"));
}

std::optional<NodeId> Compiler::global_variable(const std::string& name) {
    if (const Definition* route = find_in(environment_.routes, name)) return expand_once(*route, nullptr);
    if (const Definition* named = find_in(environment_.named->expressions, name))
        return expand_once(*named, nullptr);
    return built_in_variable(name);
}

std::optional<NodeId> Compiler::built_in_variable(const std::string& name) {
    if (name == "x") return Graph::x;
    if (name == "y") return Graph::y;
    if (const auto found = environment_.constants.find(name); found != environment_.constants.end()) {
        const std::size_t input = std::ranges::find(seed_variables, name) - seed_variables.begin();
        return input < seed_variables.size() ? graph_.seed_input(input, found->second)
                                             : graph_.number(found->second);
    }
    if (name == "starting_positions") return graph_.positions(0);
    if (name == "starting_lake_positions") return graph_.positions(1);
    if (const auto control = control_of_slider(name);
        control && environment_.controls->contains(std::string(*control)))
        return graph_.number(1);
    return std::nullopt;
}

NodeId Compiler::call(const Term& term, std::span<const NodeId> arguments, Frame& frame) {
    const Source& source = frame.definition.source;
    Call call(graph_, source, term, arguments);
    call.has_narrow_voronoi = environment_.has_narrow_voronoi;
    Frame* scope = &frame;
    while (scope != nullptr && !scope->definition.locals.functions.contains(term.word)) scope = scope->parent;
    const Scope& functions = scope ? scope->definition.locals : *environment_.named;
    if (const Definition* function = find_in(functions.functions, term.word)) {
        call.bind({function->parameters.begin(), function->parameters.end()}, function->parameters.size());
        std::vector<NodeId> values;
        values.reserve(arguments.size());
        for (const std::string& parameter : function->parameters) values.push_back(call.any(parameter));
        return expand(*function, scope, std::move(values));
    }
    if (term.word == "var") {
        call.bind({"value"}, 1);
        return variable(call.text("value"), term, frame);
    }
    const std::optional<NodeId> result = call_built_in(term.word, call, environment_.positions);
    if (!result)
        source.fail_at(term.offset, ErrorCode::not_found,
                       environment_.lack_of("there is no function " + quote(term.word)));
    if (term.word == "min" && arguments.size() > 1)
        minimums_.try_emplace(
            *result, WrittenMinimum{std::vector(arguments.begin(), arguments.end()), &source, &term});
    return *result;
}

}  // namespace urtext::factorio
