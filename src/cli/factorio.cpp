// urtext factorio eval.
#include <cmath>

#include "cli/surface_flags.hpp"
#include "factorio/data/table_text.hpp"

namespace urtext::cli {
namespace {

struct EvalOptions : SurfaceFlags {
    std::string expression;
    bool on_lattice = false;
};

Status run_eval(const EvalOptions& options) {
    const factorio::Expression expression = require(options.seeded_surface().compile(options.expression));
    Output output(options.output);
    const std::vector<factorio::Point> points =
        require(factorio::parse_points(read_input("-").text(), input_name_of("-")));
    const std::vector<float> values =
        require_usage(options.on_lattice ? expression.on_lattice(points) : expression.at(points));
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (options.json) {
            output.write(
                to_json({Field{"x", points[i].x}, Field{"y", points[i].y}, Field{"value", values[i]}}) +
                '\n');
        } else {
            // A NaN's sign depends on the instruction set.
            output.write(std::isnan(values[i]) ? "nan\n"
                                               : fmt::format("{:.9g}\n", static_cast<double>(values[i])));
        }
    }
    output.finish();
    return Status::success;
}

}  // namespace

Verb factorio_eval_verb() {
    const auto options = std::make_shared<EvalOptions>();
    return {"factorio eval", "Evaluate a noise expression at the \"x y\" lines of standard input",
            "echo 100 -250 | urtext factorio eval --seed 123456 'max(elevation, 0) * moisture'",
            options->with(
                {{"EXPRESSION", "", "In the game's language; write -- before one that starts with a minus",
                  &options->expression, true, Use::other},
                 {"--lattice", "", "Sample as cliffs do: at corners 4 tiles apart, a chunk's 9 by 9 at once",
                  &options->on_lattice}}),
            [options] { return run_eval(*options); }};
}

}  // namespace urtext::cli
