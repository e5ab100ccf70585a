#include "factorio/noise/call.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/hash.hpp"
#include "core/typed_text.hpp"

namespace urtext::factorio {

void Call::refuse(std::string_view why, ErrorCode code) const {
    source_.fail_at(term_.offset, code, fmt::format("{} {}", term_.word, why));
}

void Call::bind(std::vector<std::string_view> parameters, std::size_t required) {
    parameters_ = std::move(parameters);
    bound_.assign(parameters_.size(), std::nullopt);
    const bool by_name = !term_.argument_names.empty();
    if (!by_name && arguments_.size() > parameters_.size())
        refuse(fmt::format("has {} arguments, expected at most {}: {}", arguments_.size(), parameters_.size(),
                           fmt::join(parameters_, ", ")));
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
        const std::size_t slot =
            by_name ? std::ranges::find(parameters_, term_.argument_names[i]) - parameters_.begin() : i;
        if (slot == parameters_.size())
            refuse(fmt::format("has no parameter {}, only: {}", quote(term_.argument_names[i]),
                               fmt::join(parameters_, ", ")));
        if (bound_[slot]) refuse(fmt::format("is given {} twice", parameters_[slot]));
        bound_[slot] = arguments_[i];
    }
    for (std::size_t slot = 0; slot < required; ++slot) {
        if (!bound_[slot]) refuse(fmt::format("lacks its argument {}", parameters_[slot]));
    }
}

std::span<const NodeId> Call::all_numeric(std::size_t least_count) const {
    if (!term_.argument_names.empty()) refuse("takes its arguments by position");
    if (arguments_.size() < least_count)
        refuse(fmt::format("has {} arguments, expected at least {}", arguments_.size(), least_count));
    if (!std::ranges::all_of(arguments_, [&](NodeId id) { return is_numeric(graph[id]); }))
        refuse("takes only numbers");
    return arguments_;
}

std::optional<NodeId> Call::bound(std::string_view parameter) const {
    return bound_.at(std::ranges::find(parameters_, parameter) - parameters_.begin());
}

NodeId Call::numeric(std::string_view parameter) const {
    const NodeId id = any(parameter);
    if (!is_numeric(graph[id])) refuse(fmt::format("needs a number for {}", parameter));
    return id;
}

float Call::constant(std::string_view parameter, float absent) const {
    const std::optional<NodeId> id = bound(parameter);
    if (!id) return absent;
    if (!graph.is_number(*id)) refuse(fmt::format("needs a constant number for {}", parameter));
    return graph.float_of(*id);
}

std::int32_t Call::integer(std::string_view parameter, std::int32_t least, std::int32_t most,
                           std::int32_t absent) const {
    const float value = std::trunc(constant(parameter, static_cast<float>(absent)));
    if (!(value >= static_cast<float>(least) && value <= static_cast<float>(most)))
        refuse(fmt::format("has {} = {}, expected {} to {}", parameter, value, least, most),
               ErrorCode::limit);
    return static_cast<std::int32_t>(value);
}

std::uint32_t Call::seed(std::string_view parameter, std::uint32_t absent) const {
    const std::optional<NodeId> id = bound(parameter);
    if (!id) return absent;
    if (graph[*id].op == Op::text) return crc32(as_bytes(graph.text_of(*id)));
    if (!graph.is_number(*id)) refuse(fmt::format("needs a constant number or a string for {}", parameter));
    return low_word(graph.number_of(*id));
}

const std::string& Call::text(std::string_view parameter) const {
    if (graph[any(parameter)].op != Op::text) refuse(fmt::format("needs a string for {}", parameter));
    return graph.text_of(any(parameter));
}

}  // namespace urtext::factorio
