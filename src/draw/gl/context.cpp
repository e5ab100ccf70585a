#include "core/failure.hpp"
#include "draw/gl/objects.hpp"

namespace urtext::draw {

void refuse_context(std::string_view why) {
    require_room(to_load_a_driver);  // The driver's own threads may have taken what there was.
    fail(ErrorCode::unsupported, {}, "no OpenGL 3.3 to draw with: {}. {}", why, how_to_get_a_driver);
}

Result<Context> Context::current() {
    return guarded({}, [] {
        if (!has_usable_version()) refuse_context("the window's is older");
        return Context(nullptr);
    });
}

}  // namespace urtext::draw
