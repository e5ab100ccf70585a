// What a material's expressions come to, for one entity at one time.
#pragma once

#include <map>

#include "urtext/idtech4/declarations.hpp"

namespace urtext::idtech4 {

/// parm0 to parm11.
using Parameters = std::array<float, 12>;

/// From an entity's "_color" and its "shaderParm3" on.
Parameters parameters_of(const Keys& keys);

/// For a term that has two operands.
float result_of(Term::Kind kind, float left, float right);

struct StageValues {
    bool is_active = true;
    Vec4 color{1, 1, 1, 1};
    float alpha_threshold = 0.5f;
    std::array<Vec3, 2> moved{{{1, 0, 0}, {0, 1, 0}}};  ///< From s, t and 1 to the new s and the new t.

    Vec2 moved_place(const Vec2& place) const;
};

/// Reads each table once. One that the game lacks gives 1, but for "sinTable" and "cosTable".
class Evaluator {
public:
    explicit Evaluator(Declarations declarations) : declarations_(std::move(declarations)) {}

    /// One for each stage.
    std::vector<StageValues> values_at(const Material& material, const Parameters& parameters,
                                       double seconds);
    /// The same at time 0, but with the mean of each colour over some seconds: for a still picture of what
    /// flickers.
    std::vector<StageValues> usual_values(const Material& material, const Parameters& parameters);

private:
    struct Table {
        std::vector<float> values;
        bool snaps = false, clamps = false;
    };

    Table read_table(const std::string& name) const;
    float look_up(const std::string& name, float place);

    Declarations declarations_;
    std::map<std::string, Table> tables_;
};

}  // namespace urtext::idtech4
