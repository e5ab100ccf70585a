#include "core/failure.hpp"
#include "draw/subjects.hpp"

namespace urtext::draw {

Result<std::unique_ptr<Subject>> Subject::load(const Context& context, const Game& game,
                                               std::string_view target, const SubjectOptions& options) {
    return guarded(target, [&] { return load_xna_model(context, unwrap(game.open(target)), options); });
}

}  // namespace urtext::draw
