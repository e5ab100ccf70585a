// Quake 3's demos.
#include "capi/game.hpp"
#include "core/limits.hpp"
#include "urtext/formats/demo.hpp"

using namespace urtext;
using namespace urtext::capi;

quake3::DemoOutput capi::output_into(std::string& demo) {
    return [&demo](Bytes bytes) -> Result<void> {
        if (demo.size() + bytes.size() > limits::buffered_bytes)
            fail(ErrorCode::limit, {}, "the demo has more than {} bytes", limits::buffered_bytes);
        demo += as_text(bytes);
        return {};
    };
}

urtext_status urtext_game_demo_states(const urtext_game* game, const char* target, size_t target_size,
                                      uint32_t entities, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const quake3::DemoRows rows =
            entities != 0 ? quake3::DemoRows::entities : quake3::DemoRows::snapshots;
        return answer_of(unwrap(demo_states_of(target_at(game, target, target_size), rows)));
    });
}

urtext_status urtext_game_demo_cut(const urtext_game* game, const char* target, size_t target_size,
                                   int32_t from, int32_t to, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        quake3::DemoReader reader = unwrap(open_demo(target_at(game, target, target_size)));
        std::string demo;
        const std::uint64_t snapshots = unwrap(cut_demo(reader, {from, to}, output_into(demo)));
        Answer answer{Record{Field{"protocol", reader.protocol()}, Field{"snapshots", snapshots}},
                      reader.warnings()};
        answer.add_text("bytes", std::move(demo));
        return answer;
    });
}
