// Expressions with their names resolved: constants are folded, and equal subtrees are one node.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/sizes.hpp"
#include "factorio/noise/operation.hpp"
#include "factorio/noise/voronoi.hpp"

namespace urtext::factorio {

/// A node's operands have lower ids than it has.
using NodeId = std::uint32_t;

struct Node {
    Op op;
    std::array<NodeId, 3> operands;  ///< Those that `op` lacks are Graph::zero.
    std::uint64_t detail;  ///< A number's bits, a term's operation, or an index into the list for `op`.
};

/// Adds a layer of basis noise at (operand 0, operand 1) to operand 2. Every noise function is a chain of
/// these.
struct Octave {
    std::uint32_t seed0 = 0, seed1 = 0;
    float input_scale = 1, amplitude = 1;
    float offset_x = 0, offset_y = 0;
    float zoom = 1;            ///< multioctave_noise scales the position by this, and not the input scale.
    std::uint32_t shifts = 0;  ///< It also moves each octave along x by so many times 17.17.
    NodeId seed_term = 0;      ///< In an open graph, its value is added to `seed0`.
};

struct Penalty {
    float seed, amplitude;
};

struct SpotRule {
    std::array<NodeId, 4> expressions;  ///< Density, quantity, radius, favourability.
    std::uint32_t seed0, seed1;
    float basement, reach, spacing;
    std::uint32_t region_size, skip_offset, skip_span, point_count, has_hard_target;
    NodeId seed_term;  ///< As an Octave's.
};

struct Multisample {
    NodeId expression;
    std::int32_t dx, dy;
};

/// Gives equal items one index. Items are compared by their bytes, so `T` may have no padding.
template <class T>
class Interned {
public:
    std::uint32_t add(const T& item) {
        const auto [entry, is_new] =
            indices_.try_emplace(std::bit_cast<Key>(item), static_cast<std::uint32_t>(items_.size()));
        if (is_new) items_.push_back(item);
        return entry->second;
    }

    const T& operator[](std::size_t index) const { return items_[index]; }
    std::size_t size() const { return items_.size(); }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }

private:
    using Key = std::array<std::uint32_t, sizeof(T) / 4>;
    struct Hash {
        std::size_t operator()(const Key& key) const noexcept {
            std::uint64_t hash = 0;
            for (const std::uint32_t word : key) hash = std::rotl((hash ^ word) * 0x9E3779B97F4A7C15, 29);
            return static_cast<std::size_t>(hash);
        }
    };

    std::vector<T> items_;
    std::unordered_map<Key, std::uint32_t, Hash> indices_;
};

/// Whether a graph is for one seed or for any; seeded_program.hpp explains the second.
enum class Seeding { fixed, open };

/// An open graph is right only for a seed with which `term` is not this number. The two zeros differ here.
struct Assumption {
    NodeId term;
    float excluded;
};

class Graph {
public:
    static constexpr NodeId zero = 0, x = 1, y = 2;

    explicit Graph(Seeding seeding = Seeding::fixed);

    /// A number keeps all its digits until it is calculated with, so that it can be a seed.
    NodeId number(double value);
    /// One of those in seed_inputs.hpp. Unless the graph is open it is the number `value`.
    NodeId seed_input(std::size_t index, double value);
    NodeId text(const std::string& value);
    NodeId positions(std::uint32_t list);
    /// Arithmetic, on nodes that are numbers or vary.
    NodeId apply(Op op, NodeId a, NodeId b = zero, NodeId c = zero);
    NodeId add_octave(NodeId at_x, NodeId at_y, NodeId sum, const Octave& octave);
    NodeId voronoi(NodeId at_x, NodeId at_y, const Voronoi& rule);
    NodeId penalty(NodeId at_x, NodeId at_y, NodeId source, const Penalty& penalty);
    NodeId spots(NodeId at_x, NodeId at_y, const SpotRule& rule);
    NodeId multisample(const Multisample& sample);

    const Node& operator[](NodeId id) const { return nodes_[id]; }
    std::size_t size() const { return nodes_.size(); }
    bool is_number(NodeId id) const { return nodes_[id].op == Op::number; }
    bool is_term(NodeId id) const {
        return nodes_[id].op == Op::seed_input || nodes_[id].op == Op::seed_term;
    }
    /// Whether it is the same at all positions.
    bool is_constant(NodeId id) const { return is_number(id) || is_term(id); }
    const Interned<Assumption>& assumptions() const { return assumptions_; }
    double number_of(NodeId id) const { return std::bit_cast<double>(nodes_[id].detail); }
    float float_of(NodeId id) const { return static_cast<float>(number_of(id)); }
    const std::string& text_of(NodeId id) const { return *texts_[to_size(nodes_[id].detail)]; }
    const Octave& octave_of(NodeId id) const { return octaves_[to_size(nodes_[id].detail)]; }
    const Voronoi& voronoi_of(NodeId id) const { return voronois_[to_size(nodes_[id].detail)]; }
    const Penalty& penalty_of(NodeId id) const { return penalties_[to_size(nodes_[id].detail)]; }
    const SpotRule& spot_rule_of(NodeId id) const { return spot_rules_[to_size(nodes_[id].detail)]; }
    const Multisample& multisample_of(NodeId id) const { return multisamples_[to_size(nodes_[id].detail)]; }

private:
    NodeId add(Op op, std::array<NodeId, 3> operands, std::uint64_t detail = 0);
    bool is(NodeId id, float value) const { return is_number(id) && float_of(id) == value; }
    void assume_not(NodeId id, std::initializer_list<float> values);
    void assume_no_simplification(Op op, NodeId a, NodeId b);
    NodeId scaled(Op op, NodeId a, NodeId b);
    NodeId raised(NodeId base, NodeId exponent);

    Seeding seeding_;
    Interned<Assumption> assumptions_;
    Interned<Node> nodes_;
    Interned<Octave> octaves_;
    Interned<Voronoi> voronois_;
    Interned<Penalty> penalties_;
    Interned<SpotRule> spot_rules_;
    Interned<Multisample> multisamples_;
    std::unordered_map<std::string, std::uint32_t> text_indices_;
    std::vector<const std::string*> texts_;
};

/// A whole number's low 32 bits, as seeds and bit operators take a constant.
std::uint32_t low_word(double value);

/// Arithmetic on constants.
double fold(Op op, double a, double b, double c);

}  // namespace urtext::factorio
